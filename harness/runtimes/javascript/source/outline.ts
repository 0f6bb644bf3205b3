import type { Node } from "@babel/types";
import type { Declaration, Outline } from "../../../model/observation.ts";
import { type Binding, bindingsOf } from "./bindings.ts";
import { type Remark, remarkAbove, remarkInside, remarksOf, touchesCode } from "./comments.ts";
import { headerWithin, isAtTheTop, openingRemarks } from "./header.ts";
import { ancestorsOf, bare, isFunction, isTopLevel, type Tree } from "./syntax.ts";

const MOST_TEXT = 400;
const STATEMENT_PARTS =
  /^(Export(Named|Default)Declaration|VariableDeclarat(ion|or)|(Assignment)Expression|ExpressionStatement)$/;

/**
 * What a file defines and documents. `scored` holds the names that must have documentation of their
 * own, apart from the header. Only the entry file has a header.
 */
export function outlineOf(tree: Tree, scored: Set<string>, isEntry: boolean): Omit<Outline, "texts"> {
  const remarks = remarksOf(tree);
  const opening = isEntry ? openingRemarks(tree, remarks, scored) : [];
  const last = opening.at(-1);
  let header = opening.flatMap((remark) => remark.lines);
  const definitions = bindingsOf(tree).map((binding): Declaration => {
    const { name, node, value, aliasOf } = binding;
    const isAFunction = value !== undefined && isFunction(bare(value));
    const inside = value && remarkInside(tree, remarks, value);
    let above = documentationAbove(tree, remarks, binding);
    let leansOnHeader = false;
    if (last !== undefined && above === last && (isAFunction || scored.has(name))) {
      const rest = [...opening.slice(0, -1).flatMap(({ lines }) => lines), ...headerWithin(tree, last)];
      const isNeeded = inside === undefined && (scored.has(name) || touchesCode(tree, last));
      // One comment cannot be both. It is the header where a header belongs, and documentation further down.
      if (rest.length === 0 && isAtTheTop(tree, last))
        [above, leansOnHeader] = [undefined, inside === undefined];
      else if (isNeeded && (scored.has(name) || rest.length === 0)) header = rest;
    }
    const documentation = [above, inside].find((it) => it?.style === "proper") ?? above ?? inside;
    return {
      name,
      location: { file: tree.path, line: node.loc?.start.line ?? 1 },
      documentation: documentation?.style ?? "none",
      text: documentation?.lines.join("\n").slice(0, MOST_TEXT),
      leansOnHeader,
      isFunction: isAFunction,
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
