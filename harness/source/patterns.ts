// Small questions about the shape of code.
import { child, childrenAs, is, type Node, walk, walkOwn } from "./syntax.ts";

export function isName(node: Node | undefined, name: string | undefined): boolean {
  return is(node, "name") && node?.name === name;
}

export function mentions(within: Node | Node[] | undefined, name: string | undefined): boolean {
  return walk(within).some((it) => isName(it, name));
}

/** The name of the function or method that a node calls, or "" if it is no call. */
export function calleeOf(node: Node | undefined): string {
  return child(node, "callee")?.name ?? "";
}

/** The name of the method that a node calls, or "". */
export function methodOf(node: Node | undefined): string {
  return is(child(node, "callee"), "attribute") ? calleeOf(node) : "";
}

/** What a method is called on. */
export function receiverOf(call: Node | undefined): Node | undefined {
  return child(child(call, "callee"), "object");
}

export function isText(node: Node | undefined): boolean {
  return typeof node?.value === "string" && is(node, "literal", "template");
}

/** The value of a literal number, with its sign. */
export function numberAt(node: Node | undefined): number | undefined {
  const value = (is(node, "unary") && node?.operator === "-" ? child(node, "value") : node)?.value;
  return typeof value === "number" ? (is(node, "unary") ? -value : value) : undefined;
}

export function isEmptyCollection(node: Node | undefined): boolean {
  return is(node, "list", "dict") && node?.children.length === 0;
}

/** The list in `len(list)` or `list.length`. */
export function measuredAt(node: Node | undefined): Node | undefined {
  if (calleeOf(node) === "len") return child(node, "argument");
  return is(node, "attribute") && node?.name === "length" ? child(node, "object") : undefined;
}

/** Whether a value is assigned or returned. */
export function isKept(node: Node): boolean {
  return node.role === "value" && is(node.parent, "assign", "return");
}

/** The statements of a loop's or a function's body. `let a = 1` counts as its assignment. */
export function statementsOf(node: Node | undefined): Node[] {
  const statements = childrenAs(child(node, "body"), "statement");
  return statements.flatMap((it) => (is(it, "declaration") ? it.children : it));
}

/** The last return of a block, if every way through the block ends in one, or in an error. */
export function finalReturn(node: Node | undefined): Node | undefined {
  if (is(node, "block")) return finalReturn(node?.children.at(-1));
  if (is(node, "if")) return finalReturn(child(node, "body")) && finalReturn(child(node, "else"));
  return is(node, "return", "throw") ? node : undefined;
}

/** Whether some way through a function ends without a value, as far as its branches alone show. */
export function mayReturnNothing(code: Node): boolean {
  const [body, nodes] = [child(code, "body"), walkOwn(code)];
  if (!is(body, "block") || nodes.some((it) => is(it, "yield"))) return false;
  return finalReturn(body) === undefined || nodes.some((it) => is(it, "return") && it.children.length === 0);
}

/** `if __name__ == "__main__"`, and its like in JavaScript. */
export function isMainGuard(node: Node): boolean {
  const isSign = ({ name, form, kind, children }: Node): boolean =>
    name === "__name__" ||
    form === "MetaProperty" ||
    (kind === "attribute" && `${children[0]?.name}.${name}` === "require.main");
  return is(node, "if") && walk(child(node, "test")).some(isSign);
}
