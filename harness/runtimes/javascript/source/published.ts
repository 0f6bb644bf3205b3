// A module that exports in its last line never gets there if its simulation is cut short.
import type { Node } from "@babel/types";
import { ancestorsOf, bare, nameOf, type Tree } from "./syntax.ts";

/** For each of `names` that an assignment or an exported object will export, code that gives its value. */
export function publishedValues(tree: Tree, names: Set<string>): [name: string, code: string][] {
  const exporting = new Set(tree.nodes.filter(isExporting).map((node) => statementOf(tree, node)));
  // In `const api = { G }; module.exports = api`, the first statement exports too.
  const mentioned = new Set(
    tree.nodes.flatMap((node) =>
      node.type === "Identifier" && exporting.has(statementOf(tree, node)) ? [node.name] : [],
    ),
  );
  const isExported = (node: Node): boolean =>
    exporting.has(statementOf(tree, node)) ||
    ancestorsOf(tree, node).some(
      (it) => it.type === "VariableDeclarator" && mentioned.has(nameOf(it.id) ?? ""),
    );

  return tree.nodes.flatMap((node): [string, string][] => {
    const [key, value] = keyAndValueOf(node);
    const name = key && nameOf(key);
    if (name === undefined || value === undefined || !names.has(name) || !isExported(node)) return [];
    const code = plainCodeOf(tree, bare(value));
    return code === undefined ? [] : [[name, code]];
  });
}

function isExporting(node: Node): boolean {
  if (node.type === "Identifier") return node.name === "exports";
  return node.type === "ExportDefaultDeclaration" || node.type === "TSExportAssignment";
}

function statementOf(tree: Tree, node: Node): Node {
  const parent = tree.parents.get(node);
  return parent === undefined || parent.type === "Program" ? node : statementOf(tree, parent);
}

function keyAndValueOf(node: Node): [key?: Node, value?: Node] {
  if (node.type === "ObjectProperty") return [node.key, node.value];
  return node.type === "AssignmentExpression" ? [node.left, node.right] : [];
}

/** An expression on one line, if it is so simple that it needs no compiling. */
function plainCodeOf(tree: Tree, value: Node): string | undefined {
  const [start, end] = [value.start ?? 0, value.end ?? 0];
  const isInside = (it: { start?: number | null }): boolean =>
    (it.start ?? 0) >= start && (it.start ?? 0) < end;
  const isSimple = (node: Node): boolean =>
    /^(Identifier|(Object|Array|Member|Call|New)Expression|ObjectProperty|SpreadElement)$/.test(node.type);
  if (!tree.nodes.filter(isInside).every(isSimple) || tree.comments.some(isInside)) return undefined;
  return tree.text.slice(start, end).replaceAll("\n", " ");
}
