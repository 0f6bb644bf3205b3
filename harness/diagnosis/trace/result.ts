// Finds the step that made a result wrong: its return, or the one that put the wrong thing into what was returned.

import type { Execution } from "../../execution/execution.ts";
import type { Step } from "../../model/trace.ts";
import { itemsOf, type Value } from "../../model/value.ts";
import { codeAt, isSameValue, loopsAround, type Version, versionsOf } from "./steps.ts";
import type { Blame } from "./summary.ts";

/** The return that was taken, or the last step of a function that has none. */
export function returnBlame(steps: Step[]): Blame | undefined {
  const depth = steps[0]?.depth;
  const culprit = steps.findLastIndex((step) => step.depth === depth);
  return culprit < 0 ? undefined : { culprit, to: culprit };
}

export function resultBlame(
  execution: Execution,
  steps: Step[],
  wanted: Value,
  got: Value,
): Blame | undefined {
  const ending = returnBlame(steps);
  // A return from inside a loop is a choice of its own, whatever it returns.
  if (ending === undefined || loopsAround(execution, steps, ending.to).length > 0) return ending;
  const name = /^\s*return\b[ (]*([\w$]+)\)?;?$/.exec(codeAt(execution, steps, ending.to))?.[1];
  if (/^(true|false)$/i.test(name ?? "")) return { ...ending, culprit: lonelyRefusal(steps) ?? ending.to };
  const versions = name === undefined ? [] : versionsOf(steps, name, ending.to);
  return { ...ending, culprit: firstWrong(steps, versions, wanted, got)?.index ?? ending.to };
}

/** Of a list, the version that got its first wrong item. Of anything else, the last. */
function firstWrong(steps: Step[], versions: Version[], wanted: Value, got: Value): Version | undefined {
  const [ours, theirs] = [itemsOf(wanted), itemsOf(got)];
  const place = ours && theirs ? theirs.findIndex((item, at) => !isSameValue(item, ours[at])) : -1;
  if (place < 0) return versions.at(-1);
  const holdsIt = ({ value }: Version): boolean => isSameValue(itemsOf(value)?.[place], theirs?.[place]);
  const put = versions[versions.findLastIndex((it) => !holdsIt(it)) + 1];
  // A faithful copy of an argument is not at fault. What was done to it afterwards is, if anything was.
  const isCopy =
    put === versions[0] && steps[0]?.set?.some(([, argument]) => isSameValue(argument, put?.value));
  return isCopy ? versions.slice(1).at(-1) : put;
}

/** The function's one test that came out false, if it was also its last. */
function lonelyRefusal(steps: Step[]): number | undefined {
  const tests = steps.filter(({ test, depth }) => test?.of === "if" && depth === steps[0]?.depth);
  const [refusal, ...others] = tests.filter(({ test }) => !test?.outcome);
  return refusal && refusal === tests.at(-1) && others.length === 0 ? steps.indexOf(refusal) : undefined;
}
