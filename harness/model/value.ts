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
  | { is: "bigint"; digits: string }
  | { is: "tuple"; items: Value[] }
  | { is: "set"; items: Value[] }
  /** Anything with keys. `type` is its class: Object, Map, dict, DiGraph, ... */
  | { is: "keyed"; type: string; entries: [Value, Value][] }
  /** A function, a promise, ...: `text` describes it. NaN, Infinity and -Infinity have the type `number` or `float`. */
  | { is: "other"; type: string; text: string };

/**
 * How much of a value crosses the wall. What lies beyond `parts` or `depth` becomes a cut, and a longer
 * text keeps `text` characters and gains an ellipsis.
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

/** True for the result of a function that returns nothing, in either language. */
export function isNothing(value: Value): boolean {
  return value === null || (isTagged(value) && value.is === "undefined");
}
