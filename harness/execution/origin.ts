import type { Symptom } from "../model/hint.ts";
import type { Observation, Problem } from "../model/observation.ts";
import type { PlannedCall } from "../model/plan.ts";
import type { Failure } from "../model/report.ts";

/** Where a failure arose, from which its cause is looked for: first by hints, then by a trace. */
export interface Origin {
  /** Loading the file, a `name` that is not there, a `call`, exported `data`, or code that may use all of the `file`. */
  of: "load" | "name" | "call" | "data" | "file";
  /** The canonical name of the export concerned. */
  name?: string;
  problem?: Problem;
  /** For a call that has one right answer: that answer, and what was seen. */
  call?: PlannedCall;
  seen?: Observation;
  /** For data that holds nothing at all, or too little to count as filled. */
  holds?: "nothing" | "little";
}

/** A failure, with what hints are chosen by. */
export interface Fault {
  failure: Failure;
  origin?: Origin;
  /** What the assignment's own hints are shown. Without it, none of them is tried. */
  symptom?: Partial<Symptom>;
}

/** Whether code was stopped at a limit that a loop without end would reach. */
export function isEndless(problem: Pick<Problem, "kind"> | undefined): boolean {
  return problem?.kind === "timeout" || problem?.kind === "memory" || problem?.kind === "output-limit";
}
