// The code that a function uses: its helpers, and theirs, in any of the submission's files.
import posix from "path-browserify";
import { remembered } from "../model/remembered.ts";
import { assignmentOf, bindingsIn, bindingsOf, scopeOf } from "./scopes.ts";
import { ancestorsOf, child, contains, enclosing, is, isSame, type Node, walk } from "./syntax.ts";

/** Methods that run without being named. */
const IMPLICIT = /^(__\w+__|constructor|toString|valueOf|)$/;

/** Methods, fields, `{ name: ... }` and `thing.name = ...`, by their names. */
const membersOf = remembered((roots: Node[]) => {
  const members = new Map<string | undefined, Node[]>();
  for (const node of walk(roots)) {
    const isField = is(node, "attribute") || (is(node, "name") && is(node.parent?.parent, "class"));
    const isEntry = is(node, "entry") && node.role !== "argument" && assignmentOf(node) === undefined;
    const member =
      isField && node.role === "target" ? node.parent : (isEntry || node.form === "method") && node;
    if (member)
      members
        .set(node.name, members.get(node.name) ?? [])
        .get(node.name)
        ?.push(member);
  }
  return members;
});

/** The roots of the student's file that an import names. */
export function filesOf({ module = "", file }: Node): Node[] {
  const stemOf = (path: string): string =>
    posix.basename(path.replace(/\.([cm]?[jt]s|py|ipynb)$/, "").replace(/\/(index|__init__)$/, ""));
  const stem = stemOf(module).replace(/^.*\./, "");
  return file.roots.filter((root) => stemOf(root.file.place.file) === stem);
}

/** What a file offers under a name: a function, a class, an assignment or an entry. */
export function definitionsNamed(roots: Node[], name: string): Node[] {
  const [root] = roots;
  if (root === undefined) return [];
  const isExported = (it: Node): boolean =>
    roots.includes(enclosing(it, "function", "class", "module") ?? it) &&
    [it, ...ancestorsOf(it)].some(
      (above) =>
        (is(above, "export") && it.parent === above) ||
        walk(is(above, "assign") ? child(above, "target") : undefined).some(({ name }) => name === "exports"),
    );
  const exported = membersOf(root.file.roots).get(name)?.filter(isExported) ?? [];
  if (exported.length > 0) return exported;
  const own = inForce(bindingsIn(root, name));
  return own.length > 0 ? own.map(definitionAt) : takenWhole(root, name);
}

/** After `from helper import *`, or a notebook's `%run`, a name may be another file's. */
function takenWhole({ file }: Node, name: string): Node[] {
  const own = file.roots.filter((it) => it.file.place.file === file.place.file);
  const isOpen = file.place.cell !== undefined || bindingsIn(own[0], "*").length > 0;
  const others = isOpen ? file.roots.filter((it) => !own.includes(it)) : [];
  return [...new Set(others.flatMap((it) => inForce(bindingsIn(it, name))))].map(definitionAt);
}

function definitionAt(binding: Node): Node {
  const assignment = is(binding, "name") ? assignmentOf(binding) : undefined;
  return assignment !== undefined && is(assignment, "assign", "function") ? assignment : binding;
}

/** Of the values that the top of a file gives to a name, a later one replaces those before, such as a draft. */
function inForce(bindings: Node[]): Node[] {
  const isSure = (it: Node): boolean =>
    ancestorsOf(it).every(
      (above) => is(above, "module", "export", "declaration", "import") || above.operator === "=",
    );
  return bindings.slice(Math.max(bindings.findLastIndex(isSure), 0));
}

/** What a name or an import stands for, one step on. Nothing, for what the student did not write. */
export function definitionsOf(use: Node): Node[] {
  if (is(use, "imported"))
    return typeof use.value === "string" ? definitionsNamed(filesOf(use), use.value) : [];
  const bindings = bindingsOf(use);
  if (bindings.length === 0) return takenWhole(use, use.name ?? "");
  if (!is(scopeOf(use), "module")) return bindings.map(definitionAt);
  // In `f = cached(f)`, the second f is the one from before.
  const own = bindings.findIndex((it) => !enclosing(use, "function") && contains(definitionAt(it), use));
  return inForce(own > 0 ? bindings.slice(0, own) : bindings).map(definitionAt);
}

/** The import of a whole module that an expression stands for. */
export function moduleOf(node: Node | undefined): Node | undefined {
  if (node === undefined || is(node, "import")) return node;
  const given = is(node, "name") ? definitionsOf(node) : [];
  const values = given.map((it) =>
    is(it, "assign") && is(child(it, "target"), "name") ? child(it, "value") : it,
  );
  return values.find((it) => it?.module !== undefined);
}

/** What `thing.name` may stand for. A member of a class or an object counts only if `isAtHand` says so. */
export function membersAt(use: Node, isAtHand: (owner: Node) => boolean): Node[] {
  const [object, name = ""] = [child(use, "object"), use.name];
  const module = moduleOf(object);
  if (module !== undefined) {
    const inner = typeof module.value === "string" ? filesOf({ ...module, module: module.value }) : [];
    const found = definitionsNamed([...filesOf(module), ...inner], name);
    if (found.length > 0) return found;
  }
  return (membersOf(use.file.roots).get(name) ?? []).filter((member) => {
    const target = child(member, "target");
    if (is(target, "attribute")) return isSame(child(target, "object"), object);
    return member.parent !== undefined && (contains(member.parent, use) || isAtHand(member.parent));
  });
}

/** The nodes of a definition, without the methods of a class that run only when they are named. */
export function bodyOf(definition: Node): Node[] {
  return walk(definition, (it) => it.form !== "method" || IMPLICIT.test(it.name ?? ""));
}

/** What each of these definitions uses, and so on. The keys are all the definitions that are reached. */
export function reach(starts: Node[]): Map<Node, Set<Node>> {
  const uses = new Map(starts.map((it) => [it, new Set<Node>()]));
  const seen = new Set<Node>();
  const usedAt = (node: Node): Node[] => {
    if (is(node, "attribute")) return membersAt(node, (owner) => seen.has(owner));
    if (is(node, "entry") && assignmentOf(node) !== undefined) {
      // As in `const { helper } = require("./helpers")`.
      const module = moduleOf(child(assignmentOf(node), "value"));
      return module === undefined ? [] : definitionsNamed(filesOf(module), node.name ?? "");
    }
    return is(node, "imported") || (is(node, "name") && !assignmentOf(node)) ? definitionsOf(node) : [];
  };
  // A class that is reached late may have a method that was named early.
  for (let size = -1; size !== seen.size; ) {
    size = seen.size;
    for (const [definition, used] of uses) {
      const body = bodyOf(definition);
      const own = new Set(body);
      for (const node of body) seen.add(node);
      for (const next of new Set(body.flatMap(usedAt))) {
        // Its own variables, and those of a function around it, are no definitions apart from that function.
        const isApart = next === definition || (!own.has(next) && !is(next, "name"));
        if (isApart) used.add(next);
        if (isApart && !uses.has(next)) uses.set(next, new Set());
      }
    }
  }
  return uses;
}
