// The checks that every assignment begins with: the file loads, and has each name.
import { distance } from "fastest-levenshtein";
import type { Assignment, Wanted } from "../../model/assignment.ts";
import type { Loaded } from "../../model/observation.ts";
import type { Failure, FailureKind } from "../../model/report.ts";
import { printedBy, problemFailure } from "./problem.ts";
import { acceptedSpellings, failed, locationOf, type Outcome, PASSED, spell, type Trial } from "./trial.ts";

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
];

/** Whether the module is fit to be called. */
export function isUsable({ problem, exports }: Loaded, assignment: Assignment): boolean {
  if (problem === undefined) return true;
  const hasAll = assignment.exports.every(({ name }) => Object.hasOwn(exports, name));
  return assignment.toleratesUnfinishedLoad && FORGIVABLE.includes(problem.kind) && hasAll;
}

export function judgeLoad(trial: Trial): Outcome {
  const { loaded, outline } = trial.evidence;
  if (outline.texts[trial.entry]?.trim() === "") {
    const hint = "Did you save the file before you checked it or handed it in?";
    return failed({
      kind: "unreadable-file",
      message: `${trial.entry} is empty.`,
      hint,
      hintId: "empty-file",
    });
  }
  if (loaded.problem === undefined || isUsable(loaded, trial.assignment)) return PASSED;
  const failure = {
    ...problemFailure(trial, loaded.problem, `Loading ${trial.entry}`),
    printed: printedBy(loaded),
  };
  if (failure.kind !== "input" && failure.kind !== "exit") return failed(failure);
  const guard =
    trial.language === "python"
      ? 'if __name__ == "__main__":'
      : "if (process.argv[1] === import.meta.filename)";
  const hint = `Is the code that plays or ends the program behind a main guard, so that importing the file does not run it? One is: ${guard}`;
  return failed({ ...failure, hint, hintId: "no-main-guard" });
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
    return failed({
      kind: "missing-export",
      message: `${trial.entry} defines ${unexported.map((it) => spell(trial, it)).join(", ")} but does not export ${unexported.length > 1 ? "them" : "it"}.`,
      hint: "Did you forget the word export, or to list the name in module.exports?",
      hintId: "forgotten-export",
      location,
    });
  }
  const verb = trial.language === "python" ? "define" : "export";
  const message = `${trial.entry} does not ${verb} ${kind === "function" ? "a function named " : ""}${spelling}.`;
  return failed({ kind: "missing-export", message, ...explainAbsence(trial, wanted) });
}

function isUnexported(trial: Trial, name: string): boolean {
  const { loaded, outline } = trial.evidence;
  const isDefined = outline.definitions.some((it) => it.isTopLevel && it.name === spell(trial, name));
  return trial.language !== "python" && isDefined && loaded.exports[name] === undefined;
}

function explainAbsence(trial: Trial, { name }: Wanted): Partial<Failure> {
  const { loaded, outline } = trial.evidence;
  const spelling = spell(trial, name);
  const nested = outline.definitions.find((it) => it.name === spelling && !it.isTopLevel);
  if (nested !== undefined && trial.language === "python") {
    const hint = `Is ${spelling} indented, inside a class, a function or the main guard?`;
    return { hint, hintId: "nested-definition", location: nested.location };
  }
  const taken = trial.assignment.exports.flatMap((it) => acceptedSpellings(trial, it.name));
  const fold = (text: string): string => text.toLowerCase().replaceAll("_", "");
  const own = outline.definitions.filter((it) => it.isTopLevel).map((it) => it.name);
  const near = [...loaded.offered, ...own].find(
    (other) =>
      !taken.includes(other) &&
      distance(fold(other), fold(spelling)) <= Math.min(2, Math.floor(spelling.length / 4)),
  );
  if (near === undefined) return {};
  const location = outline.definitions.find((it) => it.name === near)?.location;
  return {
    hint: `Is ${near} meant to be ${spelling}? The name must match letter for letter.`,
    hintId: "misspelt-name",
    location,
  };
}
