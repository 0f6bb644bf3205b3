// Which variable a name means.
import { remembered } from "../model/remembered.ts";
import { ancestorsOf, child, enclosing, is, type Node, walk, walkOwn } from "./syntax.ts";

/** The nodes that give each of a scope's names a value, in order. A notebook's cells share one. */
type Scope = Map<string, Node[]>;

/** The assignment, loop or parameter in which a name is given a value, alone or in a pattern. */
export function assignmentOf(name: Node): Node | undefined {
  const { parent, role } = name;
  if (role === "target") return parent;
  return parent && role !== "key" && is(parent, "list", "dict", "entry", "spread")
    ? assignmentOf(parent)
    : undefined;
}

function isBlockScope(node: Node): boolean {
  const isClause = node.role === "clause";
  return !isClause && is(node, "block", "loop", "catch", "switch", "comprehension");
}

/** The nodes whose names can be seen from here, the nearest first, and the file last. */
function scopesAround(node: Node): Node[] {
  const found: Node[] = [];
  let [inner, isInFunction] = [node, false];
  for (const above of ancestorsOf(node)) {
    // A method does not see the names of its class.
    const isSeen = is(above, "function") || (is(above, "class") && !isInFunction);
    if (isBlockScope(above) || is(above, "module") || (isSeen && inner.role !== "decorator"))
      found.push(above);
    isInFunction ||= is(above, "function") && inner.role !== "decorator";
    inner = above;
  }
  return found;
}

/** The `global` and `nonlocal` names of a function. */
const borrowedIn = remembered((scope: Node) => {
  const statements = is(scope, "function") ? walkOwn(scope).filter((it) => is(it, "global")) : [];
  return new Map(statements.flatMap(({ children, form }) => children.map(({ name }) => [name, form])));
});

const scopesOf = remembered((roots: Node[]): Map<Node, Scope> => {
  const scopes = new Map<Node, Scope>();
  const tops = new Map<string, Scope>();
  for (const root of roots) {
    const top: Scope = tops.get(root.file.place.file) ?? new Map();
    tops.set(root.file.place.file, top);
    scopes.set(root, top);
  }
  const givers = walk(roots).filter((it) => it.binds !== undefined || (is(it, "name") && assignmentOf(it)));
  const listFor = (node: Node, home: Node | undefined): Node[] => {
    if (home === undefined) return [];
    const scope: Scope = scopes.get(home) ?? new Map();
    const list = scope.get(node.name ?? "") ?? [];
    scopes.set(home, scope.set(node.name ?? "", list));
    return list;
  };
  // All names are declared first, since a function may assign to one that is declared below it.
  for (const node of givers.filter((it) => it.binds !== undefined)) {
    const home = scopesAround(node).find((it) => node.binds === "block" || !isBlockScope(it));
    if (home !== undefined && !borrowedIn(home).has(node.name)) listFor(node, home);
  }
  for (const node of givers) listFor(node, homeOf(node, scopes)).push(node);
  return scopes;
});

function homeOf(node: Node, scopes: Map<Node, Scope>): Node | undefined {
  const around = scopesAround(node);
  const isSettledBy = (it: Node): boolean =>
    borrowedIn(it).get(node.name) === "global" || scopes.get(it)?.has(node.name ?? "") === true;
  const home = around.find(isSettledBy);
  return home === undefined || borrowedIn(home).has(node.name) ? around.at(-1) : home;
}

/** The block, function, class or module whose variable a name is. That of a built-in is its module. */
export function scopeOf(name: Node): Node | undefined {
  return homeOf(name, scopesOf(name.file.roots));
}

/** Every node that gives a value to the variable that a name means, in order. A built-in has none. */
export function bindingsOf(name: Node): Node[] {
  // In `def f(sum=sum)`, the second sum is the one from outside.
  const isDefault = name.role === "value" && is(name.parent, "parameter");
  if (isDefault && child(name.parent, "target")?.name === name.name)
    return bindingsOf({ ...name, role: "base", parent: enclosing(name, "function")?.parent });
  return bindingsIn(scopeOf(name), name.name ?? "");
}

export function bindingsIn(scope: Node | undefined, name: string): Node[] {
  return (scope && scopesOf(scope.file.roots).get(scope)?.get(name)) ?? [];
}

/** The student's own names that can be used at a node, the nearest first. */
export function namesAt(node: Node): string[] {
  const scopes = scopesOf(node.file.roots);
  return [...new Set(scopesAround(node).flatMap((it) => [...(scopes.get(it)?.keys() ?? [])]))];
}
