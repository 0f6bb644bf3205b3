// Whether a file has loaded well enough to be graded.

import { profileOf } from "../languages/profile.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Loaded } from "../model/observation.ts";
import type { FailureKind } from "../model/report.ts";
import { type Execution, spell } from "./execution.ts";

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
  // Importing a program may run it, without the arguments or the input that it needs.
  if (assignment.start?.programInput && ["exception", "exit", "input"].includes(problem.kind)) return hasAll;
  return assignment.toleratesUnfinishedLoad && FORGIVABLE.includes(problem.kind) && hasAll;
}

export function isUnexported(execution: Execution, name: string): boolean {
  const { loaded, outline } = execution.evidence;
  const isDefined = outline.definitions.some((it) => it.isTopLevel && it.name === spell(execution, name));
  return profileOf(execution.language).needsExport && isDefined && loaded.exports[name] === undefined;
}
