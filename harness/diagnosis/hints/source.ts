// A submission's code as lines that a pattern can be tried on, without being fooled by comments and strings.

import { definitionsOf, type Execution } from "../../execution/execution.ts";
import { type Dialect, dialectOf } from "../../model/language.ts";
import { type Declaration, textKey } from "../../model/observation.ts";
import type { Location } from "../../model/report.ts";

export interface Line {
  location: Location;
  /** As it was typed. */
  text: string;
  /** The same columns, with comments and the insides of strings blank. */
  code: string;
}

/** Nobody types a longer line, and patterns can be slow on one. */
const LONGEST_LINE = 200;
/** Looking for hints has no limit of time, so far more code than a beginner writes is not looked at. */
const MOST_LINES = 3000;

const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const PATTERN_LITERAL = String.raw`(?<=[=(,:!&|?] ?|return )/(?![/*])(?:\\.|[^/\\\n])+/`;

/** What is no code, and the places in a string that are code again. */
const PROSE: Record<Dialect, { any: RegExp; comment: RegExp; template: RegExp; hole: RegExp }> = {
  script: {
    any: new RegExp(
      String.raw`//[^\n]*|/\*.*?(?:\*/|$)|${QUOTED}|\x60(?:\\.|[^\x60\\])*\x60|${PATTERN_LITERAL}`,
      "gs",
    ),
    comment: /^\/[/*]/,
    template: /^`/,
    hole: /(\$\{[^{}]*\})/,
  },
  python: {
    any: new RegExp(String.raw`#[^\n]*|(?:\bf)?(?:""".*?"""|'''.*?'''|${QUOTED})`, "gs"),
    comment: /^#/,
    template: /^f/,
    hole: /(\{[^{}]*\})/,
  },
};

export function withoutProse(text: string, dialect: Dialect): string {
  const { any, comment, template, hole } = PROSE[dialect];
  const blank = (part: string): string => part.replace(/[^\n]/g, " ");
  return text.replace(any, (found) => {
    if (comment.test(found)) return blank(found);
    const start = found.startsWith("f") ? 2 : 1;
    const inside = found.slice(start, -1);
    const parts = template.test(found) ? inside.split(hole) : [inside];
    const blanked = parts.map((part, index) => (index % 2 === 1 ? withoutProse(part, dialect) : blank(part)));
    return found.slice(0, start) + blanked.join("") + found.slice(-1);
  });
}

const linesByExecution = new WeakMap<Execution, Line[]>();

/** Every line of every file or cell that was read, in order. */
export function linesOf(execution: Execution): Line[] {
  const known = linesByExecution.get(execution);
  if (known !== undefined) return known;
  const texts = Object.entries(execution.evidence.outline.texts);
  const count = texts.reduce((sum, [, text]) => sum + text.split("\n").length, 0);
  const lines = (count > MOST_LINES ? [] : texts).flatMap(([key, text]) => {
    const [, file = key, cell] = /^(.*)#(\d+)$/s.exec(key) ?? [];
    const typed = text.split("\n").map((line) => line.slice(0, LONGEST_LINE));
    const codes = withoutProse(typed.join("\n"), dialectOf(execution.language)).split("\n");
    return typed.map((line, index) => ({
      location: { file, ...(cell !== undefined && { cell: Number(cell) }), line: index + 1 },
      text: line,
      code: codes[index]?.trimEnd() ?? "",
    }));
  });
  linesByExecution.set(execution, lines);
  return lines;
}

export function isSameLine(a: Location, b: Location): boolean {
  return a.line === b.line && a.file === b.file && a.cell === b.cell;
}

export function lineAt(execution: Execution, location: Location | undefined): Line | undefined {
  return location && linesOf(execution).find((line) => isSameLine(line.location, location));
}

export function indentOf({ code }: Line): number {
  return code.length - code.trimStart().length;
}

/** The lines under one that are indented further, without the empty ones. */
export function linesUnder(head: Line, lines: Line[]): Line[] {
  const rest = lines.slice(lines.indexOf(head) + 1).filter((line) => line.code !== "");
  const isOutside = (line: Line): boolean =>
    textKey(line.location) !== textKey(head.location) ||
    (indentOf(line) <= indentOf(head) && !/^\s*[){]/.test(line.code));
  const end = rest.findIndex(isOutside);
  return end < 0 ? rest : rest.slice(0, end);
}

export function wordsIn(lines: Line[]): Set<string> {
  return new Set(lines.flatMap(({ code }) => code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []));
}

export function linesOfDefinition(execution: Execution, { location }: Declaration): Line[] {
  const head = lineAt(execution, location);
  return head === undefined ? [] : [head, ...linesUnder(head, linesOf(execution))];
}

function decoratorsOf(head: Line | undefined, lines: Line[]): Line[] {
  const above = lines.slice(0, head ? lines.indexOf(head) : 0);
  return above.slice(above.findLastIndex(({ code }) => !/^\s*@/.test(code)) + 1);
}

/** The lines of these exported functions, and of every definition at the top of a file that they use. */
export function linesBehind(execution: Execution, names: string[]): Line[] {
  const all = linesOf(execution);
  // A list of exports names every function, and is no part of any.
  const isCode = (it: Declaration): boolean =>
    it.isFunction ||
    !/\bexport *(default *)?\{|\bexports *=/.test(lineAt(execution, it.location)?.code ?? "");
  const topLevel = execution.evidence.outline.definitions.filter((it) => it.isTopLevel && isCode(it));
  const reached = new Set<Declaration>(
    names.flatMap((name) => definitionsOf(execution, name)).filter(isCode),
  );
  const found = new Set<Line>();
  for (const definition of reached) {
    const own = linesOfDefinition(execution, definition);
    const words = wordsIn(own);
    for (const line of [...decoratorsOf(own[0], all), ...own]) found.add(line);
    for (const other of topLevel) if (words.has(other.name)) reached.add(other);
  }
  return all.filter((line) => found.has(line));
}

/** Finds a name of the student's as a whole word, with these patterns before and after it. */
export function around(before: string, name = "", after = ""): RegExp {
  return new RegExp(
    `${before}(?<![\\w$]|(?<!\\.)\\.)${name.replace(/[^\w]/g, "\\$&")}(?![\\w$])${after}`,
    "m",
  );
}

/** Finds code that leaves something to chance. */
export const CHANCE = /random|choice|rand(int|range)|shuffle|secrets/i;

export function hasCode(lines: Line[], pattern: RegExp): boolean {
  return lines.some(({ code }) => pattern.test(code));
}

/** Finds code that puts something into the collection of this name. */
export function filling(name: string): RegExp {
  return around(
    "",
    name,
    String.raw`(\[[^\]]*\]( *=[^=]|\.(append|push|add))|\.(add\w*|set\w*|push|append)\(|\.get\(.*\.(push|add))`,
  );
}

/** The last return of a block, if every way through the block ends in one. */
export function finalReturn(block: Line[]): Line | undefined {
  const lines = block.filter(({ code }) => !/^\s*\}$/.test(code));
  const own = lines.filter((line) => lines[0] && indentOf(line) === indentOf(lines[0]));
  const last = own.at(-1);
  if (last === undefined || /^\s*return\b/.test(last.code)) return last;
  if (!/^[\s}]*else\b(?! if)/.test(last.code)) return undefined;
  const branches = own.slice(own.findLastIndex(({ code }) => /^\s*if\b/.test(code)));
  const returns = branches.map((branch) =>
    /\breturn\b/.test(branch.code) ? branch : finalReturn(linesUnder(branch, lines)),
  );
  return returns.includes(undefined) ? undefined : returns.at(-1);
}
