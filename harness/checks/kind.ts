// What a kind of check gives to grading: which scenarios to run, and what to make of their results.
import type { Diagnosis } from "../diagnosis/diagnosis.ts";
import type { Execution } from "../execution/execution.ts";
import type { Fault } from "../execution/origin.ts";
import type { Runner } from "../execution/runner.ts";
import type { Plan, PlannedCheck, Rule } from "../model/plan.ts";
import type { Advice, Failure } from "../model/report.ts";

export interface Kind<R extends Rule = Rule> {
  /** The exports that a rule is about. A check that runs code waits until they exist. */
  names?(rule: R, plan: Plan): string[];
  /** The names of the files that a rule's cases give or expect. */
  files?(rule: R, plan: Plan): string[];
  /** It is judged from the source alone, so nothing that a runtime lacks can be why it fails. */
  readsSource?: true;
  /** It is judged on `Execution.roots`. */
  needsSyntax?: true;
  /** Runs the scenarios of all the Plan's checks of this kind. They must hold no expected answer. */
  observe?(runner: Runner, checks: PlannedCheck<R>[]): Promise<void>;
  /** A pure function of what was observed. */
  judge(execution: Execution, check: PlannedCheck<R>): Outcome;
  /** What is unwise, but not scored. */
  advise?(execution: Execution): Advice[];
  /** For a handout: what the check demands that its title does not say, each as the end of a sentence. */
  demands?(rule: R, plan: Plan): string[];
}

export interface Failed extends Fault {
  is: "failed";
  /** Runs it again, recorded, for the line at fault and a trace. It never changes the verdict. */
  explain?(diagnosis: Diagnosis): Promise<Failure | undefined>;
  /** Whether this other failed check is the cause, so that only that one is shown. */
  followsFrom?(other: PlannedCheck): boolean;
  /** A load that stopped early cannot be why it failed. */
  isClearOfLoad?: boolean;
}

export type Outcome =
  | { is: "passed" }
  | Failed
  /** `by` is the check to blame, where the rule knows it. `name` is the export that was not observed. */
  | { is: "blocked"; by?: string; name?: string }
  /** Nothing is wrong that this check is about, but the check of the result's type has something to say. */
  | { is: "deferred"; name: string };

export const PASSED: Outcome = { is: "passed" };

export function failed(failure: Failure, details: Omit<Failed, "is" | "failure"> = {}): Failed {
  return { is: "failed", failure, ...details };
}
