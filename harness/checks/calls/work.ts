// A bound on a call's work, as a multiple of the reference's. Each call is counted alone, in an embedded engine.
import type { Execution } from "../../execution/execution.ts";
import type { Runner } from "../../execution/runner.ts";
import { GraderFault } from "../../model/fault.ts";
import { dialectOf } from "../../model/language.ts";
import { isFatal } from "../../model/observation.ts";
import type { PlannedCall, Run } from "../../model/plan.ts";
import { scenarioOf } from "../../model/scenario.ts";
import { plural } from "../../model/text.ts";
import { partsOf, type Value } from "../../model/value.ts";
import type { Reference } from "../reference.ts";
import type { Inspector } from "./options.ts";

const MOST_COUNTED_CALLS = 50;
/** What one turn of a small loop takes, in either engine. */
const STEPS_PER_TURN = 500;
/** In a call shorter than this, the style counts for more than the method. */
const LEAST_STEPS = 40 * STEPS_PER_TURN;
/** Room for the same loop being dearer in one engine than in the other. */
const BETWEEN_ENGINES = 3;
/** Even a built-in takes this many steps for each item that it looks at. */
const LEAST_STEPS_PER_ITEM = 10;

const keyOf = ({ id }: Run, index: number): string => `${id} work ${index}`;

export async function withSteps(calls: PlannedCall[], reference: Reference): Promise<PlannedCall[]> {
  if (calls.length > MOST_COUNTED_CALLS)
    throw new Error(`work is counted for at most ${MOST_COUNTED_CALLS} cases. A few large ones tell most`);
  const counted: PlannedCall[] = [];
  for (const call of calls) {
    const { steps, problem } = await reference.count(scenarioOf([call]));
    if (steps === undefined || problem !== undefined)
      throw new Error("work is counted in the embedded runtime, which cannot run the reference");
    counted.push({ ...call, steps });
  }
  return counted;
}

function mostStepsOf({ language }: Execution, { work }: Run, call: PlannedCall): number {
  const [times, steps] = [work?.times ?? 0, Math.max(call.steps ?? 0, LEAST_STEPS)];
  if (work?.dialect === dialectOf(language)) return times * steps;
  // Where the reference goes through its data with a built-in, such as `sum`, the other language may need a loop.
  const items = sizeOf([call.args, call.returns ?? null]);
  const loop = (call.steps ?? 0) >= LEAST_STEPS_PER_ITEM * items ? STEPS_PER_TURN * items : 0;
  return times * BETWEEN_ENGINES * Math.max(steps, loop);
}

function sizeOf(value: Value): number {
  if (typeof value === "string") return value.length;
  return (partsOf(value) ?? []).reduce<number>((sum, it) => sum + sizeOf(it), 1);
}

/** Counts the calls of a run, up to the first that takes too much. */
export async function countWork(runner: Runner, run: Run): Promise<void> {
  for (const [index, call] of run.calls.entries()) {
    const { steps = Infinity } = await runner.count(keyOf(run, index), scenarioOf([call]));
    if (steps > mostStepsOf(runner.execution, run, call)) return;
  }
}

export const examineWork: Inspector = ({ run, call }, execution) => {
  const counted =
    call.steps === undefined ? undefined : execution.evidence.results[keyOf(run, run.calls.indexOf(call))];
  if (counted === undefined) return undefined;
  const { steps, problem } = counted.observations[0] ?? {};
  const isStopped = isFatal(problem) || problem?.kind === "stack-overflow";
  if (!isStopped && (steps === undefined || problem !== undefined))
    throw new GraderFault(
      "environment",
      "This assignment counts the steps that a call takes. That can only be done in the embedded runtime, which cannot run this code. Do without the packages that it uses, or have a person grade it.",
    );
  const times = (steps ?? Infinity) / mostStepsOf(execution, run, call);
  if (times <= 1 && !isStopped) return undefined;
  const excess = isStopped
    ? "far more steps than"
    : times < 2
      ? "more steps than"
      : `${plural(Math.floor(times), "time")} as many steps as`;
  return () => ({
    kind: "too-much-work",
    message: `The call gave the right answer, but took ${excess} it may. It needs a method that does less work.`,
  });
};
