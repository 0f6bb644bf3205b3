// Finds the step that made a result wrong: its return, or the one that put the wrong thing into what was returned.
import type { Step } from "../../model/trace.ts";
import { isTagged, itemsOf, type Value } from "../../model/value.ts";
import { around } from "../judge/hints/source.ts";
import type { Trial } from "../judge/trial.ts";
import {
  codeAt,
  idleLoop,
  isSameValue,
  loopsAround,
  NO_TURNS,
  sourceOf,
  type Version,
  versionsOf,
} from "./steps.ts";
import type { Story } from "./story.ts";

/** The return that was taken, or the last step of a function that has none. */
export function returnStory(steps: Step[]): Story | undefined {
  const depth = steps[0]?.depth;
  const culprit = steps.findLastIndex((step) => step.depth === depth);
  return culprit < 0 ? undefined : { culprit, to: culprit };
}

export function resultStory(trial: Trial, steps: Step[], wanted: Value, got: Value): Story | undefined {
  const ending = returnStory(steps);
  if (ending === undefined) return undefined;
  // A return from inside a loop is a choice of its own, whatever it returns.
  if (loopsAround(trial, steps, ending.to).length > 0) return ending;
  const idle = idleLoop(trial, steps);
  if (idle !== undefined) return { ...ending, culprit: idle, notes: { [idle]: NO_TURNS } };
  return { ...ending, culprit: causeOf(trial, steps, ending.to, wanted, got) ?? ending.to };
}

/** Follows what a return gave back to the step that made it wrong, as far as that is sure. */
function causeOf(trial: Trial, steps: Step[], ending: number, wanted: Value, got: Value): number | undefined {
  const code = codeAt(trial, steps, ending);
  if (/^\s*return +(true|false);?$/i.test(code)) return lonelyRefusal(steps);
  const name = /^\s*return\b[ (]*([\w$]+)\)?;?$/.exec(code)?.[1];
  const [ours, theirs] = [itemsOf(wanted), itemsOf(got)];
  if (ours === undefined || theirs === undefined) {
    if (name !== undefined) return valueCulprit(steps, versionsOf(steps, name, ending));
    return sourceOf(trial, steps, ending, (value) =>
      got === false ? value === false && !/\bnot\b|!/.test(code) : isVoid(value),
    );
  }
  const put = name === undefined ? ending : listCulprit(steps, versionsOf(steps, name, ending), ours, theirs);
  if (put === undefined) return undefined;
  const wrong = theirs.find((item, at) => !isSameValue(item, ours[at]));
  const isPutIn = (variable: string): boolean =>
    around(String.raw`((append|push)\(|(?<![\w\])])\[|\] = )`, variable, String.raw`([)\]]|;?$)`).test(
      codeAt(trial, steps, put),
    );
  const isMisshapen = (value: Value): boolean =>
    name === undefined && theirs.length !== ours.length && itemsOf(value)?.length === theirs.length;
  return (
    sourceOf(
      trial,
      steps,
      put,
      (value, variable) => isMisshapen(value) || (isSameValue(value, wrong) && isPutIn(variable)),
    ) ?? put
  );
}

/** What JavaScript gives where there is no answer. */
function isVoid(value: Value): boolean {
  return isTagged(value) && (value.is === "undefined" || (value.is === "other" && value.text === "NaN"));
}

/** The test that came out false, where there was just one and nothing else was decided afterwards. */
function lonelyRefusal(steps: Step[]): number | undefined {
  const tests = steps.filter(({ test, depth }) => test?.of === "if" && depth === steps[0]?.depth);
  const [refusal, ...others] = tests.filter(({ test }) => !test?.outcome);
  return refusal && refusal === tests.at(-1) && others.length === 0 ? steps.indexOf(refusal) : undefined;
}

/** The last step that set the variable. A flag that kept its first value did so because of a test. */
function valueCulprit(steps: Step[], versions: Version[]): number | undefined {
  const last = versions.at(-1);
  const isIdleFlag = versions.length === 1 && typeof last?.value === "boolean";
  const test = steps.findLastIndex(({ test, depth }) => test?.of === "if" && depth === steps[0]?.depth);
  return last && isIdleFlag && test > last.index ? test : last?.index;
}

function listCulprit(steps: Step[], versions: Version[], wanted: Value[], got: Value[]): number | undefined {
  const last = versions.at(-1);
  const place = got.findIndex((item, at) => !isSameValue(item, wanted[at]));
  if (last === undefined) return undefined;
  if (place < 0) {
    if (got.length === wanted.length) return last.index;
    // The list is right as far as it goes, so a test has passed an item over, or the loop has ended too soon.
    const later = (kind: "if" | "loop"): number =>
      steps.findIndex(
        ({ test, depth }, at) =>
          at > last.index && depth === steps[0]?.depth && test?.of === kind && !test.outcome,
      );
    const hasTurnedSince = steps.some(
      ({ test }, at) => at > last.index && test?.of === "loop" && test.outcome,
    );
    const culprit = hasTurnedSince ? later("if") : Math.max(later("loop"), last.index);
    return culprit < 0 ? undefined : culprit;
  }
  const holdsIt = ({ value }: Version): boolean => isSameValue(itemsOf(value)?.[place], got[place]);
  const put = versions[versions.findLastIndex((it) => !holdsIt(it)) + 1];
  // A faithful copy of an argument is not at fault. What was done to it afterwards is, if anything was.
  const isCopy =
    put === versions[0] && steps[0]?.set?.some(([, argument]) => isSameValue(argument, put?.value));
  if (isCopy) return put === last ? undefined : last.index;
  return put?.index;
}
