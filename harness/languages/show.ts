// Values as a student would write them in their own language.
import { numberOf, wholeOf } from "../model/number.ts";
import type { Language } from "../model/report.ts";
import { clip, escapeCharacter, inertLine, plural } from "../model/text.ts";
import { isNothing, isTagged, itemsOf, type Tagged, type Value } from "../model/value.ts";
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

/** A value that comes from the other language is shown as this one would hold it. */
export function show(value: Value, language: Language): string {
  const python = language === "python";
  if (typeof value === "string") return showText(value);
  if (typeof value === "boolean") return python ? (value ? "True" : "False") : String(value);
  if (typeof value === "number") return python ? pythonNumber(value) : String(value);
  if (value === null) return python ? "None" : "null";
  return Array.isArray(value) ? `[${showAll(value, language)}]` : showTagged(value, language);
}

function showAll(values: Value[], language: Language): string {
  return values.map((value) => show(value, language)).join(", ");
}

/** Python turns to an exponent sooner than JavaScript does, and gives it two digits. */
function pythonNumber(number: number): string {
  if (!Number.isFinite(number)) return String(number).replace("Infinity", "inf").toLowerCase();
  if (Number.isSafeInteger(number)) return String(number);
  const size = Math.abs(number);
  if (size < 1e-4 || size >= 1e16) return number.toExponential().replace(/(?<=e.)\d$/, "0$&");
  return Number.isInteger(number) ? `${number}.0` : String(number);
}

function showTagged(value: Tagged, language: Language): string {
  const python = language === "python";
  switch (value.is) {
    case "undefined":
      return python ? "None" : "undefined";
    case "hole":
      return "<empty>";
    case "cycle":
      return "<circular>";
    case "cut":
      return "…";
    case "bigint":
      return `${wholeOf(value.digits)}${python ? "" : "n"}`;
    case "other": {
      const number = python && value.type !== "number" ? undefined : numberOf(value);
      return number === undefined ? inertLine(value.text) : show(number, language);
    }
    case "tuple":
      if (!python) return show(value.items, language);
      return `(${showAll(value.items, language)}${value.items.length === 1 ? "," : ""})`;
    case "set":
      if (!python) return `new Set([${showAll(value.items, language)}])`;
      return value.items.length === 0 ? "set()" : `{${showAll(value.items, language)}}`;
    case "keyed": {
      const { type, entries, isInstance } = value;
      const isMap = type === "Map" || entries.some(([key]) => typeof key !== "string");
      if (!python && isMap && !isInstance) return `new Map([${showAll(entries, language)}])`;
      const pairs = entries.map(([key, item]) => `${show(key, language)}: ${show(item, language)}`);
      return `${isInstance ? `${inertLine(type)} ` : ""}{${pairs.join(", ")}}`;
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
  if (isNothing(value)) return show(value, language);
  if (numberOf(value) !== undefined) return "a number";
  if (Array.isArray(value)) return termsOf(language).list;
  if (!isTagged(value)) return `a ${typeof value}`;
  if (value.is === "tuple" && language !== "python") return termsOf(language).list;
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
