// Values as a student would write them in their own language.

import { numberOf, wholeOf } from "../model/number.ts";
import type { Language } from "../model/report.ts";
import { clip, escapeCharacter, inertLine, plural } from "../model/text.ts";
import { entriesOf, isNothing, isTagged, itemsOf, type Tagged, type Value } from "../model/value.ts";
import { profileOf } from "./profile.ts";

/** Characters shown on each side of a difference in something long. */
const CHARACTERS_AROUND = 26;
/** A student can still copy and try a call with an argument this long. */
const LONGEST_ARGUMENT = 400;
const START_OF_ARGUMENT = 50;

/** All but ASCII and the accented Latin letters, which names and ordinary words are full of. */
const UNCLEAR = /[^ -~…À-ÖØ-öø-İĴ-ž]/gu;

/** A string literal in which nothing is invisible and nothing can pass for ASCII. */
export function showText(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replace(UNCLEAR, escapeCharacter)}"`;
}

/** A value that comes from the other language is shown as this one would hold it. */
export function show(value: Value, language: Language): string {
  const { display } = profileOf(language);
  if (typeof value === "string") return showText(value);
  if (typeof value === "number") return display.number(value);
  if (typeof value === "boolean" || value === null) return display[`${value}`];
  return Array.isArray(value) ? `[${showAll(value, language).join(", ")}]` : showTagged(value, language);
}

function showAll(values: Value[], language: Language): string[] {
  return values.map((value) => show(value, language));
}

function showTagged(value: Tagged, language: Language): string {
  const { display, hasIntegers } = profileOf(language);
  switch (value.is) {
    case "undefined":
      return display.undefined;
    case "hole":
      return "<empty>";
    case "cycle":
      return "<circular>";
    case "cut":
      return "…";
    case "bigint":
      return display.bigint(wholeOf(value.digits));
    case "other": {
      // A language with several types of number shows its own as it wrote them.
      const number = hasIntegers && value.type !== "number" ? undefined : numberOf(value);
      return number === undefined ? inertLine(value.text) : show(number, language);
    }
    case "tuple":
    case "set":
      return display[value.is](showAll(value.items, language));
    case "keyed": {
      const { type, isInstance } = value;
      const entries = value.entries.map((entry) => showAll(entry, language));
      const isMap = type === "Map" || value.entries.some(([key]) => typeof key !== "string");
      if (isMap && !isInstance) return display.map(entries);
      return `${isInstance ? `${inertLine(type)} ` : ""}{${entries.map((it) => it.join(": ")).join(", ")}}`;
    }
  }
}

export function showCall(name: string, args: Value[], language: Language): string {
  const shown = args.map((value) => {
    const whole = show(value, language);
    if (whole.length <= LONGEST_ARGUMENT) return whole;
    const size =
      typeof value === "string" ? plural(value.length, "character") : plural(sizeOf(value), "item");
    return `${clip(whole, START_OF_ARGUMENT)} (${size})${whole.at(-1)}`;
  });
  return `${name}(${shown.join(", ")})`;
}

function sizeOf(value: Value): number {
  return (entriesOf(value) ?? itemsOf(value))?.length ?? 1;
}

/** The kind of a value, in words: "a list", "a string". */
export function describeType(value: Value, language: Language): string {
  if (isNothing(value)) return show(value, language);
  if (numberOf(value) !== undefined) return "a number";
  if (Array.isArray(value)) return profileOf(language).list;
  if (!isTagged(value)) return `a ${typeof value}`;
  if (value.is === "tuple" && !profileOf(language).hasTuples) return profileOf(language).list;
  const name = inertLine("type" in value ? value.type : value.is);
  return `${/^[aeio]/i.test(name) ? "an" : "a"} ${name}`;
}

export function firstDifference<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let index = 0;
  while (index < a.length && index < b.length && a[index] === b[index]) index++;
  return index;
}

/** A line of text as a literal, cut around a column if it is long. */
export function showAround(line: string, column: number): string {
  const from = Math.max(0, column - CHARACTERS_AROUND);
  const to = from + 2 * CHARACTERS_AROUND;
  return `${from > 0 ? "…" : ""}${showText(line.slice(from, to))}${line.length > to ? "…" : ""}`;
}
