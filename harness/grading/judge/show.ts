// Values as a student would write them in their own language.
import type { Language } from "../../model/report.ts";
import { escapeCharacter, inertLine } from "../../model/text.ts";
import { isTagged, type Tagged, type Value } from "../../model/value.ts";

/** Items or characters shown on each side of a difference in something long. */
const ITEMS_AROUND = 5;
const CHARACTERS_AROUND = 26;
const SHORT_ENOUGH = 62;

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
  return `${name}(${showAll(args, language)})`;
}

/** The kind of a value, in words: "a list", "a string". */
export function describeType(value: Value, language: Language): string {
  const python = language === "python";
  if (value === null) return show(value, language);
  if (Array.isArray(value)) return python ? "a list" : "an array";
  if (!isTagged(value)) return `a ${typeof value}`;
  if (value.is === "undefined") return "undefined";
  if (value.is === "bigint" && python) return "a number";
  const name = inertLine("type" in value ? value.type : value.is);
  return `${/^[aeio]/i.test(name) ? "an" : "a"} ${name}`;
}

export function firstDifference<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let index = 0;
  while (index < a.length && index < b.length && a[index] === b[index]) index++;
  return index;
}

/** Two values side by side. Long lists are cut to the same stretch, around where they first differ. */
export function showPair(
  expected: Value,
  actual: Value,
  language: Language,
): { expected: string; actual: string } {
  const whole = { expected: show(expected, language), actual: show(actual, language) };
  const isShort = Math.max(whole.expected.length, whole.actual.length) <= SHORT_ENOUGH;
  if (isShort || !Array.isArray(expected) || !Array.isArray(actual)) return whole;
  const [ours, theirs] = [expected, actual].map((list) => list.map((item) => show(item, language))) as [
    string[],
    string[],
  ];
  const at = firstDifference(ours, theirs);
  const [from, to] = [Math.max(0, at - ITEMS_AROUND), at + ITEMS_AROUND];
  const stretch = (items: string[]): string => {
    const before = from > 0 ? [`… ${from} more`] : [];
    const after = items.length > to ? [`… ${items.length - to} more`] : [];
    return `[${[...before, ...items.slice(from, to), ...after].join(", ")}]`;
  };
  return { expected: stretch(ours), actual: stretch(theirs) };
}

/** A line of text as a literal, cut around a column if it is long. */
export function showAround(line: string, column: number): string {
  const from = Math.max(0, column - CHARACTERS_AROUND);
  const to = from + 2 * CHARACTERS_AROUND;
  return `${from > 0 ? "…" : ""}${showText(line.slice(from, to))}${line.length > to ? "…" : ""}`;
}
