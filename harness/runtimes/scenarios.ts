// What all runtimes share in running scenarios: taking them in turn, and the result of one that was stopped.
import type { Problem } from "../model/observation.ts";
import { type Budget, problemIn, type Result, type Scenario } from "../model/scenario.ts";
import type { Inspection } from "../model/session.ts";

/** A runtime's side of a Session. A scenario that recurs from one student to the next is the same object each time. */
export interface Runtime {
  readonly spentMs: number;
  inspect(): Inspection | Promise<Inspection>;
  /** With `hasSequel`, the result goes nowhere before another scenario has run, unless it holds a problem. */
  run(scenario: Scenario, budget: Budget & { hasSequel?: boolean }): Result | Promise<Result>;
  close(): void | Promise<void>;
}

/** As `Session.run`. */
export async function runInTurn(runtime: Runtime, scenarios: Scenario[], budget: Budget): Promise<Result[]> {
  const deadline = runtime.spentMs + budget.totalMs;
  const results: Result[] = [];
  for (const [index, scenario] of scenarios.entries()) {
    const totalMs = Math.max(deadline - runtime.spentMs, 1);
    const result = await runtime.run(scenario, {
      ...budget,
      totalMs,
      hasSequel: index < scenarios.length - 1,
    });
    results.push(result);
    if (problemIn(scenario, result) !== undefined) break;
  }
  return results;
}

/** For a scenario whose sandbox was ended from outside, after so many of its calls had begun. */
export function stoppedResult(scenario: Scenario, problem: Problem, callsBegun = 0): Result {
  if (scenario.record !== undefined) return { observations: [], steps: [], isCut: true };
  if (scenario.do === "import") return { observations: [], loaded: { exports: {}, offered: [], problem } };
  if (scenario.repeat !== undefined)
    return { observations: [], samples: [{ observation: { problem }, count: 1 }] };
  const lost = scenario.do === "call" ? scenario.calls.slice(1, callsBegun).map(() => null) : [];
  return { observations: [...lost, { problem }] };
}
