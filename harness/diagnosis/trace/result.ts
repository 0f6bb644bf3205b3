// Finds the step that made a result wrong: its return, or the one that put the wrong thing into what was returned.

import type { Execution } from "../../execution/execution.ts";
import type { Step } from "../../model/trace.ts";
import { isTagged, itemsOf, type Value } from "../../model/value.ts";
import { idleLoop } from "../hints/recorded.ts";
import { around, hasCode, lineAt, linesOf, linesUnder } from "../hints/source.ts";
import { codeAt, isSameValue, loopsAround, NO_TURNS, sourceOf, type Version, versionsOf } from "./steps.ts";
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
  if (ending === undefined) return undefined;
  // A return from inside a loop is a choice of its own, whatever it returns.
  if (loopsAround(execution, steps, ending.to).length > 0) return ending;
  const idle = idleLoop(execution, steps);
  if (idle !== undefined) return { ...ending, culprit: idle, notes: { [idle]: NO_TURNS } };
  return { ...ending, culprit: causeOf(execution, steps, ending.to, wanted, got) ?? ending.to };
}

/** Follows what a return gave back to the step that made it wrong, as far as that is sure. */
function causeOf(
  execution: Execution,
  steps: Step[],
  ending: number,
  wanted: Value,
  got: Value,
): number | undefined {
  const code = codeAt(execution, steps, ending);
  if (/^\s*return +(true|false);?$/i.test(code)) return lonelyRefusal(steps, steps);
  const name = /^\s*return\b[ (]*([\w$]+)\)?;?$/.exec(code)?.[1];
  const [ours, theirs] = [itemsOf(wanted), itemsOf(got)];
  if (ours === undefined || theirs === undefined) {
    if (name !== undefined) return valueCulprit(execution, steps, name, ending, wanted);
    const isSuspect = (value: Value): boolean =>
      got === false ? value === false && !/\bnot\b|!/.test(code) : isVoid(value);
    return sourceOf(execution, steps, ending, isSuspect);
  }
  const place = theirs.findIndex((item, at) => !isSameValue(item, ours[at]));
  const put =
    name === undefined
      ? ((/\.map\(/.test(code) ? mapperOf(steps, ending, place) : undefined) ?? ending)
      : listCulprit(execution, steps, name, ending, ours, theirs);
  if (put === undefined) return undefined;
  const isPutIn = (variable: string): boolean =>
    around(String.raw`((append|push)\(|(?<![\w\])])\[|\] = )`, variable, String.raw`([)\]]|;?$)`).test(
      codeAt(execution, steps, put),
    );
  const isMisshapen = (value: Value): boolean =>
    name === undefined && theirs.length !== ours.length && itemsOf(value)?.length === theirs.length;
  const isSuspect = (value: Value, variable: string): boolean =>
    isMisshapen(value) || (isSameValue(value, theirs[place]) && isPutIn(variable));
  return sourceOf(execution, steps, put, isSuspect) ?? put;
}

/** What decided the result of the callback that made the item at this place. */
function mapperOf(steps: Step[], ending: number, place: number): number | undefined {
  const depth = (steps[ending]?.depth ?? 0) + 1;
  const since = steps.findLastIndex((step, at) => at < ending && step.depth < depth);
  const starts = steps.flatMap((step, at) =>
    at > since && step.entered && step.depth === depth ? [at] : [],
  );
  const [from, to = ending] = [starts[place], starts[place + 1]];
  return from === undefined ? undefined : (lonelyRefusal(steps, steps.slice(from, to)) ?? to - 1);
}

/** The last test after a step that came out false, and so passed over code of this kind. */
function refusalOf(execution: Execution, steps: Step[], since: number, kind: RegExp): number | undefined {
  const index = steps.findLastIndex(({ test, location }, at) => {
    const line = at > since && test?.of === "if" && !test.outcome ? lineAt(execution, location) : undefined;
    return line && hasCode([line, ...linesUnder(line, linesOf(execution))], kind);
  });
  return index < 0 ? undefined : index;
}

/** What JavaScript gives where there is no answer. */
function isVoid(value: Value): boolean {
  return isTagged(value) && (value.is === "undefined" || (value.is === "other" && value.text === "NaN"));
}

/** The test that came out false in one run of a function, where there was just one and it was the last. */
function lonelyRefusal(steps: Step[], run: Step[]): number | undefined {
  const tests = run.filter(({ test, depth }) => test?.of === "if" && depth === run[0]?.depth);
  const [refusal, ...others] = tests.filter(({ test }) => !test?.outcome);
  return refusal && refusal === tests.at(-1) && others.length === 0 ? steps.indexOf(refusal) : undefined;
}

/** The last step that set the variable. A flag may have kept its first value because of a test. */
function valueCulprit(
  execution: Execution,
  steps: Step[],
  name: string,
  ending: number,
  wanted: Value,
): number | undefined {
  const versions = versionsOf(steps, name, ending);
  const last = versions.at(-1);
  if (last === undefined || versions.length > 1 || typeof wanted !== "boolean") return last?.index;
  const setsIt = new RegExp(around("", name, ` = (?!${!wanted})`), "i");
  return refusalOf(execution, steps, last.index, setsIt) ?? last.index;
}

function listCulprit(
  execution: Execution,
  steps: Step[],
  name: string,
  ending: number,
  wanted: Value[],
  got: Value[],
): number | undefined {
  const versions = versionsOf(steps, name, ending);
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
  const refusal =
    put && put === versions[0]
      ? refusalOf(execution, steps, put.index, around("", name, "\\[.*\\] *[-+]?=[^=]"))
      : undefined;
  if (refusal !== undefined) return refusal;
  // A faithful copy of an argument is not at fault. What was done to it afterwards is, if anything was.
  const isCopy =
    put === versions[0] && steps[0]?.set?.some(([, argument]) => isSameValue(argument, put?.value));
  if (isCopy) return put === last ? undefined : last.index;
  return put?.index;
}
