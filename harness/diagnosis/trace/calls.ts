// Finds the step at fault in the recording of a call.

import { linesOf } from "../../compare/output.ts";
import type { Execution } from "../../execution/execution.ts";
import { isEndless } from "../../execution/origin.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { PlannedCall } from "../../model/plan.ts";
import type { Failure } from "../../model/report.ts";
import type { Recording, Step } from "../../model/trace.ts";
import { isSameLine } from "../hints/source.ts";
import { resultBlame, returnBlame } from "./result.ts";
import { codeAt, inputsOf, type Version, versionsOf } from "./steps.ts";
import type { Blame } from "./summary.ts";

/** How many steps of a recursion without end are worth telling. */
const RECURSION_STEPS = 6;
const WRITING = /write|dump|appendFile|file *=/i;

export function callBlame(
  execution: Execution,
  recording: Recording,
  failure: Failure,
  { problem, returned = null }: Observation,
  { returns, leaves }: Pick<PlannedCall, "returns" | "leaves">,
): Blame | undefined {
  const { steps } = recording;
  if (problem !== undefined) return problemBlame(recording, problem);
  if (recording.skipped) {
    const to = steps.length - 1;
    return { to, culprit: returns === undefined ? undefined : to };
  }
  if (failure.kind === "wrong-output") return printBlame(execution, steps, failure);
  const at = (culprit: number): Blame | undefined => (culprit < 0 ? undefined : { culprit, to: culprit });
  if (failure.kind === "changed-input") return at(steps.findIndex((step) => step.changedArgument));
  if (failure.kind === "wrong-file")
    return (
      at(steps.findLastIndex((_, index) => WRITING.test(codeAt(execution, steps, index)))) ??
      returnBlame(steps)
    );
  if (returns !== undefined && failure.kind !== "shared-result")
    return resultBlame(execution, steps, returns, returned);
  const ending = returnBlame(steps);
  const changing = leaves === undefined ? -1 : steps.findLastIndex((step) => step.changedArgument);
  return ending && changing >= 0 ? { ...ending, culprit: changing } : ending;
}

/** The print that wrote the first wrong character, or the end of a function that stopped too soon. */
function printBlame(execution: Execution, steps: Step[], { difference }: Failure): Blame | undefined {
  if (difference === undefined) return undefined;
  const lines = linesOf(steps.map(({ printed = "" }) => printed).join(""));
  let offset = lines.slice(0, difference.line - 1).join("").length + difference.column - 1;
  const found = steps.findIndex(({ printed = "" }) => {
    if (offset < printed.length) return true;
    offset -= printed.length;
    return false;
  });
  const to = found < 0 ? returnBlame(steps)?.to : found;
  if (to === undefined) return undefined;
  return { culprit: found < 0 ? to : (writerOf(execution, steps, to, offset) ?? to), to };
}

/** Where the wrong character is in a text that was built before it was printed, the step that put it there. */
function writerOf(execution: Execution, steps: Step[], print: number, offset: number): number | undefined {
  const printed = steps[print]?.printed ?? "";
  for (const { name, value, index } of inputsOf(execution, steps, print)) {
    const start =
      typeof value === "string" && value !== "" && !steps[index]?.test ? printed.indexOf(value) : -1;
    const end = start + String(value).length;
    if (start < 0 || offset < start) continue;
    // The text may also stop too soon.
    if (offset >= end) {
      if (offset === end && printed.slice(end) === "\n") return index;
      continue;
    }
    const versions = versionsOf(steps, name, print);
    const holdsIt = (it: Version): boolean => String(it.value).startsWith(printed.slice(start, offset + 1));
    return versions[versions.findLastIndex((it) => !holdsIt(it)) + 1]?.index;
  }
  return undefined;
}

/** How a call or a load came to its error, or what it was doing when it was stopped. */
export function problemBlame({ steps, isCut }: Recording, { kind, location }: Problem): Blame | undefined {
  if (kind === "stack-overflow") return { to: Math.min(steps.length, RECURSION_STEPS) - 1 };
  if (isCut || isEndless({ kind })) return loopBlame(steps);
  const at = steps.findLastIndex((step) => location !== undefined && isSameLine(step.location, location));
  // The callers' statements end by the same error, and add nothing.
  return at < 0 ? undefined : { to: at, notes: { [at]: "fails here" } };
}

/** The outermost loop that was still turning at the end, and that had not ended once in the later half. */
function loopBlame(steps: Step[]): Blame | undefined {
  const late = steps.slice(steps.length / 2).filter(({ test }) => test?.of === "loop");
  const ended = late.filter(({ test }) => !test?.outcome);
  const [head] = late
    .filter((step) => !ended.some(({ location }) => isSameLine(location, step.location)))
    .sort((a, b) => a.depth - b.depth || a.location.line - b.location.line);
  if (head === undefined) return undefined;
  const tests = steps.flatMap((step, index) =>
    step.test?.of === "loop" && isSameLine(step.location, head.location) ? [index] : [],
  );
  const [first, second, last] = [tests[0], tests[1], tests.at(-1)];
  if (first === undefined || second === undefined || last === undefined) return undefined;
  return {
    culprit: last,
    to: last,
    keys: [first, second],
    notes: { [last]: `still going after ${tests.length} turns` },
  };
}
