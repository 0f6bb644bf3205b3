// Which variables a piece of code binds, and which it mentions and so may change.
import type { Node } from "@babel/types";
import { bare, childrenOf, isFunction, namesInPattern, type Tree } from "./syntax.ts";

/**
 * Gives the arguments that tell the recorder of the variables that `binders` bind and `users` mention,
 * each after a comma: readers by name, and how many of those are bound. Without variables it gives "".
 */
export function variablesIn(tree: Tree): (binders: Node[], users: Node[]) => string {
  const known = new Set(["this"]);
  for (const node of tree.nodes) {
    const binders = isFunction(node) ? node.params : [node];
    if (node.type !== "Identifier") for (const name of binders.flatMap(boundBy)) known.add(name);
  }
  return (binders, users) => {
    const bound = new Set(binders.flatMap(boundBy));
    const names = new Set([...bound, ...users.flatMap(mentionedIn).filter((name) => known.has(name))]);
    const readers = [...names].map((name) => `${JSON.stringify(name)}:()=>${name}`);
    return readers.length === 0 ? "" : `,{${readers.join(",")}},${bound.size}`;
  };
}

/** Functions are left out, since their values say nothing. */
function boundBy(node: Node): string[] {
  switch (node.type) {
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id, init }) =>
        init && isFunction(bare(init)) ? [] : namesInPattern(id),
      );
    case "ExpressionStatement":
      return node.expression.type === "Identifier" ? [] : boundBy(node.expression);
    case "SequenceExpression":
      return node.expressions.flatMap(boundBy);
    case "AssignmentExpression":
      return namesInPattern(node.left);
    case "UpdateExpression":
      return namesInPattern(node.argument);
    case "TSParameterProperty":
      return namesInPattern(node.parameter);
    default:
      return namesInPattern(node).filter((name) => name !== "this");
  }
}

function mentionedIn(outer: Node): string[] {
  const node = bare(outer);
  if (node.type === "Identifier") return [node.name];
  if (node.type === "ThisExpression") return ["this"];
  if (isFunction(node) || /^(TS|Class)/.test(node.type)) return [];
  if (node.type === "MemberExpression" && !node.computed) return mentionedIn(node.object);
  if (node.type === "ObjectProperty" && !node.computed) return mentionedIn(node.value);
  return childrenOf(node).flatMap(mentionedIn);
}
