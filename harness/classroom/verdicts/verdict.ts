import { MAX_SCORE, type Report } from "../../model/report.ts";
import { isReport } from "../../model/schemas/validators.ts";
import type { Excerpt } from "../../source/excerpts.ts";
import type { History, Timing } from "../submission.ts";
import { digest } from "./digest.ts";

/** What grading made of one set of files, with digests of what that rests on. */
export interface StoredVerdict {
  sources: string;
  rules: string;
  report: Report;
  excerpts: Excerpt[];
  /** The same for files that differ only in comments, layout and names. Absent where that says nothing. */
  shape?: string;
  /** The text with which the file opens. */
  header?: string;
  /** When the files came. The first stored format has only `history`. */
  timing?: Timing;
  history?: History;
}

const [FIRST_SCHEMA, SCHEMA] = ["nimgrade/verdict/1", "nimgrade/verdict/2"];

/** The stored form of the verdicts on one submission's attempts, of which the one that counts comes first. */
export function packVerdicts(verdicts: StoredVerdict[]): string {
  return JSON.stringify({ schema: SCHEMA, checksum: digest(verdicts), verdicts });
}

/** Nothing, if the text is damaged, edited or of an unknown format. */
export function unpackVerdicts(text: string): StoredVerdict[] {
  try {
    const { schema, checksum, verdicts, ...single } = JSON.parse(text);
    if (schema === SCHEMA) return checksum === digest(verdicts) && verdicts.every(isSound) ? verdicts : [];
    return schema === FIRST_SCHEMA && isSound(single) ? [single] : [];
  } catch {
    return [];
  }
}

function isSound({ report, excerpts }: StoredVerdict): boolean {
  if (!isReport(report) || !Array.isArray(excerpts) || report.checks.length === 0) return false;
  const isPass = report.checks.every(({ status }) => status === "passed");
  return report.status === (isPass ? "passed" : "failed") && report.score === (isPass ? MAX_SCORE : 0);
}
