// The checks that every assignment begins with: the file loads, and has each name.
import type { Assignment, Wanted } from "../../model/assignment.ts";
import type { Loaded, Problem } from "../../model/observation.ts";
import type { FailureKind } from "../../model/report.ts";
import { termsOf } from "./dialects.ts";
import { printedBy, problemFailure } from "./problem.ts";
import { failed, locationOf, type Outcome, PASSED, spell, type Trial } from "./trial.ts";

export const LOAD_CHECK = "load";

export function exportCheckId(name: string): string {
  return `exports.${name}`;
}

/** Ways to stop that a long simulation, saving its result, or ending the program afterwards can bring about. */
const FORGIVABLE: FailureKind[] = [
  "exception",
  "timeout",
  "memory",
  "output-limit",
  "stack-overflow",
  "missing-package",
  "unsupported",
  "syntax-error",
  "exit",
  "input",
];

/** Whether the module is fit to be called. */
export function isUsable({ problem, exports }: Loaded, assignment: Assignment): boolean {
  if (problem === undefined) return true;
  const hasAll = assignment.exports.every(({ name }) => Object.hasOwn(exports, name));
  return assignment.toleratesUnfinishedLoad && FORGIVABLE.includes(problem.kind) && hasAll;
}

export function judgeLoad(trial: Trial): Outcome {
  const { loaded, outline } = trial.evidence;
  const isEmpty = outline.texts[trial.entry]?.trim() === "";
  const problem: Problem | undefined = isEmpty
    ? { kind: "unreadable-file", detail: `${trial.entry} is empty` }
    : loaded.problem;
  if (problem === undefined || (!isEmpty && isUsable(loaded, trial.assignment))) return PASSED;
  const failure = { ...problemFailure(trial, problem, `Loading ${trial.entry}`), printed: printedBy(loaded) };
  return failed(failure, { of: "load", problem });
}

export function judgeExport(trial: Trial, wanted: Wanted): Outcome {
  const { name, kind } = wanted;
  const spelling = spell(trial, name);
  const found = trial.evidence.loaded.exports[name];
  const location = locationOf(trial, name);
  if (found !== undefined) {
    if (found.callable || kind === "data") return PASSED;
    return failed({
      kind: "missing-export",
      message: `${spelling} exists, but it is not a function.`,
      location,
    });
  }
  const unexported = trial.assignment.exports
    .filter((it) => isUnexported(trial, it.name))
    .map((it) => it.name);
  if (unexported.includes(name)) {
    if (unexported[0] !== name) return { is: "blocked", by: exportCheckId(unexported[0] ?? name) };
    return failed(
      {
        kind: "missing-export",
        message: `${trial.entry} defines ${unexported.map((it) => spell(trial, it)).join(", ")} but does not export ${unexported.length > 1 ? "them" : "it"}.`,
        location,
      },
      { of: "name", name },
    );
  }
  const message = `${trial.entry} does not ${termsOf(trial.language).offer} ${kind === "function" ? "a function named " : ""}${spelling}.`;
  return failed({ kind: "missing-export", message }, { of: "name", name });
}

export function isUnexported(trial: Trial, name: string): boolean {
  const { loaded, outline } = trial.evidence;
  const isDefined = outline.definitions.some((it) => it.isTopLevel && it.name === spell(trial, name));
  return termsOf(trial.language).needsExport && isDefined && loaded.exports[name] === undefined;
}
