// Python that runs, but cannot be what was meant.
import { importAt } from "../../source/definitions.ts";
import { calleeOf, isKept, isName, isText, methodOf } from "../../source/patterns.ts";
import { bindingsOf } from "../../source/scopes.ts";
import { child, enclosing, is, textOf, walk } from "../../source/syntax.ts";
import { askAt, type HintRule, outcomeOf } from "../hint-rule.ts";

const IN_PLACE = /^(append|extend|insert|remove|sort|reverse|shuffle)$/;
const NEEDS_CALL =
  /^(is(digit|decimal|numeric|alpha|ascii|upper|lower)|copy|lower|upper|strip|split|\w*Graph)$/;

export const SLIPS: HintRule[] = [
  {
    id: "method-not-called",
    title: "A function or method is named but not called",
    find: (node) => {
      const { name = "", parent } = node;
      const isPassedOn = /^(callee|argument|base)$/.test(node.role ?? "") || is(parent, "entry");
      const isField = node.role === "target" || /^(self|str)$/.test(child(node, "object")?.name ?? "");
      const isMethod = is(node, "attribute") && NEEDS_CALL.test(name) && !isPassedOn && !isField;
      const isBare =
        /^(print|list|dict|set)$/.test(name) && is(node, "name") && bindingsOf(node).length === 0;
      const isIdle = isBare && (is(parent, "expression") || (isKept(node) && name !== "print"));
      return (isMethod || isIdle) && `Is ${name} called? Without ( ) it is only the function itself.`;
    },
  },
  {
    id: "idle-loop-variable",
    title: "Changes a loop's variable in place of the list",
    find: (node) => {
      if (!is(node, "loop") || calleeOf(child(node, "iterable")) === "range") return false;
      const [name, body] = [walk(child(node, "target")).at(-1)?.name, walk(child(node, "body"))];
      const last = body.findLast((it) => isName(it, name));
      const assignment = enclosing(last, "assign");
      const isLost =
        isName(child(assignment, "target"), name) &&
        enclosing(last, "loop") === node &&
        !is(child(assignment, "value"), "list");
      const hint = `This changes only the variable ${name}, which the next turn replaces. Where is the new value kept?`;
      return isLost && askAt(assignment, hint);
    },
  },
  {
    id: "result-of-in-place",
    title: "Keeps the None that a list method returns",
    find: (node, { nodes }) => {
      const method = methodOf(node);
      if (!IN_PLACE.test(method) || !isKept(node)) return false;
      const isOthers = method !== "shuffle" && importAt(child(child(node, "callee"), "object"));
      const isOwn = nodes.some((it) => it.form === "method" && it.name === method);
      const hint = `${method} changes the list itself and returns None. Is that result what you want to keep?`;
      return !isOthers && !isOwn && hint;
    },
  },
  {
    id: "missing-f",
    title: "A string with braces lacks its f",
    find: (node, context) => {
      const [field] = (is(node, "literal") && /\{[a-z_][^{}]*\}/.exec(String(node.value))) || [];
      const isShown = field !== undefined && outcomeOf(context).includes(field.slice(0, 2));
      const hint = "Is the f missing before this string? Without it, the braces are kept as they are.";
      return isShown && !is(node.parent, "expression", "attribute") && hint;
    },
  },
  {
    id: "missing-comma",
    title: "Two strings have no comma between them",
    find: (node, context) =>
      node.role === "item" &&
      isText(node) &&
      /^(["'])[^"']+\1\s*["']/.test(textOf(node)) &&
      outcomeOf(context).includes(String(node.value)) &&
      "Is a comma missing between two strings here? Python joins strings that stand side by side.",
  },
  {
    id: "plus-equals-text",
    title: "+= splits text into its letters",
    find: (node, { failure }) => {
      const added =
        node.operator === "+=" ? child(node, "value") : methodOf(node) === "extend" && node.children[1];
      const holder = child(node, "target") ?? child(child(node, "callee"), "object");
      const isList = holder && bindingsOf(holder).some((it) => is(child(it.parent, "value"), "list"));
      const isSplit = added && !is(added, "list") && /^\[.*(".", ){2}"."/.test(failure.actual ?? "");
      const hint =
        "This adds each letter of a string to the list by itself. Which method adds one whole item?";
      return isList && isSplit && hint;
    },
  },
  {
    id: "cached-function",
    title: "A function's results are cached",
    alsoExplains: "shared-result",
    find: (node, { failure, problem }) => {
      const [decorator, name] = [calleeOf(node) || node.name, node.parent?.name];
      if (node.role !== "decorator" || !/^(lru_)?cache$/.test(decorator ?? "")) return false;
      if (problem?.detail.includes("unhashable type"))
        return `@${decorator} cannot remember an argument that may change, such as a list. Does ${name} need it?`;
      const isRepeated =
        failure.kind === "shared-result" ||
        (failure.kind === "missing-move" && /random|choice|rand|shuffle/.test(textOf(node.parent)));
      const hint = `With @${decorator}, equal arguments get the very same result back. Should each call of ${name} make a new one?`;
      return isRepeated && hint;
    },
  },
  {
    id: "seeded-each-call",
    title: "Seeds chance anew in every call",
    find: (node, { failure }) =>
      failure.kind === "missing-move" &&
      calleeOf(node) === "seed" &&
      is(child(node, "argument"), "literal") &&
      enclosing(node, "function") &&
      "After the same seed, the same choices follow. Should every call set it again?",
  },
];
