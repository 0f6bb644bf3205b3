/**
 * A value from student code, in a form that crosses the sandbox's wall as JSON.
 * What JSON holds faithfully stays bare; everything else is tagged with what it is.
 */
export type Value = null | boolean | number | string | Value[] | Tagged;

export type Tagged =
  | { is: "undefined" }
  /** A gap in a sparse array. */
  | { is: "hole" }
  /** A container met again inside itself. */
  | { is: "cycle" }
  /** Stands for whatever lay beyond the encoder's limits of size and depth. */
  | { is: "cut" }
  /** A whole number. One of thousands of digits is written as `0x…`, which both languages do in linear time. */
  | { is: "bigint"; digits: string }
  | { is: "tuple"; items: Value[] }
  | { is: "set"; items: Value[] }
  /** Anything with keys. `type` is its class: Object, Map, dict, DiGraph, ... */
  | { is: "keyed"; type: string; entries: [Value, Value][]; isInstance?: true }
  /**
   * A function, a promise, ...: `text` describes it. So it does the numbers that JSON cannot hold or tell apart,
   * whose `type` is `number`, `float`, `Decimal` or `Fraction`: NaN, the infinities, and Python's `2.0`.
   */
  | { is: "other"; type: string; text: string };

/**
 * How much of a value crosses the wall. What lies beyond `parts` or `depth` becomes a cut, and a longer
 * text keeps `text` characters and gains an ellipsis. A whole number may have 50 times as many digits.
 */
export const VALUE_LIMITS = { parts: 10_000, depth: 12, text: 20_000 };

export function isTagged(value: Value): value is Tagged {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The members of a list, tuple or set. */
export function itemsOf(value: Value): Value[] | undefined {
  if (Array.isArray(value)) return value;
  return isTagged(value) && "items" in value ? value.items : undefined;
}

/** The items of a list or tuple. */
export function sequenceOf(value: Value): Value[] | undefined {
  return isTagged(value) && value.is === "set" ? undefined : itemsOf(value);
}

export function entriesOf(value: Value): [Value, Value][] | undefined {
  return isTagged(value) && value.is === "keyed" ? value.entries : undefined;
}

/** True for the result of a function that returns nothing, in either language. */
export function isNothing(value: Value): boolean {
  return value === null || (isTagged(value) && value.is === "undefined");
}

/** An object that a class made, and that is no dict or Map. Its fields are its own affair. */
export function isInstance(value: Value): boolean {
  return isTagged(value) && value.is === "keyed" && value.isInstance === true;
}

/** What a container holds: its members, or its keys and values by turns. */
export function partsOf(value: Value): Value[] | undefined {
  return entriesOf(value)?.flat() ?? itemsOf(value);
}

/** A container with each of its parts changed. Any other value stays as it is. */
export function mapParts(value: Value, change: (part: Value) => Value): Value {
  if (Array.isArray(value)) return value.map((it) => change(it));
  if (!isTagged(value)) return value;
  if ("items" in value) return { ...value, items: value.items.map((it) => change(it)) };
  if (value.is !== "keyed") return value;
  return { ...value, entries: value.entries.map(([key, it]) => [change(key), change(it)]) };
}

/** The first of a value and its parts, at any depth, that passes a test. */
export function findPart(value: Value, test: (part: Value) => boolean): Value | undefined {
  if (test(value)) return value;
  for (const part of partsOf(value) ?? []) {
    const found = findPart(part, test);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The value with `2.0` and `2n` as a bare 2, for an author's code, which knows one kind of number. */
export function withBareNumbers(value: Value): Value {
  if (!isTagged(value) || "items" in value || value.is === "keyed") return mapParts(value, withBareNumbers);
  if (value.is === "bigint" && Number.isSafeInteger(Number(value.digits))) return Number(value.digits);
  const isWhole = value.is === "other" && value.type === "float" && value.text.endsWith(".0");
  return isWhole ? Number(value.text) + 0 : value;
}
