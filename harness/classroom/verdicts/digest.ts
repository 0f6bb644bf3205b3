import { createHash } from "node:crypto";
import type { Grader } from "../../model/grader.ts";
import type { Report } from "../../model/report.ts";
import type { Collected } from "../sources/collect.ts";

/** Digests all that a report rests on, other than the student's files. */
export type Digester = (report: Report) => string;

export function rulesDigester(grader: Grader): Digester {
  const { seed, advice, limits, entry, options, python } = grader.settings;
  const shared = digest([grader.fingerprint(), seed, advice.toSorted(), limits, entry, options]);
  const forPython = digest([shared, python]);
  return (report) => (report.submission.language === "python" ? forPython : shared);
}

export function digestFiles({ files, gaps }: Collected, also: unknown): string {
  const hash = createHash("sha256").update(JSON.stringify([gaps, also]));
  for (const [path, bytes] of files) hash.update(JSON.stringify([path, bytes.length])).update(bytes);
  return hash.digest("hex");
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}
