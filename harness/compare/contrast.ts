// Two values side by side. Long ones are cut to the same stretch, around the place where they first differ.

import { firstDifference, show, showAround } from "../languages/show.ts";
import { numberOf } from "../model/number.ts";
import type { Language } from "../model/report.ts";
import { clip, plural } from "../model/text.ts";
import { isTagged, sequenceOf, type Value } from "../model/value.ts";

const SHORT_ENOUGH = 62;
/** The room for the items on each side of the one that differs. */
const CHARACTERS_AROUND = 18;

export interface Pair {
  expected: string;
  actual: string;
}

/** Whether an actual value will do for an expected one. */
type IsSame = (actual: Value, expected: Value) => boolean;

export function showPair(
  expected: Value,
  actual: Value,
  language: Language,
  isSame: IsSame = (a, b) => show(a, language) === show(b, language),
): Pair {
  const whole = { expected: show(expected, language), actual: show(actual, language) };
  if (Math.max(whole.expected.length, whole.actual.length) <= SHORT_ENOUGH) return whole;
  const inner = (ours: Value | undefined, theirs: Value | undefined): Partial<Pair> =>
    ours === undefined || theirs === undefined
      ? { expected: briefly(ours, language), actual: briefly(theirs, language) }
      : showPair(ours, theirs, language, isSame);
  const differs = (ours: Value | undefined, theirs: Value | undefined): boolean =>
    ours === undefined || theirs === undefined || !isSame(theirs, ours);

  if (numberOf(expected) !== undefined && numberOf(actual) !== undefined) {
    const at = firstDifference(whole.expected, whole.actual);
    return { expected: digitsAround(whole.expected, at), actual: digitsAround(whole.actual, at) };
  }
  if (typeof expected === "string" && typeof actual === "string") {
    const at = firstDifference(expected, actual);
    const around = (text: string): string => `${showAround(text, at)} (they part at index ${at})`;
    return { expected: around(expected), actual: showAround(actual, at) };
  }
  const [ours, theirs] = [sequenceOf(expected), sequenceOf(actual)];
  if (ours && theirs && whole.expected[0] === whole.actual[0]) {
    const longer = ours.length > theirs.length ? ours : theirs;
    const at = Math.max(
      0,
      longer.findIndex((_, index) => differs(ours[index], theirs[index])),
    );
    const middle = inner(ours[at], theirs[at]);
    const reach = Math.floor(
      CHARACTERS_AROUND / (show(longer[Math.max(0, at - 1)] ?? null, language).length + 2),
    );
    const stretch = (items: Value[], item: string | undefined): string => {
      const [from, to] = [Math.max(0, at - Math.min(reach, 5)), at + Math.min(reach, 4) + 1];
      const parts = [
        from > 0 ? `… ${from} more` : undefined,
        ...items
          .slice(from, to)
          .map((it, index) => (from + index === at ? item : briefly(it, language, CHARACTERS_AROUND))),
        items.length > to ? `… ${items.length - to} more` : undefined,
      ];
      const text = parts.filter((it) => it !== undefined).join(", ");
      return whole.expected[0] === "[" ? `[${text}]` : `(${text})`;
    };
    return { expected: stretch(ours, middle.expected), actual: stretch(theirs, middle.actual) };
  }
  const [wanted, got] = [membersOf(expected, language), membersOf(actual, language)];
  const key =
    wanted && got && [...wanted.keys(), ...got.keys()].find((it) => differs(wanted.get(it), got.get(it)));
  if (key === undefined || !isTagged(expected) || !isTagged(actual) || expected.is !== actual.is)
    return { expected: clip(whole.expected, 2 * SHORT_ENOUGH), actual: clip(whole.actual, 2 * SHORT_ENOUGH) };
  const middle = inner(wanted?.get(key), got?.get(key));
  const member = (text: string | undefined): string => {
    if (text === undefined) return `{…} without ${clip(key, SHORT_ENOUGH)}`;
    return `{…, ${clip(key, SHORT_ENOUGH)}${expected.is === "set" ? "" : `: ${text}`}, …}`;
  };
  return { expected: member(middle.expected), actual: member(middle.actual) };
}

function digitsAround(number: string, at: number): string {
  if (number.length <= SHORT_ENOUGH) return number;
  const [from, to] = [Math.max(0, at - CHARACTERS_AROUND), at + CHARACTERS_AROUND];
  const length = plural(number.replace(/\D/g, "").length, "digit");
  return `${from > 0 ? "…" : ""}${number.slice(from, to)}${number.length > to ? "…" : ""} (${length})`;
}

function briefly(value: Value | undefined, language: Language, most = SHORT_ENOUGH): string | undefined {
  return value === undefined ? undefined : clip(show(value, language), most);
}

/** What a record holds under each key, as it is shown. A set holds its members under themselves. */
function membersOf(value: Value, language: Language): Map<string, Value> | undefined {
  if (!isTagged(value)) return undefined;
  if (value.is === "set") return new Map(value.items.map((item) => [show(item, language), item]));
  return value.is === "keyed"
    ? new Map(value.entries.map(([key, item]) => [show(key, language), item]))
    : undefined;
}
