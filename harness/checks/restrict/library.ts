// Which function or method of the language, or of a library, a piece of code means, under whatever name.
import { definitionsAt, filesOf, moduleNameOf } from "../../source/definitions.ts";
import { isMainGuard } from "../../source/patterns.ts";
import { usesAt } from "../../source/reach.ts";
import { assignmentOf, bindingsIn } from "../../source/scopes.ts";
import { ancestorsOf, child, childrenAs, contains, enclosing, is, type Node } from "../../source/syntax.ts";

/** Such as `sum` or `math.sqrt`. */
interface Meaning {
  path: string;
  /** The library that it was imported from. */
  module?: string;
}

const MOST_ALIASES = 100;
const GLOBAL = /^(node:|(builtins|__builtins__|globalThis|global|window)\.)/;

/** The name that is picked from an object: `thing.name`, `thing["name"]` or `getattr(thing, "name")`. */
function memberAt(node: Node): { object?: Node; name: string } | undefined {
  if (is(node, "attribute")) return { object: child(node, "object"), name: node.name ?? "" };
  const isGetter = child(node, "callee")?.name === "getattr";
  const [object, key] = isGetter ? childrenAs(node, "argument") : node.children;
  const isPicked = isGetter || (is(node, "index") && node.role === "callee");
  return isPicked && typeof key?.value === "string" ? { object, name: key.value } : undefined;
}

/** Code behind a main guard does not run, so its variables hide no function that is called outside it. */
function isOutOfSight(definition: Node, use: Node): boolean {
  const guard = ancestorsOf(definition).find(isMainGuard);
  return (
    use.role === "callee" && guard !== undefined && !contains(guard, use) && is(definition, "assign", "name")
  );
}

function meaningsOf(node: Node | undefined, met = new Set<Node>()): Meaning[] {
  if (node === undefined || met.has(node) || met.size > MOST_ALIASES) return [];
  met.add(node);
  const within = (owner: Node | undefined, name: string): Meaning[] =>
    meaningsOf(owner, met).map((it) => ({ ...it, path: `${it.path}.${name}` }));
  const member = memberAt(node);
  if (member !== undefined) return within(member.object, member.name);
  if (node.module !== undefined && filesOf(node).length === 0)
    return [{ path: [node.module, node.value ?? []].flat().join("."), module: node.module }];
  if (node.module === undefined && (!is(node, "name") || assignmentOf(node) || is(node.parent, "global")))
    return [];
  const definitions = definitionsAt(node).filter((it) => !isOutOfSight(it, node));
  if (definitions.length === 0) return is(node, "name") ? [{ path: node.name ?? "" }] : [];
  return definitions.flatMap((it) => {
    if (is(it, "entry")) return within(child(assignmentOf(it), "value"), it.name ?? "");
    const alias = is(child(it, "target"), "name") ? child(it, "value") : it;
    return is(alias, "name") && alias === it ? [] : meaningsOf(alias, met);
  });
}

/** A type that a value is only tested against, as in `isinstance(x, list)` or `type(x) == list`. */
function isTypeTested(node: Node): boolean {
  if (!is(node, "name") || node.role === "callee") return false;
  const calls = (it: Node | undefined, name: string): boolean => child(it, "callee")?.name === name;
  const call = enclosing(node, "call");
  if (calls(call, "isinstance")) return contains(childrenAs(call, "argument")[1], node);
  const { operator = "", children = [] } = node.parent ?? {};
  return /^(==|!=|is|is not)$/.test(operator) && children.some((it) => calls(it, "type"));
}

/** Whether a node is a use of `name`: a function or module such as `sum` or `math.sqrt`, or a method such as `.sort`. */
export function means(node: Node, name: string, isAtHand: (owner: Node) => boolean): boolean {
  if (isTypeTested(node)) return false;
  const member = memberAt(node);
  const isMethod = `.${member?.name}` === name || (member?.name === name && node.role === "callee");
  if (isMethod && node.role !== "target" && usesAt(node, isAtHand).length === 0) return true;
  // `String.fromCharCode` is no use of the function String.
  const isHolder =
    is(node, "name") &&
    node.role === "object" &&
    !/^(call|apply|bind|__call__)$/.test(node.parent?.name ?? "");
  return meaningsOf(node).some(({ path: whole, module }) => {
    const path = whole.replace(GLOBAL, "");
    if (module !== undefined || name === "Math")
      return `.${path}`.endsWith(`.${name}`) || path.startsWith(`${name}.`);
    // After `from math import *`, sqrt is math's.
    const isOpened = starImports(node).some((it) => `${it.module}.${path}` === name);
    return !isHolder && (isOpened || `.${path}`.endsWith(`.${name}`));
  });
}

function starImports({ file }: Node): Node[] {
  const root = file.roots.find((it) => it.file === file);
  return bindingsIn(root, "*").filter((it) => filesOf(it).length === 0);
}

/** Whether a node uses what was imported from a library, other than the `allowed` modules. */
export function isImported(node: Node, builtIns: string[], allowed: string[]): boolean {
  const isLibrary = (module = ""): boolean =>
    ![module.replace(GLOBAL, ""), moduleNameOf(module)].some((it) => allowed.includes(it));
  return meaningsOf(node).some(({ path, module }) => {
    if (module !== undefined) return isLibrary(module);
    const isBuiltIn = builtIns.includes(path) || /(Error|Exception|Iteration|__)$|\./.test(path);
    const opened = starImports(node);
    return (
      path === "__import__" || (!isBuiltIn && opened.length > 0 && opened.every((it) => isLibrary(it.module)))
    );
  });
}

/** Whether a node runs a fixed text as code, in which anything may hide. */
export function runsText(node: Node): boolean {
  const isRunner = ["eval", "exec", "Function"].some(
    (it) => meaningsOf(child(node, "callee"))[0]?.path === it,
  );
  return isRunner && childrenAs(node, "argument").some((it) => is(it, "literal"));
}
