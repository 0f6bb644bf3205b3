// Code that runs, but cannot be what was meant, and that has the same tree in every language.
import { askAt, outcomeOf } from "../../languages/hint-rule.ts";
import { definitionsAt } from "../../source/definitions.ts";
import {
  calleeOf,
  finalReturn,
  isEmptyCollection,
  isMainGuard,
  isName,
  mayReturnNothing,
  measuredAt,
  mentions,
  methodOf,
  numberAt,
  receiverOf,
  statementsOf,
} from "../../source/patterns.ts";
import { bindingsOf } from "../../source/scopes.ts";
import {
  child,
  childrenAs,
  contains,
  enclosing,
  is,
  isSame,
  type Node,
  operatorRange,
  textOf,
  walk,
  walkOwn,
} from "../../source/syntax.ts";
import type { Rule } from "./rule.ts";

/** Calls that change nothing, so that their result is their only use. */
const PURE =
  /^(int|str|float|sorted|abs|round|floor|Number|String|parseInt|strip|lower|upper|replace|copy|trim|concat|slice|to(Upper|Lower)Case)$/;

/** Of a longer loop, the rest is not looked at. */
const MOST_STATEMENTS = 100;

const isOr = ({ operator }: Node): boolean => operator === "or" || operator === "||";
const isConstant = (node: Node | undefined): boolean => is(node, "literal") || numberAt(node) !== undefined;

/** What a condition of two comparisons of one value always is, if it cannot be both. */
function constantOf(node: Node): boolean | undefined {
  const [a, b] = node.children;
  const [low, high] = [child(a, "right"), child(b, "right")];
  if (!is(node, "logical") || !isSame(child(a, "left"), child(b, "left")) || !isConstant(low))
    return undefined;
  const signs = `${a?.operator} ${b?.operator}`;
  const differ = isConstant(high) && !isSame(low, high);
  if (isOr(node)) return (differ && /^!==? !==?$/.test(signs)) || undefined;
  const top = measuredAt(high) ? Number.POSITIVE_INFINITY : (numberAt(high) ?? Number.NaN);
  const areApart = /^<=? >=?$/.test(signs) && (numberAt(low) ?? Number.NaN) < top;
  return areApart || (differ && /^===? ===?$/.test(signs)) ? false : undefined;
}

/** The variable and the list of a loop that counts a list's positions from 0. */
function countingOf(loop: Node): [string | undefined, Node | undefined] {
  const range = child(loop, "iterable");
  if (calleeOf(range) === "range") return [child(loop, "target")?.name, measuredAt(range?.children.at(-1))];
  const test = loop.form === "for" ? child(loop, "test") : undefined;
  return [child(test, "left")?.name, measuredAt(child(test, "right"))];
}

function isGrowth(node: Node, name: string | undefined): boolean {
  if (/^(append|push)$/.test(methodOf(node))) return isName(receiverOf(node), name);
  const isAssigned = is(node, "assign") && isName(child(node, "target"), name);
  return isAssigned && (node.operator !== "=" || mentions(child(node, "value"), name));
}

export const COMMON_SLIPS: Rule[] = [
  {
    id: "never-started",
    title: "The program's main function never runs",
    find: (node, { origin, failure, nodes }) => {
      if (origin.of !== "file" || !failure.message.includes("output is empty")) return false;
      const guarded = isMainGuard(node) ? child(child(node, "test"), "right")?.value : undefined;
      if (typeof guarded === "string" && guarded !== "__main__")
        return 'Is this meant to be "__main__", with two underscores on each side?';
      const isIdle = is(node, "function") && node.name === "main" && !nodes.some((it) => isName(it, "main"));
      return isIdle && "Defining main does not run it. Where is it called?";
    },
  },
  {
    id: "or-constant",
    title: "or joins a comparison and a bare value",
    find: (node) => {
      const [left, right] = node.children;
      const isTest = (isOr(node) ? /^[=!]==?$/ : /^!==?$/).test(left?.operator ?? "");
      const isBare =
        isConstant(child(left, "right")) && isConstant(right) && typeof right?.value !== "boolean";
      const hint = `Is there a whole comparison on each side of ${node.operator}? A bare value there is not compared with anything.`;
      return is(node, "logical") && isTest && isBare && hint;
    },
  },
  {
    id: "constant-condition",
    title: "A condition is always true, or never",
    find: (node) =>
      constantOf(node) !== undefined &&
      `Can this condition ever be ${!constantOf(node)}, whatever ${textOf(child(node.children[0], "left"))} is? Is "${node.operator}" the right word between its halves?`,
  },
  {
    id: "swapped-assignment",
    title: "=+ where += is meant",
    find: (node) => {
      const at =
        node.operator === "=" && !is(node.parent, "declaration") ? operatorRange(node)?.start : undefined;
      const typed = at === undefined ? "" : node.file.text.slice(at, at + 3);
      const isSwapped = /^=[-+] /.test(typed) || (/^=\+[^+]/.test(typed) && enclosing(node, "loop"));
      return (
        isSwapped && `Is =${typed[1]} meant to be ${typed[1]}=? As it stands, it throws the old value away.`
      );
    },
  },
  {
    id: "result-unused",
    title: "Works out a value and does not keep it",
    find: (node) => {
      // A conversion in a try is there for the error that it may raise.
      if (!is(node.parent, "expression") || !enclosing(node, "function") || enclosing(node, "try"))
        return false;
      if (/^===?$/.test(node.operator ?? ""))
        return `Is ${node.operator} meant to be =? This line only compares, and changes nothing.`;
      const callee = child(node, "callee");
      const isPure = PURE.test(calleeOf(node)) && callee && definitionsAt(callee).length === 0;
      const hint = "This line works out a value, but changes nothing. Where should the result be kept?";
      return (isPure || (is(node, "binary") && /^[-+*/%]+$/.test(node.operator ?? ""))) && hint;
    },
  },
  {
    id: "return-in-loop",
    title: "Returns in the first turn of a loop",
    find: (node) => {
      const last = is(node, "loop") ? finalReturn(child(node, "body")) : undefined;
      const isSure = is(last, "return") && !walkOwn(node).some((it) => is(it, "break", "continue"));
      return (
        isSure && askAt(last, "This return is inside the loop. How many turns does the loop get to make?")
      );
    },
  },
  {
    id: "reset-in-loop",
    title: "Starts a count or a list afresh in every turn",
    find: (node) => {
      const [loop, name, value] = [
        enclosing(node, "loop"),
        child(node, "target")?.name,
        child(node, "value"),
      ];
      const isStart =
        isEmptyCollection(value) || (is(value, "literal") && /^[01]?$/.test(String(value?.value)));
      if (node.operator !== "=" || !isStart || !statementsOf(loop).slice(0, MOST_STATEMENTS).includes(node))
        return false;
      // It may be built anew on purpose: by an inner loop, or to be used later in the same turn.
      const later = walk(loop).filter((it) => it.start >= node.end);
      const growths = later.filter((it) => isGrowth(it, name) && enclosing(it, "loop", "function") === loop);
      const isUsed = later.some((it) => isName(it, name) && !growths.some((growth) => contains(growth, it)));
      const hint = `This line runs in every turn of the loop, and throws away what ${name} held. Should it come before the loop?`;
      return growths.length > 0 && !isUsed && hint;
    },
  },
  {
    id: "position-for-item",
    title: "Uses a position where its item is meant",
    find: (node) => {
      const [name, list] = is(node, "loop") ? countingOf(node) : [];
      const body = is(list, "name") ? walk(child(node, "body")) : [];
      const uses = body.filter((it) => isName(it, name));
      const isRead =
        mentions(body[0], list?.name) || uses.some((it) => enclosing(it, "index") || methodOf(it.parent));
      const hint = `${name} counts the positions in ${list?.name}: 0, 1, 2, ... The loop never looks at the items there. Should it?`;
      return !isRead && askAt(uses.at(-1), hint);
    },
  },
  {
    id: "item-for-position",
    title: "Uses an item where its position is meant",
    find: (node, { failure }) => {
      const [list, loop] = [child(node, "object"), enclosing(node, "loop")];
      const [name, isOver] = [
        child(loop, "target")?.name,
        loop?.form === "each" && isSame(child(loop, "iterable"), list),
      ];
      // A loop over a dict gives its keys, so only a list that the call was given is sure to be one.
      const isList = list && /\(\[/.test(failure.call ?? "") && is(bindingsOf(list)[0]?.parent, "parameter");
      const hint = `${name} holds each item of ${list?.name}, and not its position. Should it stand in the square brackets?`;
      return (
        isOver &&
        isList &&
        [child(node, "index"), child(child(node, "index"), "left")].some((it) => isName(it, name)) &&
        hint
      );
    },
  },
  {
    id: "one-list-for-all",
    title: "Many keys or places share one list",
    find: (node, { nodes }) => {
      const value = child(node, "value");
      const isFilled = /^(fromkeys|fill)$/.test(methodOf(node)) && isEmptyCollection(node.children.at(-1));
      const isRepeated =
        node.operator === "*" &&
        is(node.children[0], "list") &&
        is(node.children[0]?.children[0], "list", "binary") &&
        walk(node.children[0]).filter((it) => is(it, "list")).length > 1;
      const starts =
        value && is(value, "name") && is(child(node, "target"), "index") ? bindingsOf(value) : [];
      const loop = enclosing(node, "loop");
      const isMadeOnce =
        starts.length === 1 &&
        isEmptyCollection(child(starts[0]?.parent, "value")) &&
        loop &&
        !enclosing(starts[0], "loop");
      const changesItem = (it: Node): boolean =>
        is(
          /^(append|push)$/.test(methodOf(it)) ? receiverOf(it) : child(child(it, "target"), "object"),
          "index",
        );
      const hint =
        "This puts the very same list in every place, so what is added to one shows in all. Where could each get a new list?";
      return (isFilled || isRepeated || isMadeOnce) && nodes.some(changesItem) && hint;
    },
  },
  {
    id: "helper-returns-nothing",
    title: "Uses the result of a function that returns none",
    find: (node, context) => {
      const isUsed =
        is(node, "name") &&
        node.role === "callee" &&
        !is(node.parent?.parent, "expression", "return", "function");
      if (!isUsed || !/\b(None|NoneType|undefined|NaN)\b/.test(outcomeOf(context))) return false;
      const helper = definitionsAt(node)
        .map((it) => child(it, "value") ?? it)
        .find((it) => is(it, "function"));
      const isPlain = !walkOwn(helper).some((it) => is(it, "try", "switch", "with") || it.form === "while");
      const hint = `The result of ${node.name} is used on line ${node.line}. Does every way through ${node.name} end in a return with a value?`;
      return helper && isPlain && mayReturnNothing(helper) && askAt(helper, hint);
    },
  },
  {
    id: "slash-for-backslash",
    title: "/n where a newline is meant",
    find: (node, { failure }) =>
      String(node.value).includes("/n") &&
      failure.actual?.includes("/n") &&
      !failure.expected?.includes("/n") &&
      "Is /n meant to be a newline? That is written with a backslash: \\n.",
  },
  {
    id: "parameter-never-used",
    title: "A parameter is never used",
    isVague: true,
    find: (node, { origin, problem }) => {
      if (
        !is(node, "function") ||
        node.form === "method" ||
        node.role === "argument" ||
        problem ||
        !origin.call
      )
        return false;
      const names = childrenAs(node, "parameter").flatMap((it) => child(it, "target")?.name ?? []);
      const idle = names.find(
        (it) => !it.startsWith("_") && ![it, "arguments"].some((name) => mentions(child(node, "body"), name)),
      );
      return idle && `The function never uses its parameter ${idle}. Where should that make a difference?`;
    },
  },
];
