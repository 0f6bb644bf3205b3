// JavaScript and TypeScript that runs, but cannot be what was meant.
import { membersOf } from "../../source/definitions.ts";
import {
  calleeOf,
  isKept,
  isName,
  isText,
  mentions,
  methodOf,
  numberAt,
  receiverOf,
} from "../../source/patterns.ts";
import { bindingsOf, scopeOf } from "../../source/scopes.ts";
import { child, enclosing, is, type Node, textOf, walk, walkOwn } from "../../source/syntax.ts";
import { askAt, type HintRule, nearest, outcomeOf } from "../hint-rule.ts";
import { SCRIPT_NAMES } from "./names.ts";

/** Real members that are a letter or two away from a common one. */
const LOOKALIKES =
  /^(find|file|form|sort|flat|next|text|rest|last|left|list|path|side|site|value|search|reverted|reduced|filtered|sliced|entry|fround|found|log\d+|of|to)$/;
const TESTING = /^(filter|every|some|find|findIndex)$/;

const isEquality = ({ operator = "" }: Node): boolean => /^[=!]==?$/.test(operator);

/** The method to which a function is given, or "". */
function takerOf(code: Node | undefined): string {
  return is(code, "function") && code?.role === "argument" ? methodOf(code.parent) : "";
}

/** Whether a value only serves as true or false. */
function isCondition({ role, parent }: Node): boolean {
  if (parent !== undefined && (is(parent, "logical") || parent.operator === "!")) return isCondition(parent);
  return role === "test" || is(parent, "return") || (role === "body" && TESTING.test(takerOf(parent)));
}

export const SLIPS: HintRule[] = [
  {
    id: "misspelt-property",
    title: "A property or method is misspelt",
    find: (node) => {
      const [name, { members }] = [node.name ?? "", SCRIPT_NAMES];
      if (!is(node, "attribute") || members.includes(name) || LOOKALIKES.test(name)) return false;
      const meant = nearest(
        name,
        members.filter((it) => it[0] === name[0]?.toLowerCase()),
      );
      const hint = `Is ${name} meant to be ${meant}? A property that does not exist is quietly undefined.`;
      return meant && !membersOf(node.file.roots).has(name) && !mentions(node.file.roots, name) && hint;
    },
  },
  {
    id: "assignment-in-condition",
    title: "= where a comparison is meant",
    alsoExplains: "changed-input",
    find: (node) => {
      const value = child(node, "value");
      const first = is(value, "logical") ? walk(value).find((it) => !is(it, "logical")) : value;
      const isPlain =
        is(first, "literal", "unary") || (is(first, "name", "attribute") && is(node.parent, "if"));
      const hint = "Is = meant to be ===? One sets a variable, and three compare.";
      return node.operator === "=" && isPlain && isCondition(node) && hint;
    },
  },
  {
    id: "text-times-number",
    title: "Multiplies a string",
    find: ({ operator, children }) =>
      operator === "*" &&
      children.some(isText) &&
      "What is a string times a number in JavaScript? It is NaN. Which method of a string repeats it?",
  },
  {
    id: "stateful-pattern",
    title: "A pattern with the g flag remembers its place",
    find: (node, { nodes }) => {
      if (!is(node, "assign") || !/^\/.*\/[a-z]*g[a-z]*$/.test(textOf(child(node, "value")))) return false;
      const name = child(node, "target")?.name;
      const tests = nodes.filter((it) => methodOf(it) === "test" && isName(receiverOf(it), name));
      const hint = `Does ${name} need its g flag? With it, each test starts where the last match ended, even in another string.`;
      return tests.length > (enclosing(node, "function") ? 1 : 0) && hint;
    },
  },
  {
    id: "chained-comparison",
    title: "Two comparisons are chained",
    find: (node) =>
      [node, child(node, "left")].every((it) => /^[<>]=?$/.test(it?.operator ?? "")) &&
      "JavaScript compares the first two, and then compares true or false with the third. Should these be two comparisons, joined by &&?",
  },
  {
    id: "compared-with-nan",
    title: "Compares with NaN",
    find: (node) =>
      isEquality(node) &&
      node.children.some(({ name }) => name === "NaN") &&
      "NaN is not equal to anything, not even to NaN. Which function tests for it?",
  },
  {
    id: "compares-arrays",
    title: "Compares arrays with ===",
    find: (node) =>
      isEquality(node) &&
      node.children.some(
        (it) =>
          is(it, "list") ||
          ([calleeOf(it), calleeOf(receiverOf(it))].includes("Array") && /^(Array|fill)$/.test(calleeOf(it))),
      ) &&
      "Are two arrays compared here? JavaScript only asks whether they are the very same array, and never looks at their items.",
  },
  {
    id: "index-as-text",
    title: "for...in gives positions as text",
    find: (node, { failure }) => {
      const [name, list] = [child(node, "target")?.name, child(node, "iterable")];
      if (node.form !== "keys" || list === undefined) return false;
      const isMisuse = ({ parent }: Node): boolean =>
        /^(\+=|[<>]=?)$/.test(parent?.operator ?? "") ||
        methodOf(parent) === "repeat" ||
        (/^(\+|[=!]==)$/.test(parent?.operator ?? "") &&
          parent?.children.some((it) => numberAt(it) !== undefined) === true);
      // The keys of an object are text by right.
      const isObject =
        !/\(.*\[/.test(failure.call ?? "([") ||
        bindingsOf(list).some((it) => is(child(it.parent, "value"), "dict"));
      const isMisused = !isObject && walk(child(node, "body")).some((it) => isName(it, name) && isMisuse(it));
      const hint = `With in, ${name} is each position in ${textOf(list)} as a string: "0", "1", ... Is that what the loop expects?`;
      return (is(list, "list") || (isMisused && !/^wrong-(graph|path)$/.test(failure.kind))) && hint;
    },
  },
  {
    id: "semicolon-after-head",
    title: "A semicolon ends an if or a loop at once",
    find: (node) => {
      if (textOf(child(node, "body")) !== ";") return false;
      const isCutOff =
        is(node, "if") ||
        is(
          node.parent?.children.find((it) => it.start >= node.end),
          "block",
        );
      return (
        isCutOff &&
        "Should there be a semicolon after the round bracket? With it, the code below always runs, once."
      );
    },
  },
  {
    id: "square-for-round",
    title: "A function is not called",
    find: (node) =>
      is(node, "attribute") &&
      /^(push|slice|concat|repeat|includes|log|random|floor|round|min|max|toUpperCase|toLowerCase|trim)$/.test(
        node.name ?? "",
      ) &&
      (!/^(min|max|log|round|floor|random|repeat)$/.test(node.name ?? "") ||
        /^(Math|console)$/.test(node.children[0]?.name ?? "")) &&
      (is(node.parent, "expression", "binary", "compare") ||
        (is(node.parent, "index") && node.role === "object") ||
        (isKept(node) && !is(node.children[0], "name"))) &&
      `Is ${node.name} called? That takes round brackets.`,
  },
  {
    id: "splice-for-slice",
    title: "splice where slice is meant",
    alsoExplains: "changed-input",
    find: (node) =>
      methodOf(node) === "splice" &&
      isKept(node) &&
      node.children.slice(1).every((it, index) => (index === 0 ? it.value === 0 : it.name === "length")) &&
      "Is splice meant to be slice? One takes items out of an array, and the other copies them.",
  },
  {
    id: "unfilled-array",
    title: "Maps over an array that has only gaps",
    find: (node) =>
      /^(map|forEach)$/.test(methodOf(node)) &&
      calleeOf(receiverOf(node)) === "Array" &&
      receiverOf(node)?.children.length === 2 &&
      "An array made like this has only gaps, which map and forEach pass over. What would fill it first?",
  },
  {
    id: "negative-index",
    title: "Counts from the end with a negative index",
    find: (node) =>
      node.role === "index" &&
      (numberAt(node) ?? 0) < 0 &&
      "Is this meant to count from the end? In JavaScript, square brackets with a negative number give undefined.",
  },
  {
    id: "in-for-includes",
    title: "in where includes is meant",
    find: (node) =>
      node.operator === "in" &&
      is(child(node, "right"), "list") &&
      "In JavaScript, in asks whether an array has this position. Which method asks whether it has this item?",
  },
  {
    id: "callback-without-return",
    title: "A callback in braces returns nothing",
    find: (node) =>
      (TESTING.test(takerOf(node)) || /^(map|reduce)$/.test(takerOf(node))) &&
      is(child(node, "body"), "block") &&
      !is(node.parent?.parent, "expression") &&
      !walkOwn(node).some((it) => is(it, "return")) &&
      `Does the function that you give to ${takerOf(node)} return anything? Inside braces, it needs the word return.`,
  },
  {
    id: "return-in-callback",
    title: "Returns from a forEach callback",
    find: (node) =>
      is(node, "return") &&
      node.children.some((it) => !is(it, "call")) &&
      takerOf(enclosing(node, "function")) === "forEach" &&
      "This return only leaves the function that forEach calls, and its value is thrown away. Which kind of loop lets you return from the outer function?",
  },
  {
    id: "declared-again",
    title: "A second variable hides the first",
    find: (node) => {
      const [name, block] = [
        node.name,
        node.binds === "block" && is(node, "name") ? scopeOf(node) : undefined,
      ];
      if (!is(block, "block") || block?.parent === undefined || is(block.parent, "function")) return false;
      const isIdle = walk(block).filter((it) => isName(it, name)).length === 1;
      // A loop's condition goes on seeing the outer one.
      const isTested = block.parent.form === "while" && mentions(child(block.parent, "test"), name);
      const hidesOne = bindingsOf({ ...node, parent: block.parent }).length > 0;
      const hint = `This declares a second ${name}, which is gone at the next }. Is the ${name} further up meant to change?`;
      return (isIdle || isTested) && hidesOne && hint;
    },
  },
  {
    id: "random-rounded-early",
    title: "Rounds a random number before scaling it",
    find: (node) =>
      /^(floor|ceil|trunc)$/.test(methodOf(node)) &&
      methodOf(child(node, "argument")) === "random" &&
      "Math.random() lies between 0 and 1. What is left of it when it is rounded before it is multiplied?",
  },
  {
    id: "text-then-arithmetic",
    title: "Calculates while joining text, without brackets",
    find: (node) => {
      const [left, sign = ""] = [child(node, "left"), node.operator];
      const isJoined = left?.operator === "+" && walk(left, (it) => it.parent?.operator === "+").some(isText);
      const isSum = /^[-+]$/.test(sign) && numberAt(child(node, "right")) !== undefined;
      const hint = `JavaScript works from left to right, so the text is joined before the ${sign} is worked out. Should the calculation be in brackets?`;
      return isJoined && isSum && !isText(child(left, "right")) && hint;
    },
  },
  {
    id: "sorts-as-text",
    title: "Sorts numbers as text",
    isVague: true,
    find: (node, { failure }) =>
      /^(sort|toSorted)$/.test(methodOf(node)) &&
      node.children.length === 1 &&
      /\(\[[^"]*\d\d/.test(failure.call ?? "") &&
      'Without a function that compares, sorting goes by text, where "10" comes before "2". Are these numbers?',
  },
  {
    id: "result-of-in-place",
    title: "Keeps what push or forEach returns",
    find: (node, { failure }) => {
      if (!isKept(node) || failure.kind === "wrong-output" || receiverOf(node)?.kind === "attribute")
        return false;
      if (methodOf(node) === "forEach")
        return "forEach always returns undefined. Which method gives back the results of its callback?";
      const hint =
        "push changes the array itself, and returns its new length. Is that number what you want to keep?";
      return methodOf(node) === "push" && !membersOf(node.file.roots).has("push") && hint;
    },
  },
  {
    id: "return-alone",
    title: "The value stands on the line after its return",
    find: (node) =>
      textOf(node) === "return" &&
      is(
        node.parent?.children.find((it) => it.start > node.start),
        "expression",
        "block",
      ) &&
      askAt(node, "A return that ends its line returns undefined. Should the value start on the same line?"),
  },
  {
    id: "missing-backticks",
    title: "A template is in plain quotes",
    find: (node, context) =>
      is(node, "literal") &&
      /^["'].*\$\{\w/.test(textOf(node)) &&
      outcomeOf(context).includes("${") &&
      "Is this string in backticks? In other quotes, a dollar sign and braces are kept as they are.",
  },
];
