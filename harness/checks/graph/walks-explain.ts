// Finds the step at fault in the recording of a walk through a graph.

import { CHANCE, lineAt } from "../../diagnosis/hints/source.ts";
import { callStory } from "../../diagnosis/trace/calls.ts";
import { returnStory } from "../../diagnosis/trace/result.ts";
import { isSameValue, loopsAround, makes } from "../../diagnosis/trace/steps.ts";
import type { Story } from "../../diagnosis/trace/story.ts";
import type { Execution } from "../../execution/execution.ts";
import type { WalkOrigin } from "../../execution/origin.ts";
import type { Failure } from "../../model/report.ts";
import type { Recording, Step } from "../../model/trace.ts";
import { itemsOf, type Value } from "../../model/value.ts";

function isChoice(execution: Execution, { location }: Step): boolean {
  return CHANCE.test(lineAt(execution, location)?.code ?? "");
}

export function leavesToChance(execution: Execution, { steps }: Recording): boolean {
  return steps.some((step) => isChoice(execution, step));
}

/** The step that made the wrong node of the path, the test that ended it too soon, or the choice that is no real one. */
export function walkStory(
  execution: Execution,
  recording: Recording,
  failure: Failure,
  { rule, seen, place }: WalkOrigin,
): Story | undefined {
  const { steps } = recording;
  const path = seen.returned;
  if (!Array.isArray(path) || place === undefined) return callStory(execution, recording, failure, seen, {});
  const ending = returnStory(steps);
  if (ending === undefined) return undefined;
  if (place >= path.length) {
    const culprit = steps.findLastIndex(({ test, depth }) => test !== undefined && depth === steps[0]?.depth);
    return culprit < 0
      ? ending
      : { ...ending, culprit, keys: [stepThatPut(steps, path, path.length - 1) ?? culprit] };
  }
  const put = stepThatPut(steps, path, place);
  if (put === undefined) return ending;
  // A path that goes on after its end had a turn too many.
  const [turn] =
    rule.graph.edges.some(([from]) => from === path[place - 1]) || place === 0
      ? []
      : loopsAround(execution, steps, put);
  if (turn !== undefined) return { culprit: turn.from, to: put, keys: [put] };
  // The node may have been worked out on a line of its own, since the one before it was put in.
  const since = place === 0 ? undefined : stepThatPut(steps, path, place - 1);
  const made = steps.findIndex(
    (step, index) => index > (since ?? put - 1) && index < put && makes(step, path[place]),
  );
  const chosen = steps.findLastIndex((step, index) => index <= put && isChoice(execution, step));
  const culprit = [failure.kind === "missing-move" ? chosen : -1, made].find((index) => index >= 0) ?? put;
  return { culprit, to: put, keys: [put] };
}

/** The first step after which some variable held a list that is like the path, up to and with this place. */
function stepThatPut(steps: Step[], path: Value[], place: number): number | undefined {
  const start = path.slice(0, place + 1);
  const index = steps.findIndex(
    ({ set = [], entered }) =>
      !entered && set.some(([, value]) => isSameValue(itemsOf(value)?.slice(0, place + 1), start)),
  );
  return index < 0 ? undefined : index;
}
