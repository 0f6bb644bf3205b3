// What the text report and the web pages both say, in the same words.
import {
  type Advice,
  describeLocation,
  type FailedCheck,
  type Failure,
  failedChecks,
  type Report,
} from "../model/report.ts";
import { plural } from "../model/text.ts";

export const NO_GRADE = "No grade: this could not be checked. It is not a zero.";
export const ADVICE_HEADING = "Advice (not scored)";
const MOST_SHOWN_FAILURES = 20;

/** How the checks of a graded report came out. */
export function tally({ status, checks }: Report): string {
  if (status === "passed") return `All ${plural(checks.length, "check")} passed.`;
  const counts = (["failed", "skipped", "passed"] as const).map(
    (outcome) => `${checks.filter((it) => it.status === outcome).length} ${outcome}`,
  );
  return `Checks: ${counts.join(", ")}.`;
}

/** The failures that are shown, and a note on the rest. Nobody reads hundreds, and mending these mends most. */
export function shownFailures(report: Report): { failures: FailedCheck[]; note?: string } {
  const all = failedChecks(report);
  const more = all.length - MOST_SHOWN_FAILURES;
  const note = more > 0 ? `${plural(more, "more check")} failed. Mend the ones above first.` : undefined;
  return { failures: all.slice(0, MOST_SHOWN_FAILURES), note };
}

/** What to call three of a failure's fields. An argument that was changed is no result. */
export function labelsOf({ kind }: Failure): Record<"after" | "expected" | "actual", string> {
  return kind === "changed-input"
    ? { after: "earlier", expected: "before", actual: "after" }
    : { after: "after", expected: "expected", actual: "actual" };
}

export function fixNote({ hasSmallFix, location }: Failure): string | undefined {
  return hasSmallFix && location && `A small change to line ${location.line} is enough to fix this.`;
}

/** Says how many checks wait for a failed one, if any do. */
export function waitingNote({ checks }: Report, failedId: string): string | undefined {
  const blocked = checks.filter((check) => check.status === "skipped" && check.blockedBy === failedId);
  return blocked.length > 0
    ? `${plural(blocked.length, "more check")} will run once this is fixed.`
    : undefined;
}

/** Until the work passes, advice on exotic input would only draw the eye from what has to be mended. */
export function shownAdvice({ status, advice }: Report): Advice[] {
  const exotic = status === "failed" ? advice.filter((it) => it.exotic) : [];
  if (exotic.length === 0) return advice;
  const message = `${plural(exotic.length, "note")} on unusual input will be shown once every check passes.`;
  return [...advice.filter((it) => !it.exotic), { id: "exotic-input", message }];
}

export function adviceTexts(report: Report): string[] {
  return shownAdvice(report).map(({ message, location }) =>
    location ? `${message} (${describeLocation(location)})` : message,
  );
}

/** Printed text, with its left edge and its trailing spaces made visible. */
export function visibleOutput(printed: string): string {
  return printed
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => `│${line.replace(/ +$/, (spaces) => "·".repeat(spaces.length))}`)
    .join("\n");
}

/** Which character of `actual`, counted from 0, is the first wrong one of a printed line. */
export function firstWrongCharacter({ difference, expected = "", actual = "" }: Failure): number | undefined {
  const at = [...actual].findIndex((character, index) => character !== expected[index]);
  return difference === undefined || at <= 0 ? undefined : at;
}

export function foldedNote(steps: number): string {
  return `… ${plural(steps, "step")} left out`;
}

export function isolationNote({ isolation }: Report): string | undefined {
  return isolation === "process"
    ? "This ran without a sandbox, since bubblewrap is not available here."
    : undefined;
}
