// What the text of a test file says about its tests.
import { clip } from "../../model/text.ts";
import { ancestorsOf, child, enclosing, is, type Node, textOf, walk } from "../../source/syntax.ts";
import type { TestRule } from "./rule.ts";

const LONGEST_CODE = 160;

export interface Reading {
  /** Whether a branch, a `catch` or an early way out may lead past this line. */
  isOptional(line: number): boolean;
  /** The test at this line, and the file's functions that it names. */
  codeOf(line: number): Node[];
  assertionAt(line: number): TestRule["code"][number] | undefined;
}

function lastLineOf(node: Node): number {
  return node.line + textOf(node).split("\n").length - 1;
}

/** `stem` is the name of the student's file. */
export function read(root: Node, stem: string): Reading {
  const nodes = walk(root);
  const functions = nodes.filter((it) => is(it, "function"));
  const optional = nodes.flatMap(optionalLines);
  const imports = nodes.filter((it) => is(it, "import") && new RegExp(`\\b${stem}\\b`).test(textOf(it)));
  const theirs = new Set(walk(imports).map(({ name }) => name));
  const bound = nodes.filter((it) => it.binds !== undefined && !theirs.has(it.name)).map(({ name }) => name);
  const ours = new Set([...bound, "self", "expect", "assert"]);
  const takesAll = imports.some((it) => /import \*$/.test(textOf(it)));
  /** Whether an expression calls the student's code, and needs none of the test's variables. */
  const isTypeable = (it: Node): boolean => {
    const parts = is(it, "call", "attribute", "index", "binary") ? walk(it) : [];
    const names = parts.filter((part) => is(part, "name")).map(({ name }) => name);
    const isTheirs = takesAll || names.some((name) => theirs.has(name));
    return isTheirs && parts.some((part) => is(part, "call")) && !names.some((name) => ours.has(name));
  };
  const statements = nodes
    .filter((it) => it.role === "statement" && !is(it, "function", "class"))
    .map((node) => ({ node, last: lastLineOf(node) }));
  const nameOf = (it: Node): string | undefined => it.name ?? child(it.parent, "target")?.name;

  return {
    isOptional: (line) => optional.some(([first, last]) => first <= line && line <= last),
    codeOf(line) {
      const own = functions.find((it) => it.line >= line || it.children.some((part) => part.line === line));
      const found = new Set(line > 0 && own ? [own] : functions);
      for (const it of found) {
        const names = new Set(walk(it).flatMap((part) => (is(part, "name", "attribute") ? part.name : [])));
        for (const other of functions) if (nameOf(other) && names.has(nameOf(other))) found.add(other);
      }
      return walk([...found]);
    },
    assertionAt(line) {
      const { node } = statements.findLast((it) => it.node.line <= line && line <= it.last) ?? {};
      if (node === undefined) return undefined;
      const calls = walk(node).filter(isTypeable);
      const outermost = calls.filter((it) => !ancestorsOf(it).some((above) => calls.includes(above)));
      return { text: inOneLine(node), call: outermost.length === 1 ? inOneLine(outermost[0]) : undefined };
    },
  };
}

function optionalLines(node: Node): [first: number, last: number][] {
  const from = (first: Node | undefined, last: Node | undefined): [number, number][] =>
    first && last ? [[first.line, lastLineOf(last)]] : [];
  if (is(node, "if", "switch") || (is(node, "try") && child(node, "catch"))) return from(node, node);
  // As in `isReady && expect(...)`.
  if (is(node, "conditional", "logical") && is(node.parent, "expression")) return from(node, node);
  if (is(node, "loop")) return from(child(node, "else"), node);
  if (is(node, "break", "continue")) return from(node, enclosing(node, "loop", "switch"));
  const isEarly =
    is(node, "return") && is(enclosing(node, "if", "try", "switch", "function"), "if", "try", "switch");
  return isEarly ? from(node, enclosing(node, "function")) : [];
}

function inOneLine(node: Node | undefined): string {
  const text = textOf(node)
    .replace(/([([{])\s*\n\s*/g, "$1")
    .replace(/,?\s*\n\s*([)\]}])/g, "$1");
  return clip(text.replace(/\s*\n\s*/g, " "), LONGEST_CODE);
}
