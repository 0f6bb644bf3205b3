// Tells comments and strings from code, in text that may not even parse.
import type { Dialect } from "../model/language.ts";

/** No closing mark is needed, so that an unclosed one is not searched for again and again. */
const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`;
const PATTERN_LITERAL = String.raw`(?<=(?:[=(,:!&|?]|\breturn) {0,3})/(?![/*])(?:\\.|[^/\\\n])+/`;

/** A comment is the first group, and any other match is a string. In a template, each `hole` is code again. */
const PROSE: Record<Dialect, { any: RegExp; template: RegExp; hole: RegExp }> = {
  script: {
    any: new RegExp(
      String.raw`(//[^\n]*|/\*.*?(?:\*/|$))|${QUOTED}|\x60(?:\\.|[^\x60\\])*\x60?|${PATTERN_LITERAL}`,
      "gs",
    ),
    template: /^`/,
    hole: /(\$\{[^{}]*\})/,
  },
  python: {
    any: new RegExp(String.raw`(#[^\n]*)|(?:\bf)?(?:""".*?(?:"""|$)|'''.*?(?:'''|$)|${QUOTED})`, "gs"),
    template: /^f/,
    hole: /(\{[^{}]*\})/,
  },
};

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** The same columns, with comments and the insides of strings blank. */
export function withoutProse(text: string, dialect: Dialect): string {
  const { any, template, hole } = PROSE[dialect];
  return text.replace(any, (found, comment) => {
    if (comment !== undefined) return blank(found);
    const start = found.startsWith("f") ? 2 : 1;
    const end = Math.max(start, found.length - Number(found.at(-1) === found[start - 1]));
    const parts = template.test(found) ? found.slice(start, end).split(hole) : [found.slice(start, end)];
    const blanked = parts.map((part, index) => (index % 2 === 1 ? withoutProse(part, dialect) : blank(part)));
    return found.slice(0, start) + blanked.join("") + found.slice(end);
  });
}

export function withoutComments(text: string, dialect: Dialect): string {
  return text.replace(PROSE[dialect].any, (found, comment) => (comment === undefined ? found : " "));
}

/** The comments and docstrings with which a text opens. */
export function openingProse(text: string, dialect: Dialect): string {
  let end = 0;
  for (const { 0: found, 1: comment, index } of text.matchAll(PROSE[dialect].any)) {
    if (text.slice(end, index).trim() !== "" || (comment === undefined && !/^("""|''')/.test(found))) break;
    end = index + found.length;
  }
  return text.slice(0, end);
}
