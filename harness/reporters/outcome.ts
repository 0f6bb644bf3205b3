// What every platform's format says of a report, in the same words.
import type { CheckResult, Location, Report } from "../model/report.ts";
import { renderFailure } from "./text.ts";

export const NOT_GRADED = "Not graded: the grader could not check this submission. It is not a zero.";

/** The name of the one row that carries the points. */
export const ALL_OR_NOTHING = "Every check passes (all or nothing)";

export const MARKS = { passed: "✓", failed: "✗", skipped: "–" } as const;

export interface SuiteOutcome {
  name: string;
  /** Skipped when nothing in it failed, but something could not be run. */
  status: CheckResult["status"];
  /** Its checks, a line each, and what went wrong. */
  checklist: string;
}

export function headline({ status, score, maxScore }: Report): string {
  return status === "error" ? NOT_GRADED : `Score: ${score}/${maxScore}`;
}

/** A notebook's lines count within a cell, so they name no line of the file. */
export function lineInFile(location: Location | undefined): number | undefined {
  return location?.cell === undefined ? location?.line : undefined;
}

export function whySkipped({ checks }: Report, blockedBy: string): string {
  const title = checks.find(({ id }) => id === blockedBy)?.title ?? blockedBy;
  return `Not run until this passes: ${title}`;
}

export function suiteOutcomes({ checks }: Report): SuiteOutcome[] {
  return [...new Set(checks.map(({ suite }) => suite))].map((suite) => {
    const own = checks.filter((check) => check.suite === suite);
    const worst = (["failed", "skipped"] as const).find((status) => own.some((it) => it.status === status));
    return {
      name: worst === "skipped" ? `${suite} (waits for another fix)` : suite,
      status: worst ?? "passed",
      checklist: own.map(checklistItem).join("\n"),
    };
  });
}

function checklistItem(check: CheckResult): string {
  const line = `${MARKS[check.status]} ${check.title}`;
  if (check.status === "failed") return `${line}\n${renderFailure(check.failure)}`;
  return check.status === "skipped" ? `${line} (not run)` : line;
}
