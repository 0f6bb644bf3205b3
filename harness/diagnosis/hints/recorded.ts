// Mistakes that only show in the values that the variables had while the code ran.

import { askAt, outcomeOf } from "../../languages/hint-rule.ts";
import { profileOf } from "../../languages/profile.ts";
import { describeType, show } from "../../languages/show.ts";
import { plural } from "../../model/text.ts";
import type { Step } from "../../model/trace.ts";
import { isNothing, isTagged, type Value } from "../../model/value.ts";
import { calleeOf, isKept, isName, numberAt } from "../../source/patterns.ts";
import { child, enclosing, is, locationOf, type Node, textOf } from "../../source/syntax.ts";
import type { Context, Rule } from "./rule.ts";
import { isSameLine, lineAt } from "./source.ts";

type Variables = Map<string, Value>;

/** What the variables held each time that the line of a node was about to run. */
function variablesAt({ steps = [] }: Context, node: Node): Variables[] {
  const frames: Variables[] = [];
  return steps.flatMap(({ depth, entered, location, set = [] }: Step) => {
    frames.length = entered ? depth : Math.min(frames.length, depth + 1);
    const own = frames[depth] ?? new Map();
    frames[depth] = own;
    const before = !entered && isSameLine(location, locationOf(node)) ? [new Map(own)] : [];
    for (const [name, value] of set) own.set(name, value);
    return before;
  });
}

/** The value of a variable, of a number, of their sum, or of an item at such an index. */
function valueAt(variables: Variables, node: Node | undefined): Value | undefined {
  if (is(node, "name")) return variables.get(node?.name ?? "");
  const [left, right] = is(node, "index", "binary")
    ? (node?.children.map((it) => valueAt(variables, it)) ?? [])
    : [];
  if (typeof right !== "number") return numberAt(node);
  if (is(node, "index")) return Array.isArray(left) ? left[right] : undefined;
  const sign = { "+": 1, "-": -1 }[node?.operator ?? ""];
  return typeof left === "number" && sign !== undefined ? left + sign * right : undefined;
}

function valuesOf({ set = [], returned }: Step): Value[] {
  return [...set.map(([, value]) => value), ...(returned === undefined ? [] : [returned])];
}

function isNotANumber(value: Value): boolean {
  return isTagged(value) && value.is === "other" && value.text === "NaN";
}

export const RECORDED: Rule[] = [
  {
    id: "kept-between-calls",
    title: "Something is kept from one call to the next",
    ask: (_, { failure }) =>
      failure.after === undefined || failure.hintId === "kept-list"
        ? undefined
        : "Which variable lives on after a call, such as one that is made outside the function? Should each call start afresh?",
  },
  {
    id: "compares-unlike-things",
    title: "Compares text with a number, or a list with an item",
    find: (node, context) => {
      const { language } = context.execution;
      const [subject, other] = node.children;
      const isStrict = node.operator?.replace("!", "=") === profileOf(language).equals;
      const literal = isStrict
        ? other
        : /^(not )?in$/.test(node.operator ?? "")
          ? child(other, "item")
          : undefined;
      const wanted = typeof literal?.value;
      if (!is(literal, "literal") || !is(subject, "name", "index") || !/number|string/.test(wanted))
        return false;
      const values = variablesAt(context, node).map((variables) => valueAt(variables, subject));
      const isUnlike = (it: Value | undefined): boolean =>
        (Array.isArray(it) || /number|string/.test(typeof it)) && typeof it !== wanted;
      const [first] = values;
      if (first === undefined || !values.every(isUnlike)) return false;
      return `Here ${textOf(subject)} is ${show(first, language)}, ${describeType(first, language)}. Can that ever equal a ${wanted}?`;
    },
  },
  {
    id: "becomes-nan",
    title: "Calculates with a variable that has no value yet",
    ask: (_, context) => {
      const step = context.steps?.find((it) => !it.entered && valuesOf(it).some(isNotANumber));
      const nodes = lineAt(context.execution, step?.location)?.nodes ?? [];
      // Text that is no number turns into NaN on purpose.
      const isMeant = nodes.some((it) => /^(Number|parse(Int|Float))$/.test(calleeOf(it)));
      if (isMeant || context.failure.expected === "false") return false;
      const isUnset = (it: Node): boolean => isNothing(variablesAt(context, it)[0]?.get(it.name ?? "") ?? 0);
      const unset = nodes.find((it) => is(it, "name") && isUnset(it));
      const hint = `${unset?.name} is still undefined when this line calculates with it, which gives NaN. Which value should it start with?`;
      return askAt(unset, hint);
    },
  },
  {
    id: "picks-nothing",
    title: "Picks an item that is not there",
    ask: (_, context) => {
      const picks = (/\bundefined\b/.test(outcomeOf(context)) ? (context.steps ?? []) : [])
        .filter((it) => !it.entered && valuesOf(it).some(isNothing))
        .flatMap((it) => lineAt(context.execution, it.location)?.nodes ?? []);
      return askAt(
        picks.findLast((it) => is(it, "index") && isKept(it)),
        "This gives undefined, because nothing is stored under what stands in the square brackets. Is that always a key that exists, or a whole number below the length?",
      );
    },
  },
  {
    id: "index-out-of-range",
    title: "Reads an item that the list does not have",
    isVague: true,
    find: (node, context) => {
      const [holder, index] = node.children;
      // Code may look past the end on purpose, to find that nothing is there.
      const isMeant =
        is(node.parent, "logical") || node.parent?.children.some((it) => isName(it, "undefined"));
      if (!is(node, "index") || node.role === "target" || isMeant || enclosing(node, "try")) return false;
      for (const variables of /^false$/i.test(context.failure.expected ?? "")
        ? []
        : variablesAt(context, node)) {
        const [list, place] = [valueAt(variables, holder), valueAt(variables, index)];
        const isWhole = Array.isArray(list) && !list.some((it) => isTagged(it) && it.is === "cut");
        if (isWhole && typeof place === "number" && place >= list.length && !is(index, "literal"))
          return `This reads item ${place} of ${textOf(holder)}, which has ${plural(list.length, "item")}, counted from 0. How does ${textOf(index)} get that far?`;
      }
      return false;
    },
  },
];
