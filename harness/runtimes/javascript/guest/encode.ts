import { VALUE_LIMITS } from "../../../model/value.ts";
import { fieldNamesOf, privateFieldsOf } from "./fields.ts";
import {
  every,
  getPrototypeOf,
  hasOwn,
  includes,
  isArray,
  isFiniteNumber,
  isMap,
  isObject,
  isSet,
  join,
  keys,
  mapEach,
  quote,
  setEach,
  toText,
} from "./primordials.ts";

/** For a text that only describes a value. */
const MAX_DESCRIPTION = 400;
/** An array of holes costs nothing to make, however long, and is never the right answer. */
const PARTS_FOR_A_HOLE = 50;
const MOST_DECIMAL = 1n << 14_000n;
const DIGITS_PER_CHARACTER = 50;
const inBase = Function.prototype.call.bind(BigInt.prototype.toString) as (it: bigint, base: 16) => string;
const CUT = '{"is":"cut"}';

interface Trail {
  container: object;
  outer: Trail | undefined;
  depth: number;
}

let limits = VALUE_LIMITS;
let partsLeft = 0;

/** The JSON text of the `Value` that stands for `value`. Getters and proxies in it may throw. */
export function encode(value: unknown): string {
  if (isShortListOf(value, isFiniteNumber)) return `[${join(value, ",")}]`;
  return encodeWithin(value, VALUE_LIMITS);
}

export function encodeWithin(value: unknown, newLimits: typeof VALUE_LIMITS): string {
  limits = newLimits;
  partsLeft = limits.parts;
  return part(value, undefined);
}

/** A text to count equal values by. For a list of words it is quicker to make than the encoding. */
export function keyOf(value: unknown): string {
  return isShortListOf(value, isWord) ? `${value.length} ${join(value, " ")}` : encode(value);
}

const isWord = (item: unknown): boolean => typeof item === "string" && item.length <= MAX_DESCRIPTION;

/** Nearly every result is such a list, and the engine's own `join` is far quicker than a loop here. */
function isShortListOf(value: unknown, isItem: (item: unknown) => boolean): value is unknown[] {
  // `every` passes over holes, and `includes` takes them for undefined.
  return (
    isArray(value) && value.length < VALUE_LIMITS.parts && every(value, isItem) && !includes(value, undefined)
  );
}

function part(value: unknown, outer: Trail | undefined): string {
  partsLeft--;
  switch (typeof value) {
    case "string":
      return quote(value, limits.text);
    case "number":
      return isFiniteNumber(value) ? `${value}` : other("number", `${value}`);
    case "boolean":
      return `${value}`;
    case "undefined":
      return '{"is":"undefined"}';
    case "bigint":
      return whole(value);
    case "symbol":
      return other("symbol", toText(value));
    case "function":
      return other("function", `[Function ${toText(value.name) || "(anonymous)"}]`);
    default:
      return value === null ? "null" : container(value as object, outer);
  }
}

function whole(value: bigint): string {
  const size = value < 0n ? -value : value;
  const digits = size < MOST_DECIMAL ? `${size}` : `0x${inBase(size, 16)}`;
  if (digits.length > DIGITS_PER_CHARACTER * limits.text) return CUT;
  return `{"is":"bigint","digits":"${value < 0n ? "-" : ""}${digits}"}`;
}

function container(value: object, outer: Trail | undefined): string {
  for (let above = outer; above; above = above.outer) if (above.container === value) return '{"is":"cycle"}';
  const trail: Trail = { container: value, outer, depth: (outer?.depth ?? 0) + 1 };
  if (trail.depth > limits.depth) return CUT;

  let items = "";
  if (isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if (index > 0) items += ",";
      if (partsLeft <= 0) return `[${items}${CUT}]`;
      const item: unknown = value[index];
      const isHole = item === undefined && !hasOwn(value, index);
      if (isHole) partsLeft -= PARTS_FOR_A_HOLE;
      items += isHole ? '{"is":"hole"}' : part(item, trail);
    }
    return `[${items}]`;
  }

  let isCut = false;
  const add = (encodeItem: () => string, cut: string): void => {
    if (isCut) return;
    isCut = partsLeft <= 0;
    items += (items === "" ? "" : ",") + (isCut ? cut : encodeItem());
  };
  const addEntry = (item: unknown, key: unknown): void =>
    add(() => `[${part(key, trail)},${part(item, trail)}]`, `[${CUT},${CUT}]`);
  if (isSet(value)) {
    setEach(value, (item) => add(() => part(item, trail), CUT));
    return `{"is":"set","items":[${items}]}`;
  }
  const type = className(value);
  if (isMap(value)) {
    mapEach(value, addEntry);
  } else if (type === "Promise" || type === "Date" || type === "RegExp" || type === "Generator") {
    return other(type, `[${type}]`);
  } else if (type === "Boolean" || type === "Number" || type === "String") {
    return other(type, `new ${type}(${toText(value)})`);
  } else {
    let names = fieldNamesOf(value);
    // What a class keeps to itself is shown only if it shows nothing else.
    const holder = (names.length === 0 && privateFieldsOf(value)) || value;
    if (holder !== value) names = keys(holder);
    for (let index = 0; index < names.length && !isCut; index++) {
      const name = names[index] as string;
      addEntry((holder as Record<string, unknown>)[name], name);
    }
  }
  const mark = type === "Object" || isMap(value) ? "" : ',"isInstance":true';
  return `{"is":"keyed","type":${quote(type, 60)},"entries":[${items}]${mark}}`;
}

const TAG = Symbol.toStringTag;

function className(value: object): string {
  const prototype: unknown = getPrototypeOf(value);
  if (!isObject(prototype)) return "Object";
  const name =
    (prototype.constructor as { name?: unknown } | undefined)?.name || (value as { [TAG]?: unknown })[TAG];
  return typeof name === "string" ? name : "Object";
}

function other(type: string, text: string): string {
  return `{"is":"other","type":${quote(type, 60)},"text":${quote(text, MAX_DESCRIPTION)}}`;
}
