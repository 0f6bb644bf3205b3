// Finds the step that made a result wrong: its return, or the one that put the wrong thing into what was returned.
import type { Step } from "../../model/trace.ts";
import { itemsOf, type Value } from "../../model/value.ts";
import { lineAt } from "../judge/hints/source.ts";
import type { Trial } from "../judge/trial.ts";
import { isSameValue, loopsAround } from "./steps.ts";
import type { Story } from "./story.ts";

/** What a variable held after one of the steps. */
interface Version {
  index: number;
  value: Value;
}

/** The return that was taken, or the last step of a function that has none. */
export function returnStory(steps: Step[]): Story | undefined {
  const depth = steps[0]?.depth;
  const culprit = steps.findLastIndex((step) => step.depth === depth);
  return culprit < 0 ? undefined : { culprit, to: culprit };
}

export function resultStory(trial: Trial, steps: Step[], wanted: Value, got: Value): Story | undefined {
  const ending = returnStory(steps);
  const last = steps[ending?.to ?? -1];
  if (ending === undefined || last === undefined) return undefined;
  const name = /^\s*return\b[ (]*([\w$]+)\)?;?$/.exec(lineAt(trial, last.location)?.code ?? "")?.[1];
  // A return from inside a loop is a choice of its own, whatever it returns.
  if (name === undefined || loopsAround(trial, steps, ending.to).length > 0) return ending;
  const versions = steps.flatMap(({ set = [], depth, entered }, index): Version[] =>
    set.flatMap(([it, value]) => (it === name && depth === last.depth && !entered ? [{ index, value }] : [])),
  );
  const [ours, theirs] = [itemsOf(wanted), itemsOf(got)];
  const culprit =
    ours && theirs ? listCulprit(trial, steps, versions, ours, theirs) : valueCulprit(steps, versions);
  return culprit === undefined ? ending : { ...ending, culprit };
}

/** The last step that set the variable. A flag that kept its first value did so because of a test. */
function valueCulprit(steps: Step[], versions: Version[]): number | undefined {
  const last = versions.at(-1);
  const isIdleFlag = versions.length === 1 && typeof last?.value === "boolean";
  const test = steps.findLastIndex(({ test, depth }) => test?.of === "if" && depth === steps[0]?.depth);
  return last && isIdleFlag && test > last.index ? test : last?.index;
}

function listCulprit(
  trial: Trial,
  steps: Step[],
  versions: Version[],
  wanted: Value[],
  got: Value[],
): number | undefined {
  const last = versions.at(-1);
  const place = got.findIndex((item, at) => !isSameValue(item, wanted[at]));
  if (last === undefined) return undefined;
  if (place < 0) {
    if (got.length === wanted.length) return last.index;
    // The list is right as far as it goes, so the loop that fills it has ended too soon.
    const end = steps.findLastIndex(({ test, depth }) => test?.of === "loop" && depth === steps[0]?.depth);
    const hasFilled =
      loopsAround(trial, steps, last.index).length > 0 ||
      !steps.some(({ test }) => test?.of === "loop" && test.outcome);
    if (end < last.index) return last.index;
    return hasFilled ? end : undefined;
  }
  const holdsIt = ({ value }: Version): boolean => isSameValue(itemsOf(value)?.[place], got[place]);
  const put = versions[versions.findLastIndex((it) => !holdsIt(it)) + 1];
  // A faithful copy of an argument is not at fault. What was done to it afterwards is, if anything was.
  const isCopy =
    put === versions[0] && steps[0]?.set?.some(([, argument]) => isSameValue(argument, put?.value));
  if (isCopy) return put === last ? undefined : last.index;
  return put?.index;
}
