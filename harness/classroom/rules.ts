import { createHash } from "node:crypto";
import { openGrader } from "../grader.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Report } from "../model/report.ts";
import type { Settings } from "../model/settings.ts";

/** Digests all that a report rests on, other than the student's files. */
export type Digester = (report: Report) => string;

export async function rulesDigester(assignment: Assignment, settings: Settings): Promise<Digester> {
  const { seed, advice, limits, python } = settings;
  const shared = digest([
    (await openGrader(settings)).fingerprint(),
    assignment.id,
    seed,
    advice.toSorted(),
    limits,
  ]);
  const forPython = digest([shared, python]);
  return (report) => (report.submission.language === "python" ? forPython : shared);
}

function digest(values: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex");
}
