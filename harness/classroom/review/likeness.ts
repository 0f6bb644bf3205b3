// A rough reading of a file's text, which raises questions for a person and never decides a score.

import type { Assignment } from "../../model/assignment.ts";
import { type Dialect, dialectOf } from "../../model/language.ts";
import type { Format } from "../../model/source.ts";
import { readData } from "../../source/code.ts";
import { decodeText } from "../../source/decode.ts";
import type { GradedCode } from "../../source/excerpts.ts";
import { codeText, formatByName, formatOf, languageOf } from "../../source/language.ts";
import { digest } from "../verdicts/verdict.ts";

/** Files that are shorter than this, in words and signs, coincide too easily. */
const FEWEST_TOKENS = 40;
const MAX_HEADER_LENGTH = 1500;
/** Both need no closing mark, so that an unclosed one is not searched for again and again. */
const QUOTED = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/.source;
const WORD_OR_SIGN = /\.?[\p{L}_$][\p{L}\p{N}_$]*|\S/u.source;
const COMMENTS: Record<Dialect, string> = {
  script: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/.source,
  python: /#.*|"""[\s\S]*?(?:"""|$(?![\s\S]))|'''[\s\S]*?(?:'''|$(?![\s\S]))/.source,
};
const wordsIn = (text: string): Set<string> => new Set(text.split(/\s+/));
/** Words that say what the code does, and so are kept. Every other name reads as `_`. */
const KEYWORDS: Record<Dialect, Set<string>> = {
  script:
    wordsIn(`if else for while do switch case break continue return function class new try catch throw in of
    true false null Number String Array Math parseInt`),
  python:
    wordsIn(`if else elif for while break continue return def lambda class try except raise in is not and or
    True False None range len min max sum all any int str enumerate zip print`),
};

/** A digest that is the same for files that differ only in comments, layout and names. */
export function shapeOf({ files, entry }: GradedCode, { starters }: Assignment): string | undefined {
  const shape = tokensOf(codeText(files, entry), formatOf(files, entry));
  if (shape.length < FEWEST_TOKENS) return undefined;
  const text = shape.join(" ");
  return starterShapes(starters).includes(text) ? undefined : digest(text);
}

const shapesByStarters = new WeakMap<object, string[]>();

/** Everyone was given these, so they are nobody's copy. */
function starterShapes(starters: Assignment["starters"]): string[] {
  const shapeOfStarter = ([name, text]: [string, string]): string => {
    const format = formatByName(name);
    if (format === undefined) return "";
    const code =
      format === "notebook"
        ? cellsOf(text)
            .filter((it) => it.isCode)
            .map((it) => it.text)
            .join("\n")
        : text;
    return tokensOf(code, format).join(" ");
  };
  const shapes = shapesByStarters.get(starters) ?? Object.entries(starters).map(shapeOfStarter);
  shapesByStarters.set(starters, shapes);
  return shapes;
}

function tokensOf(text: string, format: Format): string[] {
  const dialect = dialectOf(languageOf(format));
  const pattern = new RegExp(`(${COMMENTS[dialect]})|(${QUOTED})|${WORD_OR_SIGN}`, "gu");
  const tokens: string[] = [];
  for (const [token, comment, quoted] of text.matchAll(pattern)) {
    // Formatters add and drop semicolons and commas, and change the kind of quotes.
    if (comment !== undefined || token === ";" || token === ",") continue;
    if (quoted !== undefined) tokens.push(`"${quoted.slice(1, -1)}"`);
    else tokens.push(/^[\p{L}_$]/u.test(token) && !KEYWORDS[dialect].has(token) ? "_" : token);
  }
  return tokens;
}

/** The comments with which a file opens, or a notebook's first cells. */
export function headerOf({ files, entry }: GradedCode): string {
  const format = formatOf(files, entry);
  if (format === "notebook") {
    const cells = cellsOf(decodeText(files.read(entry)) ?? "").slice(0, 3);
    return cells
      .map(({ text }) => text)
      .join("\n")
      .slice(0, MAX_HEADER_LENGTH);
  }
  const opening = new RegExp(`^(?:\\s*(?:${COMMENTS[dialectOf(format)]}))*`);
  return opening.exec((readData(files, entry) ?? "").slice(0, MAX_HEADER_LENGTH))?.[0] ?? "";
}

function cellsOf(notebook: string): { isCode: boolean; text: string }[] {
  try {
    const cells: { cell_type: unknown; source: unknown }[] = JSON.parse(notebook).cells;
    return cells.map((cell) => ({ isCode: cell.cell_type === "code", text: [cell.source].flat().join("") }));
  } catch {
    return [];
  }
}
