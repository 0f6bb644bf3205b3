// When a text that a program wrote counts as the reference's.
import { firstDifference, showAround, showText } from "../languages/show.ts";
import { numbersMatch } from "./numbers.ts";
import { nameAt } from "./output.ts";

/** What may differ between two texts that are still alike. */
export interface TextLeeway {
  /**
   * By default, trailing spaces and blank lines at either end do not count. With `exact` they do. With `any`, no blank
   * line counts, and spaces only keep words apart.
   */
  spacing?: "exact" | "any";
  /** Capitals do not count. */
  ignoreCase?: boolean;
  /** Numbers are compared by value, and may differ by this much. With 0, `3.0` is `3`. */
  tolerance?: number;
  /** The reference prints floats without rounding them, even where one happens to be short. */
  isUnrounded?: boolean;
  /** It was printed in another language than the reference's, where Python's `3.0` is JavaScript's `3`. */
  isForeign?: boolean;
  /** Further lines at the end do not count. */
  mayGoOn?: boolean;
}

/** Where a text first departs from the expected one. */
export interface TextDifference {
  /** How many lines were right before it. */
  linesRight: number;
  /** Its place in the actual text. */
  offset: number;
  /** The end of a sentence, such as "ends too soon". */
  what: string;
  expected: string;
  actual: string;
}

interface Line {
  text: string;
  offset: number;
}

const NUMBER = /(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)/i;
/** A float that was printed without rounding shows the order in which it was worked out. */
const UNROUNDED = /\.\d*(?<=[\d.]{14})/;

export function hasUnroundedFloat(text: string): boolean {
  return UNROUNDED.test(text);
}

export function compareText(
  expected: string,
  actual: string,
  leeway: TextLeeway,
): TextDifference | undefined {
  if (expected === actual) return undefined;
  const [wanted, got] = [linesThatCount(expected, leeway), linesThatCount(actual, leeway)];
  let linesRight = 0;
  while (areAlike(wanted[linesRight], got[linesRight], leeway)) linesRight++;
  const [ours, theirs] = [wanted[linesRight], got[linesRight]];
  if (ours === undefined && (theirs === undefined || leeway.mayGoOn)) return undefined;
  const fold = (line: Line | undefined): string =>
    (leeway.ignoreCase ? line?.text.toLowerCase() : line?.text) ?? "";
  const at = firstDifference(fold(ours), fold(theirs));
  const ended = ({ text }: Line): string => (leeway.spacing === "exact" ? text : `${text}\n`);
  const shown = (line: Line | undefined): string => (line ? showAround(line.text, at) : "(no more lines)");
  let what = got.length === 0 ? "is empty" : "ends too soon";
  if (theirs !== undefined)
    what = ours ? `has ${contrastAt(ended(theirs), ended(ours), at)}` : "goes on too long";
  const offset = theirs === undefined ? actual.length : theirs.offset + at;
  return { linesRight, offset, what, expected: shown(ours), actual: shown(theirs) };
}

/** Names the words or numbers that differ, and else the characters. */
function contrastAt(got: string, wanted: string, at: number): string {
  const start = /[\w.]*$/.exec(wanted.slice(Math.max(at - 30, 0), at))?.[0] ?? "";
  const rests = [got, wanted].map((text) => /^(\.?\w){0,30}/.exec(text.slice(at))?.[0] ?? "");
  const isPlain = /^[ -~\n]*$/.test(got.charAt(at) + wanted.charAt(at));
  const areWords = isPlain && rests.some(Boolean) && rests.every((rest) => /\w/.test(start + rest));
  const names = areWords
    ? rests.map((rest) => showText(start + rest))
    : [nameAt(got, at), nameAt(wanted, at)];
  return names.join(" in place of ");
}

function linesThatCount(text: string, { spacing }: TextLeeway): Line[] {
  const lines = Array.from(text.matchAll(/[^\n]*\n|[^\n]+/g), ({ 0: line, index: offset }) => ({
    text: spacing === "exact" ? line.replace(/\r\n$/, "\n") : line.trimEnd(),
    offset,
  }));
  const isFilled = (line: Line): boolean => line.text !== "";
  if (spacing === "any") return lines.filter(isFilled);
  return lines.slice(Math.max(lines.findIndex(isFilled), 0), lines.findLastIndex(isFilled) + 1);
}

function areAlike(wanted: Line | undefined, got: Line | undefined, leeway: TextLeeway): boolean {
  if (wanted === undefined || got === undefined) return false;
  if (wanted.text === got.text) return true;
  // Numbers come at the odd places.
  const [ours = [], theirs = []] = [wanted, got].map(({ text }) => plainForm(text, leeway).split(NUMBER));
  return (
    ours.length === theirs.length &&
    ours.every((it, at) => it === theirs[at] || (at % 2 === 1 && isSameNumber(it, theirs[at] ?? "", leeway)))
  );
}

function plainForm(text: string, { spacing, ignoreCase }: TextLeeway): string {
  const cased = ignoreCase ? text.normalize().toLowerCase() : text.normalize();
  if (spacing !== "any") return cased;
  return cased.replace(/\s+/g, " ").replace(/(?<![\p{L}\p{N}]) | (?![\p{L}\p{N}])/gu, "");
}

function isSameNumber(
  wanted: string,
  got: string,
  { tolerance, isUnrounded, isForeign }: TextLeeway,
): boolean {
  if (isForeign && (wanted === `${got}.0` || got === `${wanted}.0`)) return true;
  const [ours, theirs] = [wanted, got].map((it) =>
    /^-?\d+$/.test(it) ? ({ is: "bigint", digits: String(BigInt(it)) } as const) : Number(it),
  );
  if (ours === undefined || theirs === undefined) return false;
  if (tolerance !== undefined && numbersMatch(theirs, ours, { tolerance })) return true;
  // Where the reference rounds, so must the student.
  const isNoisy = hasUnroundedFloat(wanted) || (isUnrounded === true && hasUnroundedFloat(got));
  return isNoisy && numbersMatch(Number(got), Number(wanted), {});
}
