// Runs what failed once more, recorded, to show the line at fault and how the code got there.
import type { Setup } from "../../model/grader.ts";
import { isFatal, type Observation } from "../../model/observation.ts";
import type { Call } from "../../model/plan.ts";
import type { CheckResult, Failure } from "../../model/report.ts";
import { withStop } from "../../model/text.ts";
import type { Recording } from "../../model/trace.ts";
import type { Tryout } from "../attempt.ts";
import { withoutEchoes } from "../judge/causes.ts";
import { codeFrame } from "../judge/frame.ts";
import { graphIn } from "../judge/graph.ts";
import { withRecordedHint } from "../judge/hints/choose.ts";
import { isSameLine, lineAt } from "../judge/hints/source.ts";
import {
  type CallLead,
  type GraphLead,
  isEndless,
  type Lead,
  type LoadLead,
  problemOf,
  type WalkLead,
} from "../judge/lead.ts";
import { showCall } from "../judge/show.ts";
import { spell, type Trial } from "../judge/trial.ts";
import type { Subject } from "../open.ts";
import { callStory, problemStory } from "./calls.ts";
import { changesOf, describeChange, graphStory, lineInLiteral } from "./graph.ts";
import { areOnlyLaterWalksWrong, historiesOf, turningPoint } from "./history.ts";
import { openRecorder, type Recorder } from "./recorder.ts";
import { returnStory } from "./result.ts";
import { isSameValue } from "./steps.ts";
import { type Story, tell } from "./story.ts";
import { leavesToChance, walkStory } from "./walks.ts";

/** A student mends the first few failures first. */
const MOST_TRACED = 5;
/** To play more walks again, for the sake of the next one, would cost too much. */
const MOST_REPLAYED_WALKS = 1000;
const KEPT = "It only goes this way after an earlier call, so something is kept from one call to the next.";

interface Inquiry {
  setup: Setup;
  subject: Subject;
  trial: Trial;
  recorder: Recorder;
  failure: Failure;
  lead: Lead;
  /** An error or a hint has already found the line. */
  isPlaced: boolean;
}

/** The checks of a zero, with one failure for each cause and a trace wherever one can be had. It never rejects. */
export async function explain(setup: Setup, { subject, trial, verdict }: Tryout): Promise<CheckResult[]> {
  const recorder = openRecorder(setup, subject);
  const checks: CheckResult[] = [];
  let left = MOST_TRACED;
  for (const check of withoutEchoes(trial, verdict.checks, verdict.leads ?? {})) {
    const lead = verdict.leads?.[check.id];
    if (check.status !== "failed" || lead === undefined || lead.of === "name" || left-- <= 0) {
      checks.push(check);
      continue;
    }
    // Where code that never ends was stopped is a matter of chance.
    const isStop = isEndless(problemOf(lead)) && check.failure.location === problemOf(lead)?.location;
    const isPlaced = check.failure.frame !== undefined && !isStop;
    // A report is complete without its traces, so nothing that goes wrong here may reach it.
    const inquiry = { setup, subject, trial, recorder, failure: check.failure, lead, isPlaced };
    const failure = await follow(inquiry).catch(recorder.close);
    checks.push({ ...check, failure: failure ?? check.failure });
  }
  await recorder.close();
  return checks;
}

async function follow(inquiry: Inquiry): Promise<Failure | undefined> {
  const { lead } = inquiry;
  // Neither a starter's stub nor the sum of many slow calls has a story.
  if (inquiry.failure.hintId === "not-written" || problemOf(lead)?.detail === "total") return undefined;
  switch (lead.of) {
    case "call":
      return followCall(inquiry, lead);
    case "graph":
      return followGraph(inquiry, lead);
    case "walk":
      return followWalk(inquiry, lead);
    default:
      return lead.of === "load" && isEndless(lead.problem) ? followLoad(inquiry, lead) : undefined;
  }
}

function told(
  { trial, failure, lead, isPlaced }: Inquiry,
  { steps }: Recording,
  story: Story | undefined,
): Failure | undefined {
  const hinted = failure.kind === "changed-input" ? undefined : withRecordedHint(trial, failure, lead, steps);
  if (story === undefined) return hinted;
  const { trace, ...place } = tell(trial, steps, story);
  // Of two returns that share a slip, the one that was taken shows it.
  const marked = lineAt(trial, failure.location);
  const isIdleReturn =
    marked !== undefined &&
    [marked, lineAt(trial, place.location)].every((line) => /^\s*return\b/.test(line?.code ?? "")) &&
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

async function followLoad(inquiry: Inquiry, { problem }: LoadLead): Promise<Failure | undefined> {
  const recording = await inquiry.recorder.load(undefined);
  return told(inquiry, recording, problemStory(recording, problem));
}

async function followGraph(inquiry: Inquiry, lead: GraphLead): Promise<Failure | undefined> {
  const { trial, recorder } = inquiry;
  const recording = await recorder.load(lead.rule.name);
  // A recording that was cut before the graph was finished would blame the wrong line.
  const last = recording.steps.findLast(({ watched }) => watched !== undefined)?.watched;
  const isFinished = !recording.isCut || isSameValue(graphIn(trial, lead.rule, last), lead.graph);
  const failure = isFinished ? told(inquiry, recording, graphStory(trial, recording.steps, lead)) : undefined;
  const location = lineInLiteral(trial, failure?.location, lead);
  return failure && location
    ? { ...failure, location, frame: codeFrame(trial.evidence.outline.texts, location) }
    : failure;
}

async function followCall(inquiry: Inquiry, { run, index, seen }: CallLead): Promise<Failure | undefined> {
  const { trial, recorder, failure } = inquiry;
  const call = run.calls[index];
  if (call === undefined) return undefined;
  const alone = await recorder.call(call);
  if (wentAs(alone, seen)) return told(inquiry, alone, callStory(trial, alone, failure, seen, call));
  if (alone.isCut) return undefined;
  const failingAfter = async (earlier: Call[]): Promise<Recording | undefined> => {
    await recorder.replay(earlier);
    const recording = await recorder.call(call);
    return wentAs(recording, seen) ? recording : undefined;
  };
  for (const earlier of historiesOf(trial, run.id, index)) {
    const recording = await failingAfter(earlier);
    if (recording === undefined) continue;
    const cause = await turningPoint(earlier, failingAfter);
    const story = callStory(trial, recording, failure, seen, call);
    // With no history at all, it was only another recording that had left something behind.
    return cause === undefined
      ? told(inquiry, recording, story)
      : toldAfter(inquiry, cause, recording, story);
  }
  return undefined;
}

function afterCall(trial: Trial, failure: Failure, { name, args }: Call): Failure {
  return {
    ...failure,
    message: `${withStop(failure.message)} ${KEPT}`,
    after: showCall(spell(trial, name), args, trial.language),
  };
}

/** As `told`, for a failure of which it is only known that this earlier call brings it about. */
function toldAfter(inquiry: Inquiry, cause: Call, recording: Recording, story: Story | undefined): Failure {
  const failure = afterCall(inquiry.trial, inquiry.failure, cause);
  return told({ ...inquiry, failure }, recording, story) ?? failure;
}

async function followWalk(inquiry: Inquiry, lead: WalkLead): Promise<Failure | undefined> {
  const { trial, recorder, failure } = inquiry;
  if (lead.earlier > MOST_REPLAYED_WALKS) return undefined;
  const call = { name: lead.rule.name, args: [] };
  const rule = trial.plan.checks
    .map((it) => it.rule)
    .filter((it) => it.kind === "graph")
    .find((it) => it.aspect === "edges");
  await recorder.replay([]);
  const opening = await recorder.call(call, rule?.name);
  if (lead.earlier === 0)
    return wentAs(opening, lead.seen) ? followFirstWalk(inquiry, lead, opening) : undefined;

  const spoiling =
    rule &&
    changesOf(trial, rule, opening.steps, trial.evidence.values[rule.name]?.returned).find(
      ({ lost, gained }) => lost.length + gained.length > 0,
    );
  if (rule && spoiling) {
    const { index } = spoiling;
    const story = {
      culprit: index,
      to: index,
      notes: { [index]: describeChange(trial, spell(trial, rule.name), spoiling) },
    };
    return afterCall(trial, told(inquiry, opening, story) ?? failure, call);
  }
  await recorder.repeat(call.name, lead.earlier - 1);
  const recording = await recorder.call(call);
  if (!wentAs(recording, lead.seen)) return undefined;
  const story = walkStory(trial, recording, failure, lead);
  const [first, path] = [opening.observation?.returned, lead.seen.returned];
  const goesOn =
    Array.isArray(first) &&
    Array.isArray(path) &&
    lead.place === first.length &&
    isSameValue(path.slice(0, first.length), first);
  if (goesOn) return afterCall(trial, told(inquiry, recording, story) ?? failure, call);
  const isKept =
    lead.rule.aspect === "legal" &&
    !isFatal(lead.seen.problem) &&
    (await areOnlyLaterWalksWrong(inquiry.setup, inquiry.subject, recorder, lead.rule));
  return isKept ? toldAfter(inquiry, call, recording, story) : told(inquiry, recording, story);
}

async function followFirstWalk(
  inquiry: Inquiry,
  lead: WalkLead,
  first: Recording,
): Promise<Failure | undefined> {
  const { trial, recorder, failure } = inquiry;
  if (failure.kind === "missing-move" && leavesToChance(trial, first)) {
    // The choice itself is not at fault if later calls never come to it.
    const call = { name: lead.rule.name, args: [] };
    const next = await recorder.call(call);
    if (wentAs(next, lead.seen) && !leavesToChance(trial, next))
      return toldAfter(inquiry, call, next, returnStory(next.steps));
  }
  return told(inquiry, first, walkStory(trial, first, failure, lead));
}
