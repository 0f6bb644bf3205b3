import { profileOf } from "../languages/profile.ts";
import type { Observation, Problem } from "../model/observation.ts";
import type { Failure } from "../model/report.ts";
import { inWords } from "../model/text.ts";
import type { Execution } from "./execution.ts";
import { codeFrame } from "./frame.ts";

/** A problem as a sentence. `subject` is what was running: "Loading nim.ts", "The call". */
export function describeProblem(execution: Execution, problem: Problem, subject: string): string {
  const { kind, detail, repeats } = problem;
  switch (kind) {
    case "syntax-error":
      return `The code cannot be read: ${detail.replace(/\.$/, "")}.`;
    case "exception":
      return `${subject} ${profileOf(execution.language).threw} ${detail}`;
    case "missing-package":
      return `${subject} used the package "${detail}", but no package is available while grading.`;
    case "unsupported":
      return `${subject} used ${detail}, which the grader does not have.`;
    case "stack-overflow":
      return `${subject} recursed too deeply and overflowed the stack.`;
    case "timeout":
      if (repeats !== undefined)
        return `${subject} is stuck in a loop that never ends: ${whyStuck(repeats.unchanged)}.`;
      return detail === "total"
        ? "The calls were so slow that together they ran out of time. This one was next."
        : `${subject} did not finish within the time limit, and was stopped.`;
    case "memory":
      return `${subject} used too much memory, and was stopped.`;
    case "output-limit":
      return `${subject} printed too much output, and was stopped.`;
    case "exit":
      return `${subject} ended the whole program with ${detail}.`;
    case "input":
      return `${subject} waited for keyboard input, which never comes while grading.`;
    case "crash":
      return `${subject} crashed: ${detail}.`;
    default:
      return `${detail}.`;
  }
}

function whyStuck(unchanged: string[]): string {
  if (unchanged.length === 0) return "it does the same again and again, and never reaches a way out";
  return `its condition stays true, because ${inWords(unchanged)} never ${unchanged.length === 1 ? "changes" : "change"}`;
}

export function problemFailure(execution: Execution, problem: Problem, subject: string): Failure {
  const { kind, location } = problem;
  const frame = location && codeFrame(execution.evidence.outline.texts, location);
  return { kind, message: describeProblem(execution, problem, subject), location, frame };
}

/** What to show of a call's output. How much a stopped call had printed depends on the clock. */
export function outputOf({ stdout, stderr, problem }: Observation): Pick<Failure, "printed" | "stderr"> {
  return problem?.kind === "timeout" ? {} : { printed: stdout || undefined, stderr: stderr || undefined };
}
