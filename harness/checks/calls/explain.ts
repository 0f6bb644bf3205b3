// Records a failing call again: alone, or else after the earlier calls that have left something behind.

import { type Diagnosis, wentAs, withRepair, withTrace, withTraceAfter } from "../../diagnosis/diagnosis.ts";
import { callBlame } from "../../diagnosis/trace/calls.ts";
import type { Execution } from "../../execution/execution.ts";
import type { Observation } from "../../model/observation.ts";
import type { Call, Run } from "../../model/plan.ts";
import type { Failure } from "../../model/report.ts";
import { scenarioOf } from "../../model/scenario.ts";
import type { Recording } from "../../model/trace.ts";
import type { Exchange } from "./options.ts";
import { probesOf } from "./probes.ts";
import { observationsOf } from "./runs.ts";
import { shrunk } from "./smaller.ts";

export async function explainCall(
  diagnosis: Diagnosis,
  run: Run,
  index: number,
  seen: Observation,
): Promise<Failure | undefined> {
  const { execution, recorder, failure } = diagnosis;
  const call = run.calls[index];
  if (call === undefined) return undefined;
  const smaller = await shrunk(diagnosis, { run, call, seen });
  const explained =
    (smaller && (await explainAlone(smaller.diagnosis, smaller.exchange))) ??
    (await explainAlone(diagnosis, { run, call, seen }));
  if (explained !== undefined) return explained;
  const failingAfter = async (earlier: Call[]): Promise<Recording | undefined> => {
    await recorder.replay(earlier);
    const recording = await recorder.call(call);
    return wentAs(recording, seen) ? recording : undefined;
  };
  for (const earlier of historiesOf(execution, run.id, index)) {
    const recording = await failingAfter(earlier);
    if (recording === undefined) continue;
    // Where chance is allowed, the earlier calls have only used some of it up.
    const cause = call.example === undefined ? await turningPoint(earlier, failingAfter) : undefined;
    const blame = callBlame(execution, recording, failure, seen, call);
    // With no history at all, it was only another recording that had left something behind.
    return cause === undefined
      ? withTrace(diagnosis, recording, blame)
      : withTraceAfter(diagnosis, cause, recording, blame);
  }
  return undefined;
}

/** Undefined if the call goes differently when no other has come before it. */
async function explainAlone(
  diagnosis: Diagnosis,
  { run, call, seen }: Exchange,
): Promise<Failure | undefined> {
  const { execution, recorder, failure } = diagnosis;
  let recording = await recorder.call(call);
  const isLong = recording.isCut && !wentAs(recording, seen);
  if (isLong) recording = await recorder.ending(scenarioOf([call]), [{ do: "import" }]);
  if (!wentAs(recording, seen)) return isLong ? failure : undefined;
  const blame = callBlame(execution, recording, failure, seen, call);
  return withRepair(diagnosis, recording, blame, probesOf(execution, run, call));
}

/** The call that spoils things: all is well after the calls before it, and not after it. Found by halving. */
async function turningPoint(
  history: Call[],
  failsAfter: (earlier: Call[]) => Promise<unknown>,
): Promise<Call | undefined> {
  let [sound, spoilt] = [0, history.length];
  while (spoilt - sound > 1) {
    const middle = Math.floor((sound + spoilt) / 2);
    if (await failsAfter(history.slice(0, middle))) spoilt = middle;
    else sound = middle;
  }
  return history[spoilt - 1];
}

/** What may have to come before a call for it to go wrong, from the least to all that did come before it. */
function historiesOf(execution: Execution, runId: string, index: number): Call[][] {
  const { plan } = execution;
  const runs = plan.runs.slice(0, plan.runs.findIndex(({ id }) => id === runId) + 1);
  const all = runs.flatMap((run) => {
    const seen = observationsOf(execution, run);
    return run.calls
      .slice(0, run.id === runId ? index : undefined)
      .filter(({ input, files }, at) => !input && !files && seen[at] && seen[at].problem === undefined);
  });
  const own = all.filter(({ name }) => name === runs.at(-1)?.calls[index]?.name);
  const histories = [own.slice(-1), own, all, []];
  return histories.filter((it, at) => histories.findIndex(({ length }) => length === it.length) === at);
}
