// Values as a student would write them in their own language.
import type { Language } from "../model/report.ts";
import { clip, escapeCharacter, inertLine, plural } from "../model/text.ts";
import { isTagged, itemsOf, type Tagged, type Value } from "../model/value.ts";
import { termsOf } from "./terms.ts";

/** Characters shown on each side of a difference in something long. */
const CHARACTERS_AROUND = 26;
/** A student can still copy and try a call with an argument this long. */
const LONGEST_ARGUMENT = 400;
const START_OF_ARGUMENT = 50;

/** A string literal in which nothing is invisible and nothing can pass for ASCII. */
export function showText(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replace(/[^ -~…]/gu, escapeCharacter)}"`;
}

export function show(value: Value, language: Language): string {
  const python = language === "python";
  if (typeof value === "string") return showText(value);
  if (typeof value === "boolean") return python ? (value ? "True" : "False") : String(value);
  if (Array.isArray(value)) return `[${showAll(value, language)}]`;
  if (isTagged(value)) return showTagged(value, language);
  return value === null && python ? "None" : String(value);
}

function showAll(values: Value[], language: Language): string {
  return values.map((value) => show(value, language)).join(", ");
}

function showTagged(value: Tagged, language: Language): string {
  const python = language === "python";
  switch (value.is) {
    case "undefined":
      return "undefined";
    case "hole":
      return "<empty>";
    case "cycle":
      return "<circular>";
    case "cut":
      return "…";
    case "bigint":
      return inertLine(value.digits) + (python ? "" : "n");
    case "other":
      return inertLine(value.text);
    case "tuple":
      return `(${showAll(value.items, language)}${value.items.length === 1 ? "," : ""})`;
    case "set":
      if (!python) return `new Set([${showAll(value.items, language)}])`;
      return value.items.length === 0 ? "set()" : `{${showAll(value.items, language)}}`;
    case "keyed": {
      const entries = value.entries.map(([key, item]) => `${show(key, language)}: ${show(item, language)}`);
      return `${["Object", "dict"].includes(value.type) ? "" : `${inertLine(value.type)} `}{${entries.join(", ")}}`;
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
  return (isTagged(value) && value.is === "keyed" ? value.entries : itemsOf(value))?.length ?? 1;
}

/** The kind of a value, in words: "a list", "a string". */
export function describeType(value: Value, language: Language): string {
  if (value === null) return show(value, language);
  if (Array.isArray(value)) return termsOf(language).list;
  if (!isTagged(value)) return `a ${typeof value}`;
  if (value.is === "undefined") return "undefined";
  if (value.is === "bigint" && language === "python") return "a number";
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
