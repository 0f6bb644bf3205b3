// Between the values that an author writes and those that cross the sandbox's wall.
import { digitsOf, numberOf, wholeOf } from "../model/number.ts";
import { isTagged, type Value } from "../model/value.ts";

/** A value that only Python tells from a plainer one. */
export class Literal {
  readonly value: Value;

  constructor(value: Value) {
    this.value = value;
  }
}

/** An argument that is a tuple in Python, and an array in JavaScript: `tuple(3, 4)`. */
export function tuple(...items: unknown[]): Literal {
  return new Literal({ is: "tuple", items: items.map(toValue) });
}

/** An argument that is a float in Python even when it is whole: `float(2)` is `2.0`. */
export function float(number: number): Literal {
  const isWhole = Number.isSafeInteger(number);
  return new Literal(isWhole ? { is: "other", type: "float", text: `${number}.0` } : toValue(number));
}

export function toValue(given: unknown): Value {
  if (given === null || typeof given === "string" || typeof given === "boolean") return given;
  if (typeof given === "number")
    return Number.isFinite(given) ? given : { is: "other", type: "number", text: String(given) };
  if (Array.isArray(given)) return Array.from(given, toValue);
  if (given === undefined) return { is: "undefined" };
  if (typeof given === "bigint") return { is: "bigint", digits: digitsOf(given) };
  if (given instanceof Literal) return given.value;
  if (given instanceof Set) return { is: "set", items: Array.from(given, toValue) };
  const keyed = (type: string, entries: [unknown, unknown][]): Value => ({
    is: "keyed",
    type,
    entries: entries.map(([key, item]) => [toValue(key), toValue(item)]),
  });
  if (given instanceof Map) return keyed("Map", [...given]);
  if ([Object.prototype, null].includes(Object.getPrototypeOf(given)))
    return keyed("Object", Object.entries(given));
  throw new Error(`a ${given.constructor.name} cannot be passed to student code. Use plain data`);
}

/** What the reference answered, in a form that can be looked at and passed on. */
export function fromValue(value: Value): unknown {
  if (Array.isArray(value)) return value.map(fromValue);
  if (!isTagged(value)) return value;
  switch (value.is) {
    case "tuple":
      return value.items.map(fromValue);
    case "set":
      return new Set(value.items.map(fromValue));
    case "bigint":
      return wholeOf(value.digits);
    case "keyed": {
      const entries = value.entries.map(([key, item]) => [fromValue(key), fromValue(item)] as const);
      const isRecord = value.type !== "Map" && entries.every(([key]) => typeof key === "string");
      return isRecord ? Object.fromEntries(entries) : new Map(entries);
    }
    default:
      return numberOf(value);
  }
}

/** A value as an author writes it in a case. */
export function sourceOf(value: Value): string {
  const all = (values: Value[]): string => values.map(sourceOf).join(", ");
  if (Array.isArray(value)) return `[${all(value)}]`;
  if (!isTagged(value)) return JSON.stringify(value);
  switch (value.is) {
    case "tuple":
      return `tuple(${all(value.items)})`;
    case "set":
      return `new Set([${all(value.items)}])`;
    case "bigint":
      return `${value.digits}n`;
    case "keyed":
      if (value.type === "Map") return `new Map([${all(value.entries)}])`;
      return `{ ${value.entries.map(([key, item]) => `${sourceOf(key)}: ${sourceOf(item)}`).join(", ")} }`;
    default:
      return value.is === "other" && value.type === "float"
        ? `float(${numberOf(value)})`
        : String(numberOf(value));
  }
}
