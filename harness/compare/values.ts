// When a student's value counts as the reference's.
import { isNothing, isTagged, type Tagged, type Value } from "../model/value.ts";

/** What may differ between two values that are still alike. */
export interface Leeway {
  /** The most by which numbers may differ. When absent, only by the rounding of floats. */
  tolerance?: number;
  /** The items of the outermost list may come in any order. */
  anyOrder?: boolean;
  /** A tuple and a list with the same items are alike. */
  tuplesAreLists?: boolean;
  /** `null` and `undefined` are alike. */
  nullIsUndefined?: boolean;
}

/** Rounding is relative to a number's size, except around zero. */
const ROUNDING = { relative: 1e-9, absolute: 1e-12 };

export function matches(actual: Value, expected: Value, leeway: Leeway = {}): boolean {
  if (actual === expected) return true;
  if (isNothing(expected))
    return isNothing(actual) && (leeway.nullIsUndefined === true || isTagged(actual) === isTagged(expected));
  const inner = leeway.anyOrder ? { ...leeway, anyOrder: false } : leeway;
  const alike = (a: Value, b: Value): boolean => matches(a, b, inner);
  const wanted = orderedItems(expected);
  if (wanted !== undefined) {
    const got = orderedItems(actual);
    if (got?.length !== wanted.length) return false;
    if (!leeway.tuplesAreLists && Array.isArray(actual) !== Array.isArray(expected)) return false;
    return leeway.anyOrder ? pairUp(got, wanted, alike) : got.every((it, i) => alike(it, wanted[i] ?? null));
  }
  if (isA("set", expected)) return isA("set", actual) && pairUp(actual.items, expected.items, alike);
  if (isA("keyed", expected)) return isA("keyed", actual) && recordsMatch(actual, expected, alike);
  return numbersMatch(actual, expected, leeway.tolerance);
}

function isA<Kind extends Tagged["is"]>(kind: Kind, value: Value): value is Extract<Tagged, { is: Kind }> {
  return isTagged(value) && value.is === kind;
}

function orderedItems(value: Value): Value[] | undefined {
  if (Array.isArray(value)) return value;
  return isA("tuple", value) ? value.items : undefined;
}

/** Whether each item has a partner of its own. */
function pairUp<T>(actual: T[], expected: T[], alike: (a: T, b: T) => boolean): boolean {
  const free = [...actual];
  return (
    actual.length === expected.length &&
    expected.every((wanted) => {
      const index = free.findIndex((it) => alike(it, wanted));
      return index >= 0 && free.splice(index, 1);
    })
  );
}

type Keyed = Extract<Tagged, { is: "keyed" }>;

/** A dict, an object, a Map and an instance of a class are all records, and order does not count. */
function recordsMatch(actual: Keyed, expected: Keyed, alike: (a: Value, b: Value) => boolean): boolean {
  // JavaScript turns an object's keys into text.
  const keysAreText = actual.type === "Object" || expected.type === "Object";
  const keyOf = (key: Value): Value => (keysAreText && typeof key !== "object" ? String(key) : key);
  return pairUp(
    actual.entries,
    expected.entries,
    (a, b) => alike(keyOf(a[0]), keyOf(b[0])) && alike(a[1], b[1]),
  );
}

/** NaN and the infinities cross the sandbox's wall as text, since JSON has no form for them. */
export function numberOf(value: Value): number | undefined {
  if (typeof value === "number") return value;
  return isA("other", value) && ["number", "float"].includes(value.type)
    ? Number(value.text.replace(/inf$/, "Infinity"))
    : undefined;
}

function numbersMatch(actual: Value, expected: Value, tolerance: number | undefined): boolean {
  if (isA("bigint", expected)) {
    const digits = isA("bigint", actual) ? actual.digits : Number.isSafeInteger(actual) && String(actual);
    return digits === expected.digits;
  }
  const wanted = numberOf(expected);
  // Python keeps a large whole number exact where JavaScript rounds it.
  const got =
    isA("bigint", actual) && !Number.isSafeInteger(wanted) ? Number(actual.digits) : numberOf(actual);
  if (wanted === undefined || got === undefined) return false;
  if (!Number.isFinite(wanted)) return Object.is(got, wanted);
  const areWhole = Number.isSafeInteger(wanted) && Number.isSafeInteger(got);
  const rounding = areWhole ? 0 : ROUNDING.relative * Math.abs(wanted) + ROUNDING.absolute;
  return Math.abs(got - wanted) <= (tolerance ?? 0) + rounding;
}
