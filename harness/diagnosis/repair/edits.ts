// Kinds of edit that mend a beginner's code, but would make poor mutants of a reference.

import type { Dialect } from "../../model/language.ts";
import { assignmentOf, bindingsIn, bindingsOf, namesAt, scopeOf } from "../../source/scopes.ts";
import { child, childrenAs, enclosing, is, type Node, textOf, walk } from "../../source/syntax.ts";
import { type Editor, operand, WORDS } from "../edits.ts";
import { isField } from "../trace/fields.ts";

const IDIOMS = {
  python: {
    length: (it: string) => `len(${it})`,
    empty: (it: string) => `len(${it}) == 0`,
    or: "or",
    append: "append",
    conversions: ["list(_)", "int(_)", "str(_)", "abs(_)", "_[::-1]", "_[:]"],
  },
  script: {
    length: (it: string) => `${it}.length`,
    empty: (it: string) => `${it}.length === 0`,
    or: "||",
    append: "push",
    conversions: ["[..._]", "Number(_)", "String(_)", "Math.abs(_)", "Math.floor(_)", "_.reverse()"],
  },
} satisfies Record<Dialect, unknown>;

function parametersAt(node: Node): string[] {
  const names = childrenAs(enclosing(node, "function"), "parameter").map((it) => child(it, "target")?.name);
  return names.flatMap((it) => (it === undefined || it === "self" ? [] : it));
}

/** The variables of the function that a node is in, or else those of its file. */
function variablesAt(node: Node): string[] {
  const isInFunction = enclosing(node, "function") !== undefined;
  return namesAt(node).filter((name) => {
    const scope = scopeOf({ ...node, name });
    return is(scope, "module") !== isInFunction && bindingsIn(scope, name).some((it) => is(it, "name"));
  });
}

/** A name that nothing gives a value, such as a misspelt one or `list` for `lst`, and a variable for a fixed number. */
const variables: Editor = (node) => {
  const isUnbound = is(node, "name") && bindingsOf(node).length === 0 && assignmentOf(node) === undefined;
  if (isUnbound && node.role !== "callee") return variablesAt(node);
  return is(node, "literal") && typeof node.value === "number" && node.value > 1 ? parametersAt(node) : [];
};

/** Another field of the same object. */
const fields: Editor = (node) => {
  if (!isField(node)) return [];
  return walk(enclosing(node, "class"))
    .filter((it) => isField(it) && it.name !== node.name)
    .map(textOf);
};

/** `x` and `[x]`, and the argument of a call in the place of that call. */
const wrappers: Editor = (node) => {
  const { parent, role } = node;
  const isAdded = /^\+=?$/.test(parent?.operator ?? "") && role !== "target" && role !== "left";
  const [only, ...more] = childrenAs(node, is(node, "call") ? "argument" : "item");
  const isUnwrapped = is(node, "call", "list") && only && more.length === 0 && !is(parent, "expression");
  return [
    ...(isAdded && !is(node, "literal", "list", "template")
      ? [`[${textOf(node)}]`, `(${textOf(node)},)`]
      : []),
    ...(isUnwrapped ? [operand(only)] : []),
    ...(is(node, "index") && role !== "target" ? [textOf(child(node, "object"))] : []),
  ];
};

/** Square brackets for round ones, and a method that is never called. */
const brackets: Editor = (node) => {
  const [object, inner, ...more] = node.children.map(textOf);
  const isVariable = is(node.children[0], "name") && variablesAt(node).includes(object ?? "");
  if (is(node, "call") && isVariable && inner && more.length === 0) return [`${object}[${inner}]`];
  if (is(node, "index") && !isVariable && !is(node.children[0], "index")) return [`${object}(${inner})`];
  return is(node, "attribute") && node.role === "value" ? [`${textOf(node)}()`] : [];
};

/** What a variable starts with. */
const starts: Editor = (node, dialect) => {
  const target =
    is(node.parent, "assign") && node.role === "value" ? child(node.parent, "target") : undefined;
  const isFirst = target !== undefined && bindingsOf(target)[0] === target && !is(node, "function");
  const isConstant = is(node, "literal") && typeof node.value !== "number";
  const constants = isFirst && !enclosing(node, "loop") ? ["[]", "0", '""', WORDS[dialect].false] : [];
  return isConstant && node.value !== null ? constants.slice(0, 2) : constants;
};

/** A result that is lost or kept by mistake, and an assignment that is none or goes the wrong way. */
const assignments: Editor = (node, dialect) => {
  if (node.role !== "statement") return [];
  const [target, value] = [child(node, "target"), child(node, "value")];
  const range = (text: string): { start: number; end: number; text: string } => ({
    start: node.start,
    end: value?.end ?? node.end,
    text,
  });
  if (
    is(node, "expression") &&
    is(value, "compare", "binary") &&
    is(value?.children[0], "name", "index", "attribute")
  ) {
    const [left, right] = value?.children.map(textOf) ?? [];
    return [`${left} = ${right}`, `${left} = ${textOf(value)}`].map(range);
  }
  if (is(node, "expression") && is(value, "call")) {
    const holder = child(child(value, "callee"), "object") ?? child(value, "argument");
    const kept = is(holder, "name") ? [`${textOf(holder)} = ${textOf(value)}`] : [];
    return [...kept, ...(enclosing(node, "function") ? [`return ${textOf(value)}`] : [])].map(range);
  }
  if (!is(node, "assign") || value === undefined) return [];
  const [left, right] = [textOf(target), textOf(value)];
  return [
    ...(is(child(value, "callee"), "attribute") ? [right] : []),
    ...(node.operator === "=" && is(value, "name", "index", "attribute") ? [`${right} = ${left}`] : []),
    ...(node.operator === "=" && bindingsOf(target ?? node)[0] !== target ? [`${left} += ${right}`] : []),
    ...(node.operator === "+=" ? [`${left}.${IDIOMS[dialect].append}(${right})`] : []),
    ...(is(target, "name") && is(value, "name") ? variablesAt(node).map((it) => `${it} = ${right}`) : []),
  ].map(range);
};

/** A test for nothing, which misses one kind of nothing. */
const emptiness: Editor = (node, dialect) => {
  const isEmpty = (it: Node): boolean =>
    (is(it, "list") && it.children.length === 0) || (is(it, "literal") && !it.value);
  const isTest = node.role === "test" || is(node.parent, "logical");
  const isOfNothing = node.children.some(isEmpty) && /^(===?|is|or|and|\|\|)$/.test(node.operator ?? "");
  return isTest && isOfNothing ? parametersAt(node).map(IDIOMS[dialect].empty) : [];
};

/** Two operands or arguments in each other's place. */
const swaps: Editor = (node) => {
  const isOrdered =
    is(node, "logical") || /^([-/%+]|\/\/|\*\*)$/.test(is(node, "binary") ? (node.operator ?? "") : "");
  const [first, second, ...more] = isOrdered ? node.children : childrenAs(node, "argument");
  if (first === undefined || second === undefined || more.length > 0) return [];
  const between = node.file.text.slice(first.end, second.start);
  return [{ start: first.start, end: second.end, text: textOf(second) + between + textOf(first) }];
};

/** An argument too many, or the place that `pop` lacks. */
const argumentLists: Editor = (node) => {
  const all = is(node, "call") ? childrenAs(node, "argument") : undefined;
  const [before, last] = all?.slice(-2) ?? [];
  if (before && last) return [{ start: before.end, end: last.end, text: "" }];
  if (all === undefined || child(node, "callee")?.name !== "pop") return [];
  return [`${textOf(child(node, "callee"))}(${before ? "" : 0})`];
};

/** Whole records compared in the place of one field, and the other direction of a sort. */
const orders: Editor = (node, dialect) => {
  if (dialect === "python" && is(node, "call") && /^sort(ed)?$/.test(child(node, "callee")?.name ?? ""))
    return [textOf(node).replace(/(\(?)\)$/, (_, open) => `${open || ", "}reverse=True)`)];
  const [left, right] = node.children.map(textOf);
  const isOrder = is(node, "compare") && /^[<>]=?$/.test(node.operator ?? "");
  return isOrder && node.children.every((it) => is(it, "name"))
    ? [0, 1].map((at) => `${left}[${at}] ${node.operator} ${right}[${at}]`)
    : [];
};

/** Another result altogether. */
const results: Editor = (node, dialect) => {
  if (!is(node, "return")) return [];
  const value = child(node, "value");
  const isConstant = value === undefined || is(value, "literal");
  const values = [
    ...(isConstant ? ["0", "[]", ...variablesAt(node)] : []),
    ...parametersAt(node).map(IDIOMS[dialect].length),
  ];
  const end = dialect === "script" ? ";" : "";
  return [
    ...values.map((it) => `return ${it}${end}`),
    ...(enclosing(node, "loop") ? [`break${end}`, `continue${end}`] : []),
  ];
};

const conversions: Editor = (node, dialect) => {
  const isResult =
    node.role === "value" && is(node.parent, "return") && !is(node, "literal", "compare", "logical");
  const isRead = is(node, "call") && /^(input|question|prompt)$/.test(child(node, "callee")?.name ?? "");
  const isCopied =
    node.role === "value" && is(node.parent, "assign") && parametersAt(node).includes(textOf(node));
  const isDivided = dialect === "script" && node.operator === "/";
  return isResult || isRead || isCopied || isDivided
    ? IDIOMS[dialect].conversions.map((it) => it.replace("_", () => operand(node)))
    : [];
};

/** A test that reads an item of what may be empty. */
const guards: Editor = (node, dialect) => {
  const { empty, or } = IDIOMS[dialect];
  const read = new Set(
    walk(node).flatMap((it) => (it.role === "object" || it.role === "argument" ? textOf(it) : [])),
  );
  const isTest = node.role === "test" && is(node.parent, "if");
  return isTest
    ? parametersAt(node).flatMap((it) => (read.has(it) ? `${empty(it)} ${or} ${textOf(node)}` : []))
    : [];
};

export const MORE_EDITORS: Editor[] = [
  variables,
  fields,
  wrappers,
  brackets,
  assignments,
  emptiness,
  starts,
  orders,
  swaps,
  argumentLists,
];

/** These can often make up for a mistake that lies on another line. */
export const LAST_EDITORS: Editor[] = [results, conversions, guards];
