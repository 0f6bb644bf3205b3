// When a student's number counts as the reference's.
import { numberOf, type Ratio, ratioOf } from "../model/number.ts";
import { findPart, isTagged, partsOf, type Value } from "../model/value.ts";

export interface Allowance {
  /** The most by which numbers may differ, and all that is allowed. When absent, only the rounding of floats is. */
  tolerance?: number;
  /** What rounding may leave where the true answer is 0. `residueOf` finds it from all the answers of a check. */
  residue?: number;
  /** What rounding may do to this answer, where that is more than its size suggests, as in a sum that cancels. */
  noise?: number;
}

const RELATIVE = 1e-9;
/** Where no answer gives a scale. */
const USUAL_RESIDUE = 1e-12;
const MOST_RESIDUE = 1e-6;

export function numbersMatch(actual: Value, expected: Value, allowance: Allowance): boolean {
  const [got, wanted] = [numberOf(actual), numberOf(expected)];
  if (got === undefined || wanted === undefined) return false;
  // Only a float can be infinite. An int that is too large for one is not.
  const [gotExactly, wantedExactly] = [ratioOf(actual), ratioOf(expected)];
  if (!gotExactly || !wantedExactly) return !gotExactly && !wantedExactly && Object.is(got, wanted);
  if (isTagged(expected) && expected.is === "bigint" && (allowance.tolerance ?? 0) === 0)
    return isWithin(gotExactly, wantedExactly, 0);
  if (allowance.tolerance === 0 && got === wanted && !Number.isInteger(got)) return true;
  return isWithin(
    gotExactly,
    wantedExactly,
    allowance.tolerance ?? rounding(got, wanted, expected, allowance),
  );
}

function isWithin([a, b]: Ratio, [c, d]: Ratio, most: number): boolean {
  const [allowed, unit] = ratioOf(most) ?? [0n, 1n];
  const gap = a * d - c * b;
  return (gap < 0n ? -gap : gap) * unit <= allowed * b * d;
}

function rounding(got: number, wanted: number, expected: Value, allowance: Allowance): number {
  const { residue = USUAL_RESIDUE, noise = 0 } = allowance;
  const size = Math.abs(wanted);
  const isZero = size <= noise || (size <= residue && isResidue(wanted));
  const most = Math.max(roundingOf(size), noise, isZero ? residue : 0);
  // JavaScript cannot say whether its 6 is a count or the outcome of a division.
  if (Number.isSafeInteger(expected)) return Number.isInteger(got) ? 0 : Math.min(most, 0.25);
  return most;
}

/** Relative to the size, but not a cent in a large sum, nor half a second in a timestamp. */
export function roundingOf(size: number): number {
  const most = size > Number.MAX_SAFE_INTEGER ? Infinity : Math.max(1e-3, 1e-13 * size);
  return Math.min(RELATIVE * size, most);
}

/** What is left when floats cancel is a few units in their last place, and so has only a few bits. */
function isResidue(number: number): boolean {
  const size = Math.abs(number);
  return (
    size === 0 || (size < MOST_RESIDUE && Number.isInteger(size / 2 ** (Math.floor(Math.log2(size)) - 10)))
  );
}

/** Every number in a value, in order. */
export function numbersIn(value: Value): number[] {
  const number = numberOf(value);
  return number === undefined ? (partsOf(value)?.flatMap(numbersIn) ?? []) : [number];
}

/** What rounding may leave in place of 0: far less than the smallest of these answers. */
export function residueOf(answers: Value[]): number {
  const smallest = numbersIn(answers)
    .filter((it) => Number.isFinite(it) && !isResidue(it))
    .reduce((least, it) => Math.min(least, Math.abs(it)), Infinity);
  return smallest === Infinity ? USUAL_RESIDUE : Math.min(RELATIVE * smallest, MOST_RESIDUE);
}

/** Whether a value holds a number that is known not to be an int. */
export function hasFloat(value: Value): boolean {
  const isInt = (it: Value): boolean => Number.isSafeInteger(it) || (isTagged(it) && it.is === "bigint");
  return findPart(value, (it) => !isInt(it) && numberOf(it) !== undefined) !== undefined;
}
