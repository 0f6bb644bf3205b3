// How the calls of a run are sent to a sandbox, and where their observations are found.
import type { Execution } from "../../execution/execution.ts";
import type { Request } from "../../execution/runner.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import { namesOf, type Plan, type PlannedCall, type Run } from "../../model/plan.ts";
import { byId, remembered } from "../../model/remembered.ts";
import { batchesOf, scenarioOf } from "../../model/scenario.ts";
import type { CallRule } from "./options.ts";

export const requestsOf: (run: Run) => Request[] = remembered((run: Run) =>
  batchesOf(run.calls).map((calls, index) => ({
    key: index === 0 ? run.id : `${run.id} ${index}`,
    names: namesOf(run),
    isAdvice: run.advice !== undefined,
    scenario: { ...scenarioOf(calls), survivesErrors: calls.some(({ raises }) => raises !== undefined) },
  })),
);

/** By the place of each call. One that was not made, or whose observation was lost, has none. */
export function observationsOf({ evidence }: Execution, run: Run): (Observation | null | undefined)[] {
  const found = requestsOf(run).map(({ key }) => evidence.results[key]?.observations ?? []);
  return found.length === 1 ? (found[0] ?? []) : found.map(([seen]) => seen);
}

export function runsOf(rule: CallRule, { runs }: Plan): Run[] {
  return rule.runs.flatMap((id) => byId(runs).get(id) ?? []);
}

/** A problem of a call, unless the call was meant to throw and did. */
export function unaskedProblem(
  call: PlannedCall | undefined,
  seen: Observation | null | undefined,
): Problem | undefined {
  return call?.raises !== undefined && seen?.problem?.kind === "exception" ? undefined : seen?.problem;
}

/** The first call that did not come to an answer. */
export function unansweredIn(execution: Execution, run: Run): PlannedCall | undefined {
  const seen = observationsOf(execution, run);
  return run.calls.find((call, index) => !seen[index] || unaskedProblem(call, seen[index]));
}
