// The calls on which edits of a failing function are screened.

import type { Probe } from "../../diagnosis/repair/search.ts";
import type { Execution } from "../../execution/execution.ts";
import type { Observation } from "../../model/observation.ts";
import type { PlannedCall, Run } from "../../model/plan.ts";
import { batchesOf, scenarioOf } from "../../model/scenario.ts";
import { EXAMINERS } from "./aspects.ts";
import { type Exchange, isCallRule } from "./options.ts";

const OTHER_CALLS = 16;
/** In characters of JSON. A longer call is there to test speed. */
const LONGEST_CALL = 1000;

type Planned = Pick<Exchange, "run" | "call">;

/** Whether an observation passes every check that looks at its run. */
function isRight(execution: Execution, { run, call }: Planned, seen: Observation): boolean {
  return execution.plan.checks.every(
    ({ rule }) =>
      !isCallRule(rule) ||
      !rule.runs.includes(run.id) ||
      rule.aspects.every((aspect) => EXAMINERS[aspect]({ run, call, seen }, execution) === undefined),
  );
}

/** The failing call, and then others of the same function, spread evenly over all of them. */
export function probesOf(execution: Execution, run: Run, call: PlannedCall): Probe[] {
  const all = execution.plan.runs
    .filter(({ advice, work }) => advice === undefined && work === undefined)
    .flatMap((it) => it.calls.flatMap((other) => (other.name === call.name ? { run: it, call: other } : [])));
  const stride = Math.ceil(all.length / OTHER_CALLS);
  const others = all.filter(
    (it, at) => at % stride === 0 && JSON.stringify(it.call.args).length < LONGEST_CALL,
  );
  const batches = batchesOf(others.map((it) => ({ ...it.call, reuse: undefined, planned: it })));
  return [[{ run, call }], ...batches.map((batch) => batch.map(({ planned }) => planned))].map((batch) => ({
    scenario: {
      ...scenarioOf(batch.map((it) => ({ ...it.call, reuse: undefined }))),
      survivesErrors: batch.some((it) => it.call.raises !== undefined),
    },
    passes: (observations) =>
      batch.every((it, at) => {
        const seen = observations[at];
        return (
          seen !== undefined && (seen.problem ? it.call.raises !== undefined : isRight(execution, it, seen))
        );
      }),
  }));
}
