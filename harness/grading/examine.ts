import { countOf, needsMoreWalks } from "../checks/graph/walks.ts";
import { isUsable } from "../execution/loading.ts";
import { runOne, type Subject } from "../execution/open.ts";
import { keepLoaded, type Sandbox } from "../execution/sandbox.ts";
import type { Setup } from "../model/grader.ts";
import { type Evidence, isFatal, type Observation, type Sample } from "../model/observation.ts";
import { namesOf, type Plan, type Run, type WalkRule } from "../model/plan.ts";
import { remembered } from "../model/remembered.ts";
import type { Isolation } from "../model/report.ts";
import type { Scenario } from "../model/scenario.ts";
import type { Session } from "../model/session.ts";
import type { Limits } from "../model/settings.ts";

/** Enough that a walk with 1 chance in 500 is all but sure to be among the first lot. */
const FIRST_WALKS = 5000;
const MORE_WALKS = 15_000;
/** After one hang the score is 0, and the other functions are only run for the sake of feedback. */
const AFTER_HANG_FACTOR = 1 / 4;

/** The sandbox is never shown an answer. */
const scenarioOf = remembered(
  ({ calls }: Run): Scenario => ({
    do: "call",
    calls: calls.map(({ name, args, reuse }) => ({ name, args, reuse })),
    survivesErrors: calls.some(({ raises }) => raises !== undefined),
  }),
);

export interface Examination {
  evidence: Evidence;
  isolation: Isolation;
  lack: Session["lack"];
}

/** Runs a submission through a Plan, and records what it does. */
export async function examine(setup: Setup, subject: Subject, plan: Plan): Promise<Examination> {
  const sandbox = keepLoaded(setup, subject);
  try {
    const { isolation, ...opening } = await sandbox.start();
    const evidence: Evidence = { ...opening, runs: {}, values: {}, samples: {} };
    if (isUsable(evidence.loaded, subject.assignment))
      await gather(sandbox, subject, plan, setup.settings.limits, evidence);
    return { evidence, isolation, lack: sandbox.lack };
  } finally {
    await sandbox.discard();
  }
}

async function gather(
  sandbox: Sandbox,
  subject: Subject,
  plan: Plan,
  limits: Limits,
  evidence: Evidence,
): Promise<void> {
  const { exports } = evidence.loaded;
  const stopped = new Set<string>();
  const isCallable = (name: string): boolean => exports[name]?.callable === true && !stopped.has(name);
  const callMs = (isScored = true): number =>
    limits.callMs * (isScored && stopped.size === 0 ? 1 : AFTER_HANG_FACTOR);
  const recover = async (name: string | undefined, last: Observation | null | undefined): Promise<void> => {
    if (name === undefined || !isFatal(last?.problem)) return;
    stopped.add(name);
    await sandbox.discard();
  };

  const isReady = (run: Run): boolean => namesOf(run).every(isCallable);
  const timeLeft = (): number => Math.max(sandbox.timeLeft(), 1);

  /** `answered` is what the run has given so far. */
  const perform = async (run: Run, answered?: (Observation | null)[]): Promise<void> => {
    const { id, calls, advice } = run;
    const session = isReady(run) ? await sandbox.session() : undefined;
    if (session === undefined) return;
    const seen =
      answered ??
      (await runOne(session, scenarioOf(run), callMs(advice === undefined), timeLeft())).observations;
    evidence.runs[id] = seen;
    await recover(calls[seen.length - 1]?.name, seen.at(-1));
  };

  /** Runs are asked for all at once. From the first problem on they go one by one, since it may change what is left. */
  const performAll = async (areScored: boolean): Promise<void> => {
    const runs = plan.runs.filter((run) => (run.advice === undefined) === areScored && isReady(run));
    const session = runs.length > 1 ? await sandbox.session() : undefined;
    const answers = await session?.run(runs.map(scenarioOf), {
      limitMs: callMs(areScored),
      totalMs: timeLeft(),
    });
    if (answers?.length === 0) await sandbox.start();
    for (const [index, run] of runs.entries()) await perform(run, answers?.[index]?.observations);
  };

  await performAll(true);
  for (const { name } of subject.assignment.exports.filter(
    (it) => it.kind === "data" && it.name in exports,
  )) {
    const session = await sandbox.session();
    const seen = session && (await runOne(session, { do: "read", name }, callMs())).observations[0];
    if (seen) evidence.values[name] = seen;
    await recover(name, seen);
  }
  for (const { rule } of plan.checks) {
    if (rule.kind !== "walks" || rule.name in evidence.samples || !isCallable(rule.name)) continue;
    const session = await sandbox.session();
    if (session === undefined) continue;
    evidence.samples[rule.name] = await sampleWalks(session, rule, limits);
    await recover(rule.name, evidence.samples[rule.name]?.at(-1)?.observation);
  }
  // Last, so that nothing which is only advice can spoil what is scored.
  await performAll(false);
}

async function sampleWalks(session: Session, rule: WalkRule, limits: Limits): Promise<Sample[]> {
  const deadline = session.spentMs + limits.samplingMs;
  const samples: Sample[] = [];
  while (needsMoreWalks(rule, samples) && session.spentMs < deadline) {
    const count = Math.min(samples.length === 0 ? FIRST_WALKS : MORE_WALKS, rule.atMost - countOf(samples));
    // A first call may build a table, so it gets as long as loading does.
    const { samples: more = [] } = await runOne(
      session,
      { do: "call", calls: [{ name: rule.name, args: [] }], repeat: count },
      Math.max(limits.callMs, limits.loadMs),
      deadline - session.spentMs,
    );
    if (countOf(more) === 0) break;
    samples.push(...more);
  }
  return samples;
}
