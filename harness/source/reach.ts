// The code that a function uses: its helpers, and theirs.
import {
  definitionsAt,
  definitionsNamed,
  filesOf,
  importAt,
  MOST_NAMESAKES,
  membersOf,
} from "./definitions.ts";
import { assignmentOf } from "./scopes.ts";
import { child, contains, enclosing, is, isSame, type Node, walk } from "./syntax.ts";

/** A place at which one definition uses another. */
export interface Use {
  at: Node;
  definition: Node;
  /** False where it rests on a guess at a value's type, as in `thing.method()`. */
  isSure: boolean;
}

/** Each definition that is reached, with what it uses. */
export type Reach = Map<Node, Use[]>;

/** Methods that run without being named. */
const IMPLICIT = /^(__\w+__|constructor|toString|valueOf|next|)$/;
const OWN_OBJECT = /^(self|cls|this)$/;

/** Code that runs only if it is used by its name. */
function isNamedCode(node: Node): boolean {
  if (is(node, "function", "class")) return node.binds !== undefined || is(node.parent, "class");
  const isHolder = is(node, "entry") ? is(node.parent, "class") : is(child(node, "target"), "name");
  return is(node, "assign", "entry") && isHolder && is(child(node, "value"), "function");
}

/** The nodes of a definition, without the functions and methods inside it that have names of their own. */
function bodyOf(definition: Node): Node[] {
  return walk(definition, (it) => !isNamedCode(it) || is(definition, "export"));
}

/** What `thing.name` may stand for. A member of a class or an object counts only if `isAtHand` says so. */
function membersAt(at: Node, object: Node | undefined, isAtHand: (owner: Node) => boolean): Use[] {
  const { name = "" } = at;
  const module = importAt(object);
  const inner = typeof module?.value === "string" ? filesOf({ ...module, module: module.value }) : [];
  const offered = module === undefined ? [] : definitionsNamed([...inner, ...filesOf(module)], name);
  if (offered.length > 0) return offered.map((definition) => ({ at, definition, isSure: true }));
  const holders = object !== undefined && is(object, "name") ? definitionsAt(object) : [];
  return (membersOf(at.file.roots).get(name) ?? []).slice(-MOST_NAMESAKES).flatMap((definition) => {
    const [target, owner = definition] = [child(definition, "target"), definition.parent];
    if (is(target, "attribute", "index")) {
      const holder = child(target, "object");
      const isAlike = isSame(holder, object) || (holder?.name === "exports" && object?.name === "exports");
      return isAlike ? { at, definition, isSure: true } : [];
    }
    const isSure = OWN_OBJECT.test(object?.name ?? "")
      ? is(object, "name") && contains(owner, at)
      : holders.some((it) => it === owner || it === owner.parent);
    return isSure || contains(owner, at) || isAtHand(owner) ? { at, definition, isSure } : [];
  });
}

/** All that a node may stand for, variables too. */
export function usesAt(at: Node, isAtHand: (owner: Node) => boolean): Use[] {
  const all = (definitions: Node[], isSure = true): Use[] =>
    definitions.map((definition) => ({ at, definition, isSure }));
  if (is(at, "attribute")) return membersAt(at, child(at, "object"), isAtHand);
  if (is(at, "class"))
    return all(
      at.children.filter((it) => isNamedCode(it) && IMPLICIT.test(it.name ?? "")),
      false,
    );
  if (is(at, "entry")) {
    // As in `const { helper } = require("./helpers")`.
    const assignment = assignmentOf(at);
    const whole = child(assignment, "value");
    if (assignment === undefined || !is(assignment, "assign")) return [];
    return [...membersAt(at, whole, isAtHand), ...all(importAt(whole) ? [] : [assignment])];
  }
  const isUse = is(at, "name") ? assignmentOf(at) === undefined : at.module !== undefined;
  return isUse ? all(definitionsAt(at)) : [];
}

/** A variable of a function is a part of that function, unless it holds a function itself. */
function isDefinition(node: Node): boolean {
  if (is(node, "name")) return false;
  return !is(node, "assign", "entry") || is(child(node, "value"), "function") || !enclosing(node, "function");
}

/** These definitions, and all that they use. */
export function reach(starts: Node[]): Reach {
  const reached: Reach = new Map(starts.map((it) => [it, []]));
  const [seen, queue] = [new Set<Node>(), new Set(starts)];
  // A class that is reached late may have a method that was named early, by the definitions that wait for it.
  const waiting = new Map<Node, Set<Node>>();
  for (const definition of queue) {
    queue.delete(definition);
    const body = bodyOf(definition);
    for (const node of body) {
      seen.add(node);
      for (const waiter of waiting.get(node) ?? []) queue.add(waiter);
      waiting.delete(node);
    }
    const isAtHand = (owner: Node): boolean => {
      if (!seen.has(owner)) waiting.set(owner, (waiting.get(owner) ?? new Set()).add(definition));
      return seen.has(owner);
    };
    const uses = body.flatMap((it) => usesAt(it, isAtHand)).filter((it) => isDefinition(it.definition));
    reached.set(definition, uses);
    for (const { definition: next } of uses) {
      if (!reached.has(next)) queue.add(next);
      reached.set(next, reached.get(next) ?? []);
    }
  }
  return reached;
}

/** Every node of the definitions that are reached, in the order of the text. */
export function nodesOf(reached: Reach): Node[] {
  const nodes = new Set([...reached.keys()].flatMap(bodyOf));
  return walk([...nodes][0]?.file.roots).filter((it) => nodes.has(it));
}
