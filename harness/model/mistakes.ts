// What to call a mistake when students who share it are listed together.
import type { Failure, FailureKind } from "./report.ts";

const KIND_TITLES: Record<FailureKind, string> = {
  "missing-file": "There is no file to grade",
  "unreadable-file": "The file cannot be read",
  "too-large": "The submission is too large",
  "syntax-error": "The code has a syntax error",
  "missing-export": "A required name is missing",
  "missing-package": "Uses a package that is not available",
  "missing-documentation": "Documentation is missing",
  unsupported: "Uses something that the grader lacks",
  exception: "Stops with an error",
  "stack-overflow": "Recurses too deeply",
  timeout: "Runs out of time",
  memory: "Runs out of memory",
  "output-limit": "Prints too much",
  exit: "Ends the whole program",
  input: "Waits for keyboard input",
  crash: "Crashes the runtime",
  "wrong-value": "Returns a wrong value",
  "wrong-type": "Gives the wrong kind of value",
  "wrong-output": "Prints the wrong text",
  "wrong-file": "Writes a wrong file",
  "wrong-exit": "Ends with the wrong status",
  "changed-input": "Changes its argument",
  "shared-result": "Returns the same object again",
  "forbidden-construct": "Uses something that is not allowed",
  "missing-construct": "Does not use what is required",
  "too-much-work": "Takes too many steps",
  "wrong-graph": "The graph is wrong",
  "wrong-path": "Returns a path that is not allowed",
  "missing-move": "Some choices are never made",
};

/** The title of the mistake that a hint recognised, or else of the way in which the check failed. */
export function mistakeTitle({
  kind,
  hintId,
  hintTitle,
}: Pick<Failure, "kind" | "hintId" | "hintTitle">): string {
  if (hintTitle !== undefined) return hintTitle;
  if (hintId === undefined) return KIND_TITLES[kind];
  // An instructor's hint need not have a title, and its id is then the best name there is.
  return hintId.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());
}
