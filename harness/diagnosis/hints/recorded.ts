// Mistakes that only show in the values that the variables had while the code ran.

import type { Execution } from "../../execution/execution.ts";
import { describeType, show } from "../../languages/show.ts";
import { plural } from "../../model/text.ts";
import type { Step } from "../../model/trace.ts";
import { isNothing, isTagged, itemsOf, type Value } from "../../model/value.ts";
import type { Clue, Match, Scene } from "./clue.ts";
import { around, isSameLine, type Line, lineAt, wordsIn } from "./source.ts";

type Variables = Map<string, Value>;

/** What the variables held each time that a line was about to run. */
function variablesAt({ steps = [] }: Scene, line: Line | undefined): Variables[] {
  const frames: Variables[] = [];
  return steps.flatMap(({ depth, entered, location, set = [] }: Step) => {
    frames.length = entered ? depth : Math.min(frames.length, depth + 1);
    const own = frames[depth] ?? new Map();
    frames[depth] = own;
    const before = line && !entered && isSameLine(location, line.location) ? [new Map(own)] : [];
    for (const [name, value] of set) own.set(name, value);
    return before;
  });
}

/** The value of a variable, or of one of its items at an index that is a variable too. */
function heldBy(variables: Variables, { name = "", index }: Match): Value | undefined {
  const value = variables.get(name);
  if (index === undefined) return value;
  const place = variables.get(index);
  return Array.isArray(value) && typeof place === "number" ? value[place] : undefined;
}

function valuesOf({ set = [], returned }: Step): Value[] {
  return [...set.map(([, value]) => value), ...(returned === undefined ? [] : [returned])];
}

function isNotANumber(value: Value): boolean {
  return isTagged(value) && value.is === "other" && value.text === "NaN";
}

/** A loop that never made a turn, though the call gave it nothing empty to loop over. */
export function idleLoop(execution: Execution, steps: Step[]): number | undefined {
  const tests = steps.filter(({ test }) => test?.of === "loop");
  const turning = new Set(
    tests.flatMap(({ test, location }) => (test?.outcome ? [JSON.stringify(location)] : [])),
  );
  const idle = steps.findIndex(
    ({ test, location }) => test?.of === "loop" && !turning.has(JSON.stringify(location)),
  );
  const given = steps[0]?.entered ? (steps[0].set ?? []) : [];
  const named = given.filter(([name]) =>
    around("", name, "(?!\\[)").test(lineAt(execution, steps[idle]?.location)?.code ?? ""),
  );
  const isEmpty = (value: Value): boolean => !value || itemsOf(value)?.length === 0;
  // A loop that names no argument may still be over a part of one.
  const suspects =
    named.length > 0
      ? named.map(([, value]) => value)
      : given.flatMap(([, value]) => [value, ...(itemsOf(value) ?? [])]);
  return idle < 0 || suspects.some(isEmpty) ? undefined : idle;
}

export const RECORDED: Clue[] = [
  {
    id: "kept-between-calls",
    title: "Something is kept from one call to the next",
    ask: (_, { failure }) =>
      failure.after === undefined || failure.hintId === "kept-list"
        ? undefined
        : "Which variable lives on after a call, such as one that is made outside the function? Should each call start afresh?",
  },
  {
    id: "loop-never-turns",
    title: "A loop makes no turns",
    isVague: true,
    ask: (_, { execution, origin, problem, steps = [] }) => {
      const step =
        origin.call !== undefined && problem === undefined
          ? steps[idleLoop(execution, steps) ?? -1]
          : undefined;
      return (
        step && {
          hint: "In this call, the loop makes no turns at all. Where does it start, and where does it stop?",
          location: step.location,
        }
      );
    },
  },
  {
    id: "compares-unlike-things",
    title: "Compares text with a number, or a list with an item",
    anywhere: /[=!]=| in /,
    ask: (_, scene, line) => {
      const strict = scene.execution.language === "python" ? "[=!]=|(?:not )?in [[(]" : "[=!]==";
      const pattern = new RegExp(
        String.raw`(?<![\w.]|[-+*/%] ?)(?<name>\w+)(\[(?<index>\w+)\])? (?:${strict}) ?(?<literal>\d+(?! *[-+*/%])\b|["'])`,
        "g",
      );
      for (const { groups = {} } of line?.code.matchAll(pattern) ?? []) {
        const wanted = /\d/.test(groups.literal ?? "") ? "number" : "string";
        const values = variablesAt(scene, line).map((variables) => heldBy(variables, groups));
        const isUnlike = (it: Value | undefined): boolean =>
          (Array.isArray(it) || ["number", "string"].includes(typeof it)) && typeof it !== wanted;
        const [first = null] = values;
        if (values.length === 0 || !values.every(isUnlike)) continue;
        const { language } = scene.execution;
        const subject = groups.index === undefined ? groups.name : `${groups.name}[${groups.index}]`;
        return `Here ${subject} is ${show(first, language)}, ${describeType(first, language)}. Can that ever equal a ${wanted}?`;
      }
      return undefined;
    },
  },
  {
    id: "becomes-nan",
    title: "Calculates with a variable that has no value yet",
    ask: (_, scene) => {
      const step = scene.steps?.find((it) => !it.entered && valuesOf(it).some(isNotANumber));
      const line = lineAt(scene.execution, step?.location);
      // Text that is no number turns into NaN on purpose.
      if (
        step === undefined ||
        line === undefined ||
        /Number\(|parse(Int|Float)\(/.test(line.code) ||
        scene.failure.expected === "false"
      )
        return undefined;
      const [before] = variablesAt(scene, line);
      const unset = [...wordsIn([line])].find((name) => isNothing(before?.get(name) ?? 0));
      const hint = `${unset} is still undefined when this line calculates with it, which gives NaN. Which value should it start with?`;
      return unset && { hint, location: step.location };
    },
  },
  {
    id: "picks-nothing",
    title: "Picks an item that is not there",
    ask: (_, { execution, failure, steps = [] }) => {
      if (!/\bundefined\b/.test(`${failure.message} ${failure.actual}`)) return undefined;
      const step = steps.findLast(
        (it) =>
          !it.entered &&
          valuesOf(it).some(isNothing) &&
          /(=|\breturn) *[\w.]+\[.*\]!?;?$/.test(lineAt(execution, it.location)?.code ?? ""),
      );
      const hint =
        "This gives undefined, because nothing is stored under what stands in the square brackets. Is that always a key that exists, or a whole number below the length?";
      return step && { hint, location: step.location };
    },
  },
  {
    id: "index-out-of-range",
    title: "Reads an item that the list does not have",
    isVague: true,
    anywhere: /(?<![\w.])(?<name>\w+)\[(?<index>[a-zA-Z_]\w*)(?: *(?<offset>[-+] *\d+))?\](?! *=[^=])/,
    ask: ({ name = "", index = "", offset = "0" }, scene, line) => {
      // Code may look past the end on purpose, to find that nothing is there.
      if (
        /\?\?|undefined|\btry\b/.test(line?.code ?? "") ||
        scene.failure.expected?.toLowerCase() === "false"
      )
        return undefined;
      for (const variables of variablesAt(scene, line)) {
        const [list, start] = [variables.get(name), variables.get(index)];
        if (
          !Array.isArray(list) ||
          typeof start !== "number" ||
          list.some((it) => isTagged(it) && it.is === "cut")
        )
          continue;
        const place = start + Number(offset.replace(" ", ""));
        if (place < list.length && (place >= 0 || scene.execution.language === "python")) continue;
        return `This reads item ${place} of ${name}, which has ${plural(list.length, "item")}, counted from 0. Where does ${index} get its value ${start}?`;
      }
      return undefined;
    },
  },
];
