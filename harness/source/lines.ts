// Code as lines, for what has no syntax tree, and for patterns of text.
import type { Dialect } from "../model/language.ts";
import { remembered } from "../model/remembered.ts";
import type { Location } from "../model/report.ts";
import { withoutProse } from "./prose.ts";
import { is, type Node, operatorRange, placeOf, type SourceFile, walk } from "./syntax.ts";

export interface Line {
  location: Location;
  /** As it was typed. */
  text: string;
  /** In the usual spacing, with comments and the insides of strings blank. */
  code: string;
  /** The nodes that start on it. */
  nodes: Node[];
}

/** Nobody types a longer line, and patterns can be slow on one. */
const LONGEST_LINE = 200;
const KEYWORD = "if|elif|while|for|switch|catch|return|and|or|not|in|of|is|else|yield|await|async|function";

const RESPACINGS: [RegExp, string][] = [
  [/=>/g, " => "],
  [/\s+/g, " "],
  [/(?<=[([.!]) | (?=[)\],;]|:$|\.[a-z_])/gi, ""],
  [/(?<=[,;])(?=[^ )\]])|(?<=\))(?=\{)/g, " "],
  [new RegExp(`(?<=[\\w)\\]])(?<!\\b(?:${KEYWORD}|const|let|var|case)) (?=[([])`, "g"), ""],
  [new RegExp(`(?<=(?<![\\w.])(?:${KEYWORD}))(?=[([])`, "g"), " "],
];

/** The lines of a file or cell. Only with its `root` is it known which signs are operators, to be spaced. */
export function linesIn(key: string, text: string, dialect: Dialect, root?: Node): Line[] {
  const nodes = walk(root);
  const letters = withoutProse(text, dialect).split("");
  for (const node of nodes) {
    const range = node.children.length > 1 && !is(node, "unary") ? operatorRange(node) : undefined;
    if (range === undefined) continue;
    letters[range.start] = ` ${letters[range.start]}`;
    letters[range.end - 1] += " ";
  }
  const codes = letters.join("").split("\n");
  const lines = text.split("\n").map((typed, index): Line => {
    const code = codes[index]?.trim().slice(0, LONGEST_LINE) ?? "";
    const spaced = RESPACINGS.reduce((it, [from, to]) => it.replace(from, to), code).trimEnd();
    return {
      location: { ...placeOf(key), line: index + 1 },
      text: typed.slice(0, LONGEST_LINE),
      code: spaced && /^\s{0,200}/.exec(typed)?.[0] + spaced,
      nodes: [],
    };
  });
  for (const node of nodes.slice(1)) lines[node.line - 1]?.nodes.push(node);
  return lines;
}

export function indentOf({ code }: Line): number {
  return code.length - code.trimStart().length;
}

const lineEndsOf = remembered(({ text }: SourceFile) =>
  Array.from(`${text}\n`.matchAll(/\n/g), (it) => it.index),
);

/** The first and the last line of a node. */
export function linesAround({ file, start, end }: Node): [number, number] {
  const lineOf = (offset: number): number => lineEndsOf(file).findIndex((it) => it >= offset) + 1;
  return [lineOf(start), lineOf(end)];
}
