// What a kind of check has to hand when it explains a failure, and how a recording becomes part of that failure.

import { type Execution, spell } from "../execution/execution.ts";
import { codeFrame } from "../execution/frame.ts";
import type { Subject } from "../execution/open.ts";
import type { Origin } from "../execution/origin.ts";
import { isProvided } from "../execution/provided.ts";
import { showCall } from "../languages/show.ts";
import type { Setup } from "../model/grader.ts";
import type { Observation } from "../model/observation.ts";
import type { Call } from "../model/plan.ts";
import type { Failure, Location } from "../model/report.ts";
import { withStop } from "../model/text.ts";
import type { Recording } from "../model/trace.ts";
import { withRecordedHint } from "./hints/choose.ts";
import { isSameLine, lineAt } from "./hints/source.ts";
import type { Probe, Suspicion } from "./repair/search.ts";
import { isUnending, type Recorder } from "./trace/recorder.ts";
import { hasRun, isSameValue } from "./trace/steps.ts";
import { type Blame, traceOf } from "./trace/summary.ts";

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
  /** Finds a line on which a small edit is enough. It closes the recorder. */
  repair(suspicion: Suspicion): Promise<Location | undefined>;
}

/** The failure with the line at fault, the trace, and any hint that the recording shows. */
export function withTrace(
  { execution, failure, origin, isPlaced }: Diagnosis,
  { steps, skipped }: Recording,
  blame: Blame | undefined,
): Failure | undefined {
  const isHintable = failure.kind !== "changed-input" && !skipped;
  const hinted = isHintable ? withRecordedHint(execution, failure, origin, steps) : undefined;
  if (blame === undefined) return hinted;
  // What goes wrong in the instructor's code is told at the student's line that called it.
  const isProvidedAt = (index: number): boolean => isProvided(execution, steps[index]?.location.file ?? "");
  const from = blame.culprit ?? blame.to;
  const caller = isProvidedAt(from) ? steps.findIndex((_, at) => at > from && !isProvidedAt(at)) : -1;
  const { trace, ...place } = traceOf(execution, steps, caller < 0 ? blame : { culprit: caller, to: caller });
  const traced = { ...(hinted ?? failure), trace };
  if (!isPlaced && traced.frame === failure.frame) return { ...traced, ...place };
  const marked = lineAt(execution, traced.location)?.nodes.at(-1);
  const isIdle = origin.of === "call" && !skipped && marked !== undefined && !hasRun(steps)(marked);
  const shown = place.location ?? origin.problem?.location;
  return isIdle && shown ? movedTo(execution, traced, shown, true) : traced;
}

/** As `withTrace`. If a small edit makes the code pass, its line is marked. The first probe is the one that failed. */
export async function withRepair(
  diagnosis: Diagnosis,
  recording: Recording,
  blame: Blame | undefined,
  probes: Probe[],
): Promise<Failure> {
  const { execution, failure, isPlaced, repair } = diagnosis;
  const { steps } = recording;
  const traced = withTrace(diagnosis, recording, blame) ?? failure;
  const place = await repair({ recording, blamed: traced.location, probes });
  if (place === undefined) return traced;
  if (traced.location && traced.frame && isSameLine(place, traced.location))
    return { ...traced, hasSmallFix: true };
  const culprit = steps.findLastIndex(
    ({ location }, at) => at <= (blame?.to ?? -1) && isSameLine(location, place),
  );
  const { trace } = blame && culprit >= 0 ? traceOf(execution, steps, { ...blame, culprit }) : traced;
  const isHintPlaced = isPlaced || traced.hintId !== failure.hintId;
  return { ...movedTo(execution, traced, place, isHintPlaced), trace, hasSmallFix: true };
}

/** A hint that was about the marked line then names that line. */
function movedTo(execution: Execution, failure: Failure, location: Location, isHintPlaced: boolean): Failure {
  const { hint, location: before } = failure;
  const label = before?.cell === location.cell ? "Line" : `Cell ${before?.cell}, line`;
  return {
    ...failure,
    hint: hint && before && isHintPlaced ? `(${label} ${before.line}) ${hint}` : hint,
    location,
    frame: codeFrame(execution.evidence.outline.texts, location),
  };
}

/** Whether a recorded call went as the judged one did. One that was stopped is cut sooner when it is recorded. */
export function wentAs({ observation, isCut }: Recording, seen: Observation): boolean {
  if (isCut || observation === undefined) return isUnending(seen.problem);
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

/** As `withTrace`, for a failure of which it is only known that this earlier call brings it about. */
export function withTraceAfter(
  diagnosis: Diagnosis,
  cause: Call,
  recording: Recording,
  blame: Blame | undefined,
): Failure {
  const failure = afterCall(diagnosis.execution, diagnosis.failure, cause);
  return withTrace({ ...diagnosis, failure }, recording, blame) ?? failure;
}
