// What the output folder stores of each attempt: its verdict, and the files that it takes to grade it again.
import { createHash } from "node:crypto";
import { MAX_SCORE, type Report } from "../../model/report.ts";
import { isReport } from "../../model/schemas/validators.ts";
import type { Excerpt } from "../../source/excerpts.ts";
import type { Terms } from "../policy.ts";
import type { Collected } from "../sources/collect.ts";
import type { History, Submission, Timing } from "../submission.ts";

/** What grading made of one set of files, with digests of what that rests on. */
export interface StoredVerdict {
  sources: string;
  rules: string;
  report: Report;
  excerpts: Excerpt[];
  /** The same for copies, and seldom for other files: see `shapeOf`. Absent where that says nothing. */
  shape?: string;
  /** The text with which the file opens. */
  header?: string;
  /** When the files came. The first stored format has only `history`. */
  timing?: Timing;
  history?: History;
  /** Absent in the first two stored formats. */
  arrival?: Arrival;
}

/** How an attempt came to be graded. */
export interface Arrival {
  /** The number of the first run that saw it. */
  run: number;
  /** The path that last held it, from the output folder. */
  input: string;
  /** Those of the last run whose input held it. */
  terms: Terms;
  /** Stands for the zone in which its time was read. */
  zone: number;
}

/** One attempt's files, or why it has none. */
export interface Snapshot extends Collected {
  entry?: string;
  absence?: string;
}

export interface VerdictFile {
  /** Absent in the first two stored formats. */
  of?: Pick<Submission, "site" | "submitter">;
  /** The one that counts comes first. */
  verdicts: StoredVerdict[];
}

const SCHEMAS = ["nimgrade/verdict/1", "nimgrade/verdict/2", "nimgrade/verdict/3"] as const;
const WORK_SCHEMA = "nimgrade/work/1";

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

export function digestSnapshot({ files, gaps, entry, absence }: Snapshot): string {
  const hash = createHash("sha256").update(JSON.stringify([gaps, entry ?? absence]));
  for (const [path, bytes] of files) hash.update(JSON.stringify([path, bytes.length])).update(bytes);
  return hash.digest("hex");
}

export function packVerdicts({ of, verdicts }: VerdictFile): string {
  return JSON.stringify({ schema: SCHEMAS[2], checksum: digest([of, verdicts]), of, verdicts });
}

/** Undefined if the text is damaged, edited or of an unknown format. */
export function unpackVerdicts(text: string): VerdictFile | undefined {
  try {
    const { schema, checksum, of, ...rest } = JSON.parse(text);
    const verdicts: StoredVerdict[] = schema === SCHEMAS[0] ? [rest] : rest.verdicts;
    const isWhole =
      schema === SCHEMAS[0] || checksum === digest(schema === SCHEMAS[1] ? verdicts : [of, verdicts]);
    return SCHEMAS.includes(schema) && isWhole && verdicts.every(isSound) ? { of, verdicts } : undefined;
  } catch {
    return undefined;
  }
}

function isSound({ report, excerpts }: StoredVerdict): boolean {
  if (!isReport(report) || !Array.isArray(excerpts) || report.checks.length === 0) return false;
  const isPass = report.checks.every(({ status }) => status === "passed");
  return report.status === (isPass ? "passed" : "failed") && report.score === (isPass ? MAX_SCORE : 0);
}

export function packSnapshot({ files, ...rest }: Snapshot): string {
  const encoded = [...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]);
  return JSON.stringify({ schema: WORK_SCHEMA, ...rest, files: encoded });
}

/** Undefined unless the text holds the very files whose digest is `sources`. */
export function unpackSnapshot(text: string, sources: string): Snapshot | undefined {
  try {
    const { schema, files, ...rest } = JSON.parse(text);
    const decoded = files.map(([path, base64]: [string, string]) => [path, Buffer.from(base64, "base64")]);
    const snapshot: Snapshot = { ...rest, files: new Map(decoded) };
    return schema === WORK_SCHEMA && digestSnapshot(snapshot) === sources ? snapshot : undefined;
  } catch {
    return undefined;
  }
}
