import type { Node } from "@babel/types";
import type { Definition, Outline } from "../../../model/observation.ts";
import { type Binding, bindingsOf } from "./bindings.ts";
import {
  headerBesideDocumentation,
  openingRemarks,
  type Remark,
  remarkAbove,
  remarkInside,
  remarksOf,
} from "./comments.ts";
import { ancestorsOf, bare, isFunction, isTopLevel, type Tree } from "./syntax.ts";

const STATEMENT_PARTS =
  /^(Export(Named|Default)Declaration|VariableDeclarat(ion|or)|(Assignment)Expression|ExpressionStatement)$/;

/**
 * What a file defines and documents. `scored` holds the names that must have documentation of their
 * own, apart from the header. Only the entry file has a header.
 */
export function outlineOf(tree: Tree, scored: Set<string>, isEntry: boolean): Omit<Outline, "texts"> {
  const remarks = remarksOf(tree);
  const opening = isEntry ? openingRemarks(tree, remarks) : [];
  let header = opening.flatMap((remark) => remark.lines);
  const definitions = bindingsOf(tree).map((binding): Definition => {
    const { name, node, value, aliasOf } = binding;
    const inside = value && remarkInside(remarks, value);
    let above = documentationAbove(tree, remarks, binding);
    let leansOnHeader = false;
    if (above !== undefined && above === opening.at(-1) && inside === undefined) {
      const rest = headerBesideDocumentation(tree, opening, name);
      leansOnHeader = rest === undefined;
      if (rest === undefined) above = undefined;
      else if (scored.has(name)) header = rest;
    }
    return {
      name,
      location: { file: tree.path, line: node.loc?.start.line ?? 1 },
      documentation:
        [above, inside].find((it) => it?.style === "proper")?.style ?? (above ?? inside)?.style ?? "none",
      leansOnHeader,
      isFunction: value !== undefined && isFunction(bare(value)),
      isTopLevel: isTopLevel(tree, node) && /^(FunctionDeclaration|VariableDeclarator)$/.test(node.type),
      aliasOf,
    };
  });
  return { header, definitions };
}

function documentationAbove(
  tree: Tree,
  remarks: Remark[],
  { name, node, aliasOf, value }: Binding,
): Remark | undefined {
  const found = startsOf(tree, node)
    .map((position) => remarkAbove(tree, remarks, position))
    .find(Boolean);
  // "// Exports" above `exports.f = f` is a heading. It does not describe f.
  const merelyPassesOn =
    aliasOf.includes(name) && !(value && /Function|Call|Assignment/.test(bare(value).type));
  return merelyPassesOn && found?.style !== "proper" ? undefined : found;
}

/** Where the node starts, and where each wrapper starts that exists only to declare or export it. */
function startsOf(tree: Tree, node: Node): number[] {
  const starts = [node.start ?? 0];
  let child = node;
  for (const parent of ancestorsOf(tree, node)) {
    const isLater = parent.type === "VariableDeclaration" && parent.declarations[0] !== child;
    if (!STATEMENT_PARTS.test(parent.type) || isLater || child.type === "ExportSpecifier") break;
    starts.push(parent.start ?? 0);
    child = parent;
  }
  return starts;
}
