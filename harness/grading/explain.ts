// Runs what failed once more, recorded, to show the line at fault and how the code got there.

import { changesOf, describeChange, graphStory, lineInLiteral } from "../checks/graph/explain.ts";
import { graphIn } from "../checks/graph/judge.ts";
import { leavesToChance, walkStory } from "../checks/graph/walks-explain.ts";
import { withRecordedHint } from "../diagnosis/hints/choose.ts";
import { isSameLine, lineAt } from "../diagnosis/hints/source.ts";
import { callStory, problemStory } from "../diagnosis/trace/calls.ts";
import { areOnlyLaterWalksWrong, historiesOf, turningPoint } from "../diagnosis/trace/history.ts";
import { openRecorder, type Recorder } from "../diagnosis/trace/recorder.ts";
import { returnStory } from "../diagnosis/trace/result.ts";
import { isSameValue } from "../diagnosis/trace/steps.ts";
import { type Story, tell } from "../diagnosis/trace/story.ts";
import { type Execution, spell } from "../execution/execution.ts";
import { codeFrame } from "../execution/frame.ts";
import type { Subject } from "../execution/open.ts";
import {
  type CallOrigin,
  type GraphOrigin,
  isEndless,
  type LoadOrigin,
  type Origin,
  problemOf,
  type WalkOrigin,
} from "../execution/origin.ts";
import { showCall } from "../languages/show.ts";
import type { Setup } from "../model/grader.ts";
import { isFatal, type Observation } from "../model/observation.ts";
import type { Call } from "../model/plan.ts";
import type { CheckResult, Failure } from "../model/report.ts";
import { withStop } from "../model/text.ts";
import type { Recording } from "../model/trace.ts";
import type { Attempt } from "./attempt.ts";
import { withoutEchoes } from "./causes.ts";

/** A student mends the first few failures first. */
const MOST_TRACED = 5;
/** To play more walks again, for the sake of the next one, would cost too much. */
const MOST_REPLAYED_WALKS = 1000;
const KEPT = "It only goes this way after an earlier call, so something is kept from one call to the next.";

interface Diagnosis {
  setup: Setup;
  subject: Subject;
  execution: Execution;
  recorder: Recorder;
  failure: Failure;
  origin: Origin;
  /** An error or a hint has already found the line. */
  isPlaced: boolean;
}

/** The checks of a zero, with one failure for each cause and a trace wherever one can be had. It never rejects. */
export async function explain(
  setup: Setup,
  { subject, execution, verdict }: Attempt,
): Promise<CheckResult[]> {
  const recorder = openRecorder(setup, subject);
  const checks: CheckResult[] = [];
  let left = MOST_TRACED;
  for (const check of withoutEchoes(execution, verdict.checks, verdict.origins ?? {})) {
    const origin = verdict.origins?.[check.id];
    if (check.status !== "failed" || origin === undefined || origin.of === "name" || left-- <= 0) {
      checks.push(check);
      continue;
    }
    // Where code that never ends was stopped is a matter of chance.
    const isStop = isEndless(problemOf(origin)) && check.failure.location === problemOf(origin)?.location;
    const isPlaced = check.failure.frame !== undefined && !isStop;
    // A report is complete without its traces, so nothing that goes wrong here may reach it.
    const diagnosis = { setup, subject, execution, recorder, failure: check.failure, origin, isPlaced };
    const failure = await follow(diagnosis).catch(recorder.close);
    checks.push({ ...check, failure: failure ?? check.failure });
  }
  await recorder.close();
  return checks;
}

async function follow(diagnosis: Diagnosis): Promise<Failure | undefined> {
  const { origin } = diagnosis;
  // Neither a starter's stub nor the sum of many slow calls has a story.
  if (diagnosis.failure.hintId === "not-written" || problemOf(origin)?.detail === "total") return undefined;
  switch (origin.of) {
    case "call":
      return followCall(diagnosis, origin);
    case "graph":
      return followGraph(diagnosis, origin);
    case "walk":
      return followWalk(diagnosis, origin);
    default:
      return origin.of === "load" && isEndless(origin.problem) ? followLoad(diagnosis, origin) : undefined;
  }
}

function told(
  { execution, failure, origin, isPlaced }: Diagnosis,
  { steps }: Recording,
  story: Story | undefined,
): Failure | undefined {
  const hinted =
    failure.kind === "changed-input" ? undefined : withRecordedHint(execution, failure, origin, steps);
  if (story === undefined) return hinted;
  const { trace, ...place } = tell(execution, steps, story);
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
function wentAs({ observation, isCut }: Recording, seen: Observation): boolean {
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

async function followLoad(diagnosis: Diagnosis, { problem }: LoadOrigin): Promise<Failure | undefined> {
  const recording = await diagnosis.recorder.load(undefined);
  return told(diagnosis, recording, problemStory(recording, problem));
}

async function followGraph(diagnosis: Diagnosis, origin: GraphOrigin): Promise<Failure | undefined> {
  const { execution, recorder } = diagnosis;
  const recording = await recorder.load(origin.rule.name);
  // A recording that was cut before the graph was finished would blame the wrong line.
  const last = recording.steps.findLast(({ watched }) => watched !== undefined)?.watched;
  const isFinished = !recording.isCut || isSameValue(graphIn(execution, origin.rule, last), origin.graph);
  const failure = isFinished
    ? told(diagnosis, recording, graphStory(execution, recording.steps, origin))
    : undefined;
  const location = lineInLiteral(execution, failure?.location, origin);
  return failure && location
    ? { ...failure, location, frame: codeFrame(execution.evidence.outline.texts, location) }
    : failure;
}

async function followCall(
  diagnosis: Diagnosis,
  { run, index, seen }: CallOrigin,
): Promise<Failure | undefined> {
  const { execution, recorder, failure } = diagnosis;
  const call = run.calls[index];
  if (call === undefined) return undefined;
  const alone = await recorder.call(call);
  if (wentAs(alone, seen)) return told(diagnosis, alone, callStory(execution, alone, failure, seen, call));
  if (alone.isCut) return undefined;
  const failingAfter = async (earlier: Call[]): Promise<Recording | undefined> => {
    await recorder.replay(earlier);
    const recording = await recorder.call(call);
    return wentAs(recording, seen) ? recording : undefined;
  };
  for (const earlier of historiesOf(execution, run.id, index)) {
    const recording = await failingAfter(earlier);
    if (recording === undefined) continue;
    const cause = await turningPoint(earlier, failingAfter);
    const story = callStory(execution, recording, failure, seen, call);
    // With no history at all, it was only another recording that had left something behind.
    return cause === undefined
      ? told(diagnosis, recording, story)
      : toldAfter(diagnosis, cause, recording, story);
  }
  return undefined;
}

function afterCall(execution: Execution, failure: Failure, { name, args }: Call): Failure {
  return {
    ...failure,
    message: `${withStop(failure.message)} ${KEPT}`,
    after: showCall(spell(execution, name), args, execution.language),
  };
}

/** As `told`, for a failure of which it is only known that this earlier call brings it about. */
function toldAfter(
  diagnosis: Diagnosis,
  cause: Call,
  recording: Recording,
  story: Story | undefined,
): Failure {
  const failure = afterCall(diagnosis.execution, diagnosis.failure, cause);
  return told({ ...diagnosis, failure }, recording, story) ?? failure;
}

async function followWalk(diagnosis: Diagnosis, origin: WalkOrigin): Promise<Failure | undefined> {
  const { execution, recorder, failure } = diagnosis;
  if (origin.earlier > MOST_REPLAYED_WALKS) return undefined;
  const call = { name: origin.rule.name, args: [] };
  const rule = execution.plan.checks
    .map((it) => it.rule)
    .filter((it) => it.kind === "graph")
    .find((it) => it.aspect === "edges");
  await recorder.replay([]);
  const opening = await recorder.call(call, rule?.name);
  if (origin.earlier === 0)
    return wentAs(opening, origin.seen) ? followFirstWalk(diagnosis, origin, opening) : undefined;

  const spoiling =
    rule &&
    changesOf(execution, rule, opening.steps, execution.evidence.values[rule.name]?.returned).find(
      ({ lost, gained }) => lost.length + gained.length > 0,
    );
  if (rule && spoiling) {
    const { index } = spoiling;
    const story = {
      culprit: index,
      to: index,
      notes: { [index]: describeChange(execution, spell(execution, rule.name), spoiling) },
    };
    return afterCall(execution, told(diagnosis, opening, story) ?? failure, call);
  }
  await recorder.repeat(call.name, origin.earlier - 1);
  const recording = await recorder.call(call);
  if (!wentAs(recording, origin.seen)) return undefined;
  const story = walkStory(execution, recording, failure, origin);
  const [first, path] = [opening.observation?.returned, origin.seen.returned];
  const goesOn =
    Array.isArray(first) &&
    Array.isArray(path) &&
    origin.place === first.length &&
    isSameValue(path.slice(0, first.length), first);
  if (goesOn) return afterCall(execution, told(diagnosis, recording, story) ?? failure, call);
  const isKept =
    origin.rule.aspect === "legal" &&
    !isFatal(origin.seen.problem) &&
    (await areOnlyLaterWalksWrong(diagnosis.setup, diagnosis.subject, recorder, origin.rule));
  return isKept ? toldAfter(diagnosis, call, recording, story) : told(diagnosis, recording, story);
}

async function followFirstWalk(
  diagnosis: Diagnosis,
  origin: WalkOrigin,
  first: Recording,
): Promise<Failure | undefined> {
  const { execution, recorder, failure } = diagnosis;
  if (failure.kind === "missing-move" && leavesToChance(execution, first)) {
    // The choice itself is not at fault if later calls never come to it.
    const call = { name: origin.rule.name, args: [] };
    const next = await recorder.call(call);
    if (wentAs(next, origin.seen) && !leavesToChance(execution, next))
      return toldAfter(diagnosis, call, next, returnStory(next.steps));
  }
  return told(diagnosis, first, walkStory(execution, first, failure, origin));
}
