// Small edits of code. Made to a reference they are its mutants, and one that makes a student's code pass is a repair.
import type { Subject } from "../execution/open.ts";
import type { Dialect } from "../model/language.ts";
import type { Files } from "../model/source.ts";
import { decodeText } from "../source/decode.ts";
import { assignmentOf, bindingsIn, bindingsOf, namesAt, scopeOf } from "../source/scopes.ts";
import { child, childrenAs, enclosing, is, type Node, operatorRange, textOf } from "../source/syntax.ts";

/** Replaces a range of the text that `node` is in. */
export interface Edit {
  node: Node;
  start: number;
  end: number;
  text: string;
}

/** Each operator may become any other of its group. */
const OPERATORS: Record<Dialect, string[][]> = {
  python: [
    ["<", "<=", ">", ">=", "==", "!="],
    ["in", "not in"],
    ["is", "is not"],
    ["and", "or"],
    ["+", "-", "*"],
    ["*", "/", "//", "%"],
    ["*", "**"],
    ["+=", "-=", "*=", "="],
  ],
  script: [
    ["<", "<=", ">", ">=", "===", "!=="],
    ["==", "!="],
    ["&&", "||"],
    ["+", "-", "*"],
    ["*", "/", "%"],
    ["*", "**"],
    ["+=", "-=", "*=", "="],
    ["++", "--"],
  ],
};

/** Functions and methods that are easily taken for one another. */
const TWINS: Record<Dialect, string[][]> = {
  python: [
    ["min", "max"],
    ["any", "all"],
    ["lower", "upper"],
    ["startswith", "endswith"],
    ["strip", "lstrip", "rstrip"],
    ["floor", "ceil"],
    ["append", "extend"],
  ],
  script: [
    ["min", "max"],
    ["some", "every"],
    ["toLowerCase", "toUpperCase"],
    ["startsWith", "endsWith"],
    ["floor", "ceil", "round"],
    ["push", "unshift"],
    ["pop", "shift"],
  ],
};

export const WORDS: Record<
  Dialect,
  Record<"not" | "nothing" | "true" | "false", string> & { print: RegExp }
> = {
  python: { not: "not ", nothing: "pass", true: "True", false: "False", print: /^print$/ },
  script: { not: "!", nothing: ";", true: "true", false: "false", print: /^console\.log$/ },
};

export type Editor = (node: Node, dialect: Dialect) => (string | Omit<Edit, "node">)[];

const othersIn = (groups: string[][], word = ""): string[] => [
  ...new Set(groups.flatMap((group) => (group.includes(word) ? group.filter((it) => it !== word) : []))),
];

/** The text of an expression, fit to stand beside an operator. */
export function operand(node: Node | undefined): string {
  return is(node, "name", "literal", "call", "index", "attribute", "list")
    ? textOf(node)
    : `(${textOf(node)})`;
}

const operators: Editor = (node, dialect) => {
  const range = node.operator === "=" ? undefined : operatorRange(node);
  return range ? othersIn(OPERATORS[dialect], node.operator).map((text) => ({ ...range, text })) : [];
};

const constants: Editor = (node, dialect) => {
  const { value } = node;
  if (!is(node, "literal") || is(node.parent, "expression")) return [];
  if (typeof value === "boolean") return [WORDS[dialect][value ? "false" : "true"]];
  if (typeof value === "number") return [value + 1, value - 1].map((it) => (it < 0 ? `(${it})` : `${it}`));
  return typeof value === "string" ? [value === "" ? '"x"' : '""'] : [];
};

/** An index, the end of a slice or a range, or a bound. */
const offByOne: Editor = (node) => {
  const callee = child(node.parent, "callee")?.name ?? "";
  const isPlace =
    ["index", "start", "end"].includes(node.role ?? "") && is(node.parent, "index", "slice")
      ? true
      : node.role === "argument" && /^(range|slice|substring)$/.test(callee);
  const isShifted = is(node, "binary") && child(node, "right")?.value === 1;
  return isPlace && !isShifted && is(node, "name", "call", "attribute", "binary")
    ? [`${textOf(node)} + 1`, `${textOf(node)} - 1`]
    : [];
};

const otherNames: Editor = (node, dialect) => {
  if (is(node, "attribute") && node.role === "callee")
    return othersIn(TWINS[dialect], node.name).map((it) => textOf(node).replace(/\w+$/, it));
  if (!is(node, "name") || assignmentOf(node) !== undefined) return [];
  if (node.role === "callee") return bindingsOf(node).length > 0 ? [] : othersIn(TWINS[dialect], node.name);
  const isLocal = (name: string): boolean => !is(scopeOf({ ...node, name }), "module");
  const isVariable = (name: string): boolean =>
    bindingsIn(scopeOf({ ...node, name }), name).some((it) => is(it, "name"));
  const isInFunction = enclosing(node, "function") !== undefined;
  const others = namesAt(node).filter(
    (it) => it !== node.name && isVariable(it) && isLocal(it) === isInFunction,
  );
  return bindingsOf(node).length > 0 ? others : [];
};

const tests: Editor = (node, dialect) => {
  const words = WORDS[dialect];
  if (node.role !== "test" || !is(node.parent, "if", "loop", "conditional")) return [];
  const negated = is(node, "compare", "unary") ? [] : [words.not + operand(node)];
  return is(node.parent, "loop") ? negated : [...negated, words.true, words.false];
};

/** One side of an operator, in the place of the whole. */
const parts: Editor = (node) => {
  if (is(node, "unary")) return [operand(child(node, "value"))];
  return is(node, "binary", "logical") ? node.children.map(operand) : [];
};

const statements: Editor = (node, dialect) => {
  if (node.role !== "statement") return [];
  if (is(node, "break", "continue"))
    return [node.kind === "break" ? "continue" : "break", WORDS[dialect].nothing];
  const value = child(node, "value");
  const isDocumentation = is(node, "expression") && is(value, "literal", "template");
  const deleted = is(node, "expression", "assign", "return", "throw") && !isDocumentation;
  const [printed, ...more] = WORDS[dialect].print.test(textOf(child(value, "callee")))
    ? childrenAs(value, "argument")
    : [];
  const isInFunction = enclosing(node, "function") !== undefined;
  return [
    ...(printed && more.length === 0 && isInFunction ? [`return ${textOf(printed)}`] : []),
    ...(deleted ? [WORDS[dialect].nothing] : []),
  ];
};

/** The last statement of a block moves out of it, or the statement after a block moves in. */
const moves: Editor = (node, dialect) => {
  const block = is(node, "if", "loop") && node.role === "statement" ? node.children.at(-1) : undefined;
  const last = is(block, "block") ? block?.children.at(-1) : undefined;
  if (last === undefined) return [];
  const siblings = childrenAs(node.parent, "statement");
  const next = siblings[siblings.indexOf(node) + 1];
  const { text } = node.file;
  const marginOf = ({ start }: Node): string => text.slice(text.lastIndexOf("\n", start - 1) + 1, start);
  const isAlone = (it: Node | undefined): it is Node => it !== undefined && marginOf(it).trim() === "";
  if (dialect === "python") {
    const indented = (it: Node, like: Node): Omit<Edit, "node"> => ({
      start: it.start - marginOf(it).length,
      end: it.end,
      text: marginOf(like) + textOf(it).replaceAll(`\n${marginOf(it)}`, `\n${marginOf(like)}`),
    });
    if (!isAlone(last) || !isAlone(node)) return [];
    return [
      ...(last === block?.children[0] ? [] : [indented(last, node)]),
      ...(isAlone(next) ? [indented(next, last)] : []),
    ];
  }
  if (text[node.end - 1] !== "}") return [];
  const out = { start: last.start, end: node.end, text: `} ${textOf(last)}` };
  return next ? [out, { start: node.end - 1, end: next.end, text: `; ${textOf(next)} }` }] : [out];
};

/** The likeliest slips first. */
export const EDITORS: Editor[] = [
  operators,
  constants,
  offByOne,
  tests,
  parts,
  moves,
  statements,
  otherNames,
];

/** Every small edit of these nodes. Not all of them give valid code. */
export function editsOf(nodes: Node[], dialect: Dialect, editors: Editor[] = EDITORS): Edit[] {
  const edits = editors.flatMap((editor) =>
    nodes.flatMap((node) =>
      editor(node, dialect).map(
        (it): Edit =>
          typeof it === "string" ? { node, start: node.start, end: node.end, text: it } : { node, ...it },
      ),
    ),
  );
  return [
    ...new Map(edits.map((it) => [`${it.node.file.key} ${it.start} ${it.end} ${it.text}`, it])).values(),
  ];
}

/** The same work, with the edit made. */
export function withEdit(subject: Subject, files: Files, { node, start, end, text }: Edit): Subject {
  const { file, cell } = node.file.place;
  let edited = node.file.text.slice(0, start) + text + node.file.text.slice(end);
  if (cell !== undefined) {
    const notebook = JSON.parse(decodeText(files.read(file)) ?? "");
    (notebook.cells ?? notebook.worksheets[0].cells)[cell - 1].source = edited;
    edited = JSON.stringify(notebook);
  }
  const overlay = new Map([...(subject.source.overlay ?? []), [file, new TextEncoder().encode(edited)]]);
  return { ...subject, source: { ...subject.source, overlay } };
}
