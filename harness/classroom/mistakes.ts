import { failedChecks, type Report } from "../model/report.ts";
import type { Mistake } from "./results.ts";

export function mistakesOf(report: Report): Mistake[] {
  return failedChecks(report).map(({ id, title, failure: { kind, hintId, hintTitle, hint } }) => ({
    // Having no file is not the same as having one that does not load.
    check: kind === "missing-file" ? kind : id,
    title,
    kind,
    hintId,
    hintTitle,
    hint,
  }));
}
