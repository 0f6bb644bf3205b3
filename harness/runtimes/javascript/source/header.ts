// A header is any comment before the first function or class. Only structure tells it from documentation.

import type { Node } from "@babel/types";
import { type Remark, touchesCode } from "./comments.ts";
import { isFunction, nameOf, specifierOf, type Tree } from "./syntax.ts";

/** The non-empty comments before the first function, class, or variable with a `scored` name. */
export function openingRemarks(tree: Tree, remarks: Remark[], scored: Set<string>): Remark[] {
  const isDefinition = (node: Node): boolean =>
    node.type === "VariableDeclarator"
      ? scored.has(nameOf(node.id) ?? "")
      : node.type === "ClassBody" || isFunction(node);
  const first = tree.nodes
    .filter(isDefinition)
    .reduce((earliest, node) => Math.min(earliest, node.start ?? 0), tree.text.length);
  return remarks.filter(({ end, lines }) => end <= first && lines.length > 0);
}

/** The lines of a comment above the first function that are a header, if it is made to be two things in one. */
export function headerWithin(tree: Tree, remark: Remark): string[] {
  const { isBlock, lines } = remark;
  if (!isBlock) return touchesCode(tree, remark) ? lines.slice(0, -1) : [];
  const describesFunction = lines.some((line) => /@(param|returns?)\b/.test(line));
  return describesFunction ? lines.filter((line) => /@author\b/.test(line)) : [];
}

/** Nothing but imports comes before it. */
export function isAtTheTop(tree: Tree, remark: Remark): boolean {
  const imports = tree.nodes.filter((node) => specifierOf(node) !== undefined);
  return tree.program.body.every(
    ({ start, end }) =>
      (start ?? 0) >= remark.end ||
      imports.some(
        (it) => (it.start ?? 0) >= (start ?? 0) && (it.end ?? 0) <= Math.min(end ?? 0, remark.start),
      ),
  );
}
