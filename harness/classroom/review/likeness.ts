// Which files are alike. It raises questions for a person, and never decides a score.
import { parseText } from "../../execution/syntax.ts";
import { undisturbed } from "../../grading/attempt.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Setup } from "../../model/grader.ts";
import { inLanes } from "../../model/lanes.ts";
import { dialectOf } from "../../model/language.ts";
import { remembered } from "../../model/remembered.ts";
import type { Files, Format } from "../../model/source.ts";
import { membersOf } from "../../source/definitions.ts";
import { excerptTitle, type GradedCode } from "../../source/excerpts.ts";
import { memoryFiles } from "../../source/files.ts";
import { codeText, formatOf } from "../../source/language.ts";
import { readNotebook } from "../../source/notebook.ts";
import { openingProse, withoutComments, withoutProse } from "../../source/prose.ts";
import { bindingsOf } from "../../source/scopes.ts";
import { child, is, type Node } from "../../source/syntax.ts";
import { groupBy } from "../collections.ts";
import { digest, type StoredVerdict } from "../verdicts/verdict.ts";

/** Files that are shorter than this, in words and signs, coincide too easily. */
const FEWEST_TOKENS = 40;
const MAX_HEADER_LENGTH = 1500;
/** What no change of names, layout, brackets or types can add or take away. */
const LASTING =
  /\b(?:if|elif|else|for|while|return|break|continue|try|and|or|not|\d+)\b|-(?!>)|[+*%]|&&|\|\||[=!<>]=/g;

/** A cheap digest that copies share, and that other files seldom do. Absent for a starter or a very short file. */
export function shapeOf({ files, entry }: GradedCode, { starters }: Assignment): string | undefined {
  const shape = roughShapeOf(files, entry);
  // Everyone was given these, so they are nobody's copy.
  return starterShapes(starters).includes(shape) ? undefined : shape;
}

const starterShapes = remembered((starters: Assignment["starters"]) => {
  const texts = Object.entries(starters);
  const files = memoryFiles(new Map(texts.map(([name, text]) => [name, new TextEncoder().encode(text)])));
  return texts.map(([name]) => roughShapeOf(files, name));
});

function roughShapeOf(files: Files, path: string): string | undefined {
  const dialect = dialectOf(formatOf(files, path));
  const code = withoutProse(codeText(files, path), dialect);
  const isShort = code.split(/[\p{L}\p{N}_$]+|[^\s"';,]/u, FEWEST_TOKENS + 1).length <= FEWEST_TOKENS;
  return isShort ? undefined : digest([dialect, (code.match(LASTING) ?? []).sort()]);
}

export interface Likeness {
  shape?: string;
  /** The entry file or its cells, without comments. It is kept only until `confirmCopies`. */
  code?: { format: Format; texts: string[] };
}

export function likenessOf({ shape, report, excerpts }: StoredVerdict): Likeness {
  const { entry, language } = report.submission;
  if (shape === undefined || entry === null || language === null) return {};
  const title = excerptTitle({ file: entry });
  const own = excerpts.filter((it) => it.title === title || it.title.startsWith(`${title}, cell `));
  const texts = own.map(({ text }) => withoutComments(text, dialectOf(language)));
  return { shape, code: { format: own[0]?.title === title ? language : "notebook", texts } };
}

/** Gives those who share a rough shape that of their syntax tree. So most of a class needs no tree. */
export async function confirmCopies(setup: Setup, all: Likeness[], jobs: number): Promise<void> {
  // The embedded Python reads a file much sooner than the machine's own starts.
  const embedded = { ...setup, settings: { ...setup.settings, python: undefined } };
  const shaped = all.filter(({ shape }) => shape !== undefined);
  const doubtful = [...groupBy(shaped, ({ shape }) => shape).values()]
    .map((alike) => [...groupBy(alike, ({ code }) => JSON.stringify(code)).values()])
    .filter((versions) => versions.length > 1);
  await inLanes(doubtful.flat(), jobs, async (same) => {
    const { format = "python", texts = [] } = same[0]?.code ?? {};
    const cells = texts.map((source) => ({ cell_type: "code", source }));
    const text = format === "notebook" ? JSON.stringify({ cells }) : texts.join("");
    const roots = await undisturbed(() => parseText(embedded, text, format)).catch(() => []);
    // A file that does not parse is a copy only of the very same text.
    const shape = digest(roots.length > 0 ? exactShapeOf(roots) : text.replace(/\s+/g, ""));
    for (const it of same) it.shape = shape;
  });
  for (const it of all) it.code = undefined;
}

/** The same for code that differs only in names, layout, types, documentation and the order of its definitions. */
function exactShapeOf(roots: Node[]): string[] {
  const members = membersOf(roots);
  // Only a name that the language gave says what the code does.
  const isOwn = (node: Node): boolean =>
    is(node, "attribute", "entry") || node.form === "method"
      ? members.has(node.name)
      : bindingsOf(node).length > 0;
  const write = (node: Node): string => {
    if (is(node, "pass") || (is(node, "expression") && is(child(node, "value"), "literal"))) return "";
    const inner = node.children.map(write).join("");
    const head = [node.kind, node.name !== undefined && !isOwn(node) && node.name, node.operator, node.value];
    return is(node, "declaration", "export") ? inner : `(${JSON.stringify(head)}${inner})`;
  };
  return roots.flatMap(({ children }) => children.map(write).filter(Boolean)).sort();
}

/** The comments with which a file opens, or a notebook's first cells. */
export function headerOf({ files, entry }: GradedCode): string {
  const format = formatOf(files, entry);
  if (format !== "notebook")
    return openingProse(codeText(files, entry).slice(0, MAX_HEADER_LENGTH), dialectOf(format));
  const notebook = readNotebook(files, entry);
  const cells = "cells" in notebook ? [...notebook.cells, ...notebook.textCells] : [];
  const first = cells.filter(({ number }) => number <= 3).sort((a, b) => a.number - b.number);
  return first
    .map(({ text }) => text)
    .join("\n")
    .slice(0, MAX_HEADER_LENGTH);
}
