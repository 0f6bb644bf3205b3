// What a name stands for: a function, a class, an assignment or an import, in any of the submission's files.

import posix from "path-browserify";
import { remembered } from "../model/remembered.ts";
import { CODE_EXTENSION } from "./language.ts";
import { assignmentOf, bindingsIn, bindingsOf, scopeOf } from "./scopes.ts";
import { ancestorsOf, child, contains, enclosing, is, type Node, walk } from "./syntax.ts";

/** Of more values for one name, only the last are followed, or the work would grow with their square. */
export const MOST_NAMESAKES = 30;

/** Methods, fields, `{ name: ... }` and `thing.name = ...`, by their names. */
export const membersOf: (roots: Node[]) => Map<string | undefined, Node[]> = remembered((roots: Node[]) => {
  const members = new Map<string | undefined, Node[]>();
  for (const node of walk(roots)) {
    const member = memberAt(node);
    const name = node.name ?? String(child(node, "index")?.value);
    const namesakes = members.get(name) ?? [];
    if (member === undefined) continue;
    namesakes.push(member);
    members.set(name, namesakes);
  }
  return members;
});

function memberAt(node: Node): Node | undefined {
  const isExport = is(node, "index") && child(node, "object")?.name === "exports";
  const isField = isExport || is(node, "attribute") || (is(node, "name") && is(node.parent?.parent, "class"));
  if (isField) return node.role === "target" ? node.parent : undefined;
  const isEntry = is(node, "entry") && node.role !== "argument" && assignmentOf(node) === undefined;
  return isEntry || node.form === "method" ? node : undefined;
}

/** The name under which a file is imported. */
export function moduleNameOf(path: string): string {
  return posix.basename(path.replace(CODE_EXTENSION, "").replace(/\/(index|__init__)$/, ""));
}

/** The roots of the student's file that an import names. A library has none. */
export function filesOf({ module = "", file }: Pick<Node, "module" | "file">): Node[] {
  const stem = moduleNameOf(module).replace(/^.*\./, "");
  return file.roots.filter((root) => moduleNameOf(root.file.place.file) === stem);
}

/** An `export default`, or an assignment to `module.exports`. */
function isWholeExport(node: Node | undefined): boolean {
  return is(node, "assign") ? child(node, "target")?.name === "exports" : node?.form === "default";
}

/** What a file offers under a name. `roots` start with that file's. */
export function definitionsNamed(roots: Node[], name: string): Node[] {
  const [root] = roots;
  if (root === undefined) return [];
  const isExported = (it: Node): boolean =>
    it.file.place.file === root.file.place.file &&
    (is(it.parent, "export") ||
      isWholeExport(it.parent?.parent) ||
      child(child(it, "target"), "object")?.name === "exports");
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
  if (is(assignment, "assign") && is(binding.parent, "entry")) return binding.parent ?? binding;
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
export function definitionsAt(use: Node): Node[] {
  if (use.module !== undefined) {
    if (typeof use.value === "string" && use.value !== "default")
      return definitionsNamed(filesOf(use), use.value);
    const whole = filesOf(use).flatMap((root) => root.children.filter(isWholeExport));
    return whole.filter((it) => !is(child(it, "value"), "dict"));
  }
  const bindings = bindingsOf(use).slice(-MOST_NAMESAKES);
  if (bindings.length === 0) return takenWhole(use, use.name ?? "");
  if (!is(scopeOf(bindings[0] ?? use), "module")) return bindings.map(definitionAt);
  // In `f = cached(f)`, the second f is the one from before.
  const own = enclosing(use, "function") ? -1 : bindings.findIndex((it) => contains(definitionAt(it), use));
  return inForce(own < 0 ? bindings : bindings.slice(0, own)).map(definitionAt);
}

/** The import that an expression stands for. */
export function importAt(node: Node | undefined): Node | undefined {
  if (node === undefined || is(node, "import")) return node;
  const given = is(node, "name") ? definitionsAt(node) : [];
  const values = given.map((it) => (is(child(it, "target"), "name") ? child(it, "value") : it));
  return values.find((it) => it?.module !== undefined);
}
