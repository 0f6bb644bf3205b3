// Finds the step at fault in the recording of a walk through a graph.

import { afterCall, type Diagnosis, wentAs, withTrace, withTraceAfter } from "../../diagnosis/diagnosis.ts";
import { CHANCE, lineAt } from "../../diagnosis/hints/source.ts";
import { callBlame } from "../../diagnosis/trace/calls.ts";
import { openRecorder, type Recorder } from "../../diagnosis/trace/recorder.ts";
import { returnBlame } from "../../diagnosis/trace/result.ts";
import { isSameValue, loopsAround, makes } from "../../diagnosis/trace/steps.ts";
import type { Blame } from "../../diagnosis/trace/summary.ts";
import type { Execution } from "../../execution/execution.ts";
import { spell } from "../../execution/execution.ts";
import type { Subject } from "../../execution/open.ts";
import type { Setup } from "../../model/grader.ts";
import { isFatal } from "../../model/observation.ts";
import type { Failure } from "../../model/report.ts";
import type { Recording, Step } from "../../model/trace.ts";
import { itemsOf, type Value } from "../../model/value.ts";
import { changesOf, describeChange } from "./explain.ts";
import { graphSeen } from "./parts.ts";
import { isGraphRule, type WalkRule } from "./rule.ts";
import { isLegalWalk, type WrongWalk } from "./walks.ts";

/** To play more walks again, for the sake of the next one, would cost too much. */
const MOST_REPLAYED_WALKS = 1000;
/** Code that keeps nothing, and goes wrong by chance at any rate, meets these at most 4 times in 1,000. */
const LATER_WALKS = 20;
const LEAST_WRONG = 7;
const FIRST_WALKS = 15;

/** Whether the walks of a module that has been used often go wrong, while a new module's first walk never does. */
async function areOnlyLaterWalksWrong(
  setup: Setup,
  subject: Subject,
  used: Recorder,
  rule: WalkRule,
): Promise<boolean> {
  let wrong = 0;
  for (let made = 0; made < LATER_WALKS; made++) {
    const [sample] = await used.repeat(rule.name, 1);
    if (sample === undefined || isFatal(sample.observation.problem)) return false;
    if (!isLegalWalk(rule, sample.observation)) wrong++;
  }
  if (wrong < LEAST_WRONG) return false;
  await used.close();
  for (let sandboxSeed = 1; sandboxSeed <= FIRST_WALKS; sandboxSeed++) {
    const unused = openRecorder({ ...setup, settings: { ...setup.settings, sandboxSeed } }, subject);
    const [sample] = await unused.repeat(rule.name, 1).finally(unused.close);
    if (sample === undefined || !isLegalWalk(rule, sample.observation)) return false;
  }
  return true;
}

export async function explainWalk(diagnosis: Diagnosis, walk: WrongWalk): Promise<Failure | undefined> {
  const { execution, recorder, failure } = diagnosis;
  if (walk.earlier > MOST_REPLAYED_WALKS) return undefined;
  const call = { name: walk.rule.name, args: [] };
  const rule = execution.plan.checks
    .map((it) => it.rule)
    .filter(isGraphRule)
    .find((it) => it.aspect === "edges");
  await recorder.replay([]);
  const opening = await recorder.call(call, rule?.name);
  if (walk.earlier === 0)
    return wentAs(opening, walk.seen) ? explainFirstWalk(diagnosis, walk, opening) : undefined;

  const spoiling =
    rule &&
    changesOf(execution, rule, opening.steps, graphSeen(execution, rule.name)?.returned).find(
      ({ lost, gained }) => lost.length + gained.length > 0,
    );
  if (rule && spoiling) {
    const { index } = spoiling;
    const blame = {
      culprit: index,
      to: index,
      notes: { [index]: describeChange(execution, spell(execution, rule.name), spoiling) },
    };
    return afterCall(execution, withTrace(diagnosis, opening, blame) ?? failure, call);
  }
  await recorder.repeat(call.name, walk.earlier - 1);
  const recording = await recorder.call(call);
  if (!wentAs(recording, walk.seen)) return undefined;
  const blame = walkBlame(execution, recording, failure, walk);
  const [first, path] = [opening.observation?.returned, walk.seen.returned];
  const goesOn =
    Array.isArray(first) &&
    Array.isArray(path) &&
    walk.place === first.length &&
    isSameValue(path.slice(0, first.length), first);
  if (goesOn) return afterCall(execution, withTrace(diagnosis, recording, blame) ?? failure, call);
  const isKept =
    walk.rule.aspect === "legal" &&
    !isFatal(walk.seen.problem) &&
    (await areOnlyLaterWalksWrong(diagnosis.setup, diagnosis.subject, recorder, walk.rule));
  return isKept ? withTraceAfter(diagnosis, call, recording, blame) : withTrace(diagnosis, recording, blame);
}

async function explainFirstWalk(
  diagnosis: Diagnosis,
  walk: WrongWalk,
  first: Recording,
): Promise<Failure | undefined> {
  const { execution, recorder, failure } = diagnosis;
  if (failure.kind === "missing-move" && leavesToChance(execution, first)) {
    // The choice itself is not at fault if later calls never come to it.
    const call = { name: walk.rule.name, args: [] };
    const next = await recorder.call(call);
    if (wentAs(next, walk.seen) && !leavesToChance(execution, next))
      return withTraceAfter(diagnosis, call, next, returnBlame(next.steps));
  }
  return withTrace(diagnosis, first, walkBlame(execution, first, failure, walk));
}

function isChoice(execution: Execution, { location }: Step): boolean {
  return CHANCE.test(lineAt(execution, location)?.code ?? "");
}

function leavesToChance(execution: Execution, { steps }: Recording): boolean {
  return steps.some((step) => isChoice(execution, step));
}

/** The step that made the wrong node of the path, the test that ended it too soon, or the choice that is no real one. */
function walkBlame(
  execution: Execution,
  recording: Recording,
  failure: Failure,
  { rule, seen, place }: WrongWalk,
): Blame | undefined {
  const { steps } = recording;
  const path = seen.returned;
  if (!Array.isArray(path) || place === undefined) return callBlame(execution, recording, failure, seen, {});
  const ending = returnBlame(steps);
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
