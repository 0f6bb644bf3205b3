// A submission's code, as hints and traces read it.
import { type Execution, reachOf } from "../../execution/execution.ts";
import { dialectOf } from "../../model/language.ts";
import { textKey } from "../../model/observation.ts";
import { remembered } from "../../model/remembered.ts";
import type { Location } from "../../model/report.ts";
import { type Line, linesAround, linesIn } from "../../source/lines.ts";
import { nodesOf } from "../../source/reach.ts";
import { child, type Node } from "../../source/syntax.ts";

export { indentOf } from "../../source/lines.ts";

/** Looking for hints has no limit of time, so far more code than a beginner writes is not looked at. */
const MOST_CHARACTERS = 100_000;
const MOST_LINES = 3000;

/** Every line of every file or cell that was read, in order. */
export const linesOf: (execution: Execution) => Line[] = remembered(
  ({ evidence, language, roots }: Execution) => {
    const texts = Object.entries(evidence.outline.texts);
    const all = texts.map(([, text]) => text).join("\n");
    if (all.length > MOST_CHARACTERS || all.split("\n").length > MOST_LINES) return [];
    const rootOf = (key: string): Node | undefined => roots?.find(({ file }) => file.key === key);
    return texts.flatMap(([key, text]) => linesIn(key, text, dialectOf(language), rootOf(key)));
  },
);

export function isSameLine(a: Location, b: Location): boolean {
  return a.line === b.line && a.file === b.file && a.cell === b.cell;
}

export function lineAt(execution: Execution, location: Location | undefined): Line | undefined {
  return location && linesOf(execution).find((line) => isSameLine(line.location, location));
}

/** The further lines of the statement that starts on a line, up to the end of its body, without the empty ones. */
export function linesUnder(head: Line, lines: Line[]): Line[] {
  const statement = head.nodes.find(({ role, kind }) => role === "statement" || kind === "if");
  const [, last = 0] = statement ? linesAround(child(statement, "body") ?? statement) : [];
  const from = lines.indexOf(head) + 1;
  return lines.slice(from, from + Math.max(last - head.location.line, 0)).filter(({ code }) => code !== "");
}

/** The nodes of these exports, and of every definition that they use. */
export function nodesBehind(execution: Execution, names: string[]): Node[] {
  return linesOf(execution).length === 0 ? [] : names.flatMap((name) => nodesOf(reachOf(execution, name)));
}

export function linesHolding(execution: Execution, nodes: Node[]): Line[] {
  const all = new Set(nodes);
  const spans = nodes
    .filter(({ parent }) => !parent || !all.has(parent))
    .map((it) => [it.file.key, ...linesAround(it)] as const);
  return linesOf(execution).filter(({ location }) =>
    spans.some(
      ([key, first, last]) => key === textKey(location) && first <= location.line && location.line <= last,
    ),
  );
}

export function linesBehind(execution: Execution, names: string[]): Line[] {
  return linesHolding(execution, nodesBehind(execution, names));
}

export function wordsIn(lines: Line[]): Set<string> {
  return new Set(lines.flatMap(({ code }) => code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? []));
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
