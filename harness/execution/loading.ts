// The checks that every assignment begins with: the file loads, and has each name.

import { termsOf } from "../languages/terms.ts";
import type { Assignment, Wanted } from "../model/assignment.ts";
import type { Loaded, Problem } from "../model/observation.ts";
import type { FailureKind } from "../model/report.ts";
import { type Execution, failed, locationOf, type Outcome, PASSED, spell } from "./execution.ts";
import { printedBy, problemFailure } from "./problem.ts";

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

export function judgeLoad(execution: Execution): Outcome {
  const { loaded, outline } = execution.evidence;
  const isEmpty = outline.texts[execution.entry]?.trim() === "";
  const problem: Problem | undefined = isEmpty
    ? { kind: "unreadable-file", detail: `${execution.entry} is empty` }
    : loaded.problem;
  if (problem === undefined || (!isEmpty && isUsable(loaded, execution.assignment))) return PASSED;
  const failure = {
    ...problemFailure(execution, problem, `Loading ${execution.entry}`),
    printed: printedBy(loaded),
  };
  return failed(failure, { of: "load", problem });
}

export function judgeExport(execution: Execution, wanted: Wanted): Outcome {
  const { name, kind } = wanted;
  const spelling = spell(execution, name);
  const found = execution.evidence.loaded.exports[name];
  const location = locationOf(execution, name);
  if (found !== undefined) {
    if (found.callable || kind === "data") return PASSED;
    return failed({
      kind: "missing-export",
      message: `${spelling} exists, but it is not a function.`,
      location,
    });
  }
  const unexported = execution.assignment.exports
    .filter((it) => isUnexported(execution, it.name))
    .map((it) => it.name);
  if (unexported.includes(name)) {
    if (unexported[0] !== name) return { is: "blocked", by: exportCheckId(unexported[0] ?? name) };
    return failed(
      {
        kind: "missing-export",
        message: `${execution.entry} defines ${unexported.map((it) => spell(execution, it)).join(", ")} but does not export ${unexported.length > 1 ? "them" : "it"}.`,
        location,
      },
      { of: "name", name },
    );
  }
  const message = `${execution.entry} does not ${termsOf(execution.language).offer} ${kind === "function" ? "a function named " : ""}${spelling}.`;
  return failed({ kind: "missing-export", message }, { of: "name", name });
}

export function isUnexported(execution: Execution, name: string): boolean {
  const { loaded, outline } = execution.evidence;
  const isDefined = outline.definitions.some((it) => it.isTopLevel && it.name === spell(execution, name));
  return termsOf(execution.language).needsExport && isDefined && loaded.exports[name] === undefined;
}
