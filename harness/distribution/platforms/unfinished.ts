import { errorReport } from "../../grading/grade.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Report } from "../../model/report.ts";
import { DEFAULT_SEED } from "../../model/settings.ts";

/** What an entry script reports before grading starts, in case it never ends. */
export function unfinishedReport(assignment: string): Report {
  const message =
    "The grader stopped before it had finished. Submit again, and tell your instructor if this repeats.";
  return errorReport(new GraderFault("environment", message), { assignment, seed: DEFAULT_SEED });
}
