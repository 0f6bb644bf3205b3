// When a student's value counts as the reference's.
import { isInstance, isNothing, isTagged, sequenceOf, type Tagged, type Value } from "../model/value.ts";
import { type Allowance, numbersMatch } from "./numbers.ts";
import { keyAsText, pairUp, shapeOf } from "./pairing.ts";

/** What may differ between two values that are still alike. */
export interface Leeway extends Allowance {
  /** The items of the outermost list may come in any order. */
  anyOrder?: boolean;
  /** The keys of every record must come in the same order. */
  inOrder?: boolean;
  /** A tuple and a list with the same items are alike. */
  tuplesAreLists?: boolean;
  /** `null` and `undefined` are alike. */
  nullIsUndefined?: boolean;
}

/** Where an instance of a class is expected, any instance will do: only its behaviour can tell a wrong one. */
export function matches(actual: Value, expected: Value, leeway: Leeway = {}): boolean {
  if (actual === expected) return true;
  if (isNothing(expected))
    return isNothing(actual) && (leeway.nullIsUndefined === true || isTagged(actual) === isTagged(expected));
  if (isInstance(expected)) return isInstance(actual);
  const inner = leeway.anyOrder ? { ...leeway, anyOrder: false } : leeway;
  const same = (got: Value[], wanted: Value[], isOrdered: boolean | undefined): boolean =>
    isOrdered
      ? got.length === wanted.length && got.every((it, i) => matches(it, wanted[i] ?? null, inner))
      : pairUp(got, wanted, (a, b) => matches(a, b, inner), leeway.tolerance);
  const wanted = sequenceOf(expected);
  if (wanted !== undefined) {
    const got = sequenceOf(actual);
    const isSameKind = leeway.tuplesAreLists || Array.isArray(actual) === Array.isArray(expected);
    return got !== undefined && isSameKind && same(got, wanted, !leeway.anyOrder);
  }
  if (isA("set", expected)) return isA("set", actual) && same(actual.items, expected.items, false);
  if (!isA("keyed", expected)) return numbersMatch(actual, expected, leeway);
  if (!isA("keyed", actual)) return false;
  // A dict, an object and a Map are all records. JavaScript turns an object's keys into text.
  const keysAreText = actual.type === "Object" || expected.type === "Object";
  const entry = ([key, item]: [Value, Value]): Value => [
    keysAreText ? keyAsText(key) : shapeOf(key, true),
    item,
  ];
  return same(actual.entries.map(entry), expected.entries.map(entry), leeway.inOrder);
}

function isA<Kind extends Tagged["is"]>(kind: Kind, value: Value): value is Extract<Tagged, { is: Kind }> {
  return isTagged(value) && value.is === kind;
}
