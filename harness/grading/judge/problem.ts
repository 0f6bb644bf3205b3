import type { Observation, Problem } from "../../model/observation.ts";
import type { Failure, FailureKind } from "../../model/report.ts";
import { codeFrame } from "./frame.ts";
import type { Trial } from "./trial.ts";

/** Questions that fit whatever the assignment is. */
const HINTS: Partial<Record<FailureKind, [id: string, question: string]>> = {
  timeout: ["endless-loop", "Is there a loop whose condition never becomes false?"],
  "stack-overflow": [
    "endless-recursion",
    "Does the recursion have a case in which it stops, and does every call get nearer to it?",
  ],
  "output-limit": ["endless-printing", "Is there a loop that prints and never ends?"],
  memory: ["endless-growth", "Is there a loop that keeps adding to a list or a string?"],
};

/** Questions for errors whose own words tell a beginner little. */
const ERROR_HINTS: [words: RegExp, id: string, question: string][] = [
  [/may only appear at the top level/, "unclosed-brace", "Is a closing } missing somewhere above this line?"],
  [
    /^TypeError: (.*not a function|'\w+' object is not callable)/,
    "not-a-function",
    "Is something on this line followed by ( ) though it is no function, or is a method's name misspelt?",
  ],
  [
    /^(ReferenceError|NameError): .* is not defined/,
    "unknown-name",
    "Is the name spelt as it was when it was made, and is it made before this line runs?",
  ],
];

function hintFor({ kind, detail }: Problem): [id?: string, question?: string] {
  if (kind !== "exception" && kind !== "syntax-error") return (detail !== "total" && HINTS[kind]) || [];
  const [, id, question] = ERROR_HINTS.find(([words]) => words.test(detail)) ?? [];
  return [id, question];
}

/** A problem as a sentence. `subject` is what was running: "Loading nim.ts", "The call". */
export function describeProblem(trial: Trial, { kind, detail }: Problem, subject: string): string {
  const python = trial.language === "python";
  switch (kind) {
    case "syntax-error":
      return `The code cannot be read: ${detail.replace(/\.$/, "")}.`;
    case "exception":
      return `${subject} ${python ? "raised" : "threw"} ${detail}`;
    case "missing-package":
      return `${subject} used the package "${detail}", but no package is available while grading.`;
    case "unsupported":
      return `${subject} used ${detail}, which the grader does not have.`;
    case "stack-overflow":
      return `${subject} recursed too deeply and overflowed the stack.`;
    case "timeout":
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

export function problemFailure(trial: Trial, problem: Problem, subject: string): Failure {
  const { kind, location } = problem;
  const [hintId, hint] = hintFor(problem);
  const frame = location && codeFrame(trial.evidence.outline.texts, location);
  return { kind, message: describeProblem(trial, problem, subject), hint, hintId, location, frame };
}

/** What to show of a call's output. How much a stopped call had printed depends on the clock. */
export function printedBy({
  stdout = "",
  stderr = "",
  problem,
}: Pick<Observation, "stdout" | "stderr" | "problem">): string | undefined {
  return problem?.kind === "timeout" ? undefined : stdout + stderr || undefined;
}
