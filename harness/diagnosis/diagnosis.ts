// What a kind of check has to hand when it explains a failure, and how a recording becomes part of that failure.

import { type Execution, spell } from "../execution/execution.ts";
import type { Subject } from "../execution/open.ts";
import { isEndless, type Origin } from "../execution/origin.ts";
import { isProvided } from "../execution/provided.ts";
import { showCall } from "../languages/show.ts";
import type { Setup } from "../model/grader.ts";
import type { Observation } from "../model/observation.ts";
import type { Call } from "../model/plan.ts";
import type { Failure } from "../model/report.ts";
import { withStop } from "../model/text.ts";
import type { Recording } from "../model/trace.ts";
import { withRecordedHint } from "./hints/choose.ts";
import { isSameLine, lineAt } from "./hints/source.ts";
import type { Recorder } from "./trace/recorder.ts";
import { isSameValue } from "./trace/steps.ts";
import { type Story, tell } from "./trace/story.ts";

const KEPT = "It only goes this way after an earlier call, so something is kept from one call to the next.";

export interface Diagnosis {
  setup: Setup;
  subject: Subject;
  execution: Execution;
  recorder: Recorder;
  failure: Failure;
  origin: Origin;
  /** An error or a hint has already found the line. */
  isPlaced: boolean;
}

/** The failure with the line at fault, the trace, and any hint that the recording shows. */
export function told(
  { execution, failure, origin, isPlaced }: Diagnosis,
  { steps }: Recording,
  story: Story | undefined,
): Failure | undefined {
  const hinted =
    failure.kind === "changed-input" ? undefined : withRecordedHint(execution, failure, origin, steps);
  if (story === undefined) return hinted;
  // What goes wrong in the instructor's code is told at the student's line that called it.
  const isProvidedAt = (index: number): boolean => isProvided(execution, steps[index]?.location.file ?? "");
  const from = story.culprit ?? story.to;
  const caller = isProvidedAt(from) ? steps.findIndex((_, at) => at > from && !isProvidedAt(at)) : -1;
  const { trace, ...place } = tell(execution, steps, caller < 0 ? story : { culprit: caller, to: caller });
  // Of two returns that share a slip, the one that was taken shows it.
  const marked = lineAt(execution, failure.location);
  const isIdleReturn =
    marked !== undefined &&
    [marked, lineAt(execution, place.location)].every((line) => /^\s*return\b/.test(line?.code ?? "")) &&
    !steps.some(({ location }) => isSameLine(location, marked.location));
  const isMovedByHint = hinted !== undefined && hinted.frame !== failure.frame;
  return { ...(hinted ?? failure), ...((!isPlaced || isIdleReturn) && !isMovedByHint && place), trace };
}

/** Whether a recorded call went as the judged one did. One that was stopped is cut sooner when it is recorded. */
export function wentAs({ observation, isCut }: Recording, seen: Observation): boolean {
  if (isCut || observation === undefined)
    return isEndless(seen.problem) || seen.problem?.kind === "stack-overflow";
  const essence = ({ returned, problem, stdout, changed }: Observation): unknown => [
    returned,
    problem?.kind,
    stdout,
    changed,
  ];
  return isSameValue(essence(observation), essence(seen));
}

export function afterCall(execution: Execution, failure: Failure, { name, args }: Call): Failure {
  return {
    ...failure,
    message: `${withStop(failure.message)} ${KEPT}`,
    after: showCall(spell(execution, name), args, execution.language),
  };
}

/** As `told`, for a failure of which it is only known that this earlier call brings it about. */
export function toldAfter(
  diagnosis: Diagnosis,
  cause: Call,
  recording: Recording,
  story: Story | undefined,
): Failure {
  const failure = afterCall(diagnosis.execution, diagnosis.failure, cause);
  return told({ ...diagnosis, failure }, recording, story) ?? failure;
}
