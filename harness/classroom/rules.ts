import { createHash } from "node:crypto";
import { planFor } from "../authoring/plans.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Report } from "../model/report.ts";
import type { Settings } from "../model/settings.ts";
import { readManifest } from "../runtimes/node/manifest.ts";

/** Digests all that a report rests on, other than the student's files. */
export type Digester = (report: Report) => string;

export async function rulesDigester(assignment: Assignment, settings: Settings): Promise<Digester> {
  const { seed, advice, limits, python } = settings;
  // The Plan also draws on transcripts, which are no part of the build.
  const shared = digest([
    readManifest().fingerprint,
    await planFor(assignment, seed),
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
