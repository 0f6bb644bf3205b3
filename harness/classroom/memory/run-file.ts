// `.nimgrade/run.json`: what the next run needs to know of all earlier ones.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { GraderFault } from "../../model/fault.ts";
import { readIfThere } from "../outputs/disk.ts";
import type { ReviewKind } from "../review/kinds.ts";
import type { Flags } from "../review/omissions.ts";
import type { Submission } from "../submission.ts";
import type { Decision } from "../tables/exceptions.ts";
import { digest } from "../verdicts/verdict.ts";
import { type FirstFormat, rebuild } from "./rebuild.ts";

export const STATE = ".nimgrade";
/** The same text twice, so that damage to one loses nothing. */
export const RUN_FILES = [`${STATE}/run.json`, `${STATE}/run.bak`];
const [FIRST_SCHEMA, SCHEMA] = ["nimgrade/run/1", "nimgrade/run/2"];

export interface BatchRun {
  assignment: string;
  seed: number;
  /** The input of each run that has finished, as a path from the output folder. */
  inputs: string[];
  /** What a later run must not leave out unasked. */
  flags?: Flags;
  /** Also those who have left the class, in case they come back. */
  students: PastStudent[];
  submissions: PastSubmission[];
  /** The digest of each file that was written in `sources`. */
  sources: Record<string, string>;
}

export interface PastStudent {
  /** All that the student can be recognised by. */
  keys: string[];
  /** Their row in the last run. `stem` names their reports. */
  row?: { id: string; stem: string; score: number | null; held: ReviewKind[] };
  /** Some work has counted for them. */
  hadWork?: boolean;
  /** `wasPassing` tells of their work when it was decided. */
  decision?: { value: Decision; points: number; wasPassing?: boolean };
  /** When their extension ends. */
  extension?: number;
  /** The digest of each doubt that a person has accepted. */
  accepted?: string[];
  /** Every score of an `upload.csv` that their cell may still hold, the latest last. */
  uploaded?: number[];
  /** The digest of the export for which the latest was written. That export may no longer show their cell. */
  uploadedOver?: string;
  /** Every score that was settled, the latest last. */
  released?: Release[];
}

export interface Release extends Basis {
  score: number;
  /** A digest of what the report tells the student. */
  news?: string;
  /** The digest of an export that has this score, but an older report. */
  newIn?: string;
}

/** What a score rests on. */
export interface Basis {
  work?: string;
  rules?: string;
  share?: number;
  isOverridden?: boolean;
}

export type PastSubmission = Pick<Submission, "site" | "submitter" | "feedbackTo"> &
  Required<Pick<Submission, "past">>;

export function isOutputFolder(path: string): boolean {
  return existsSync(join(path, STATE, "verdicts")) || RUN_FILES.some((it) => existsSync(join(path, it)));
}

export function packRun(run: BatchRun): string {
  return JSON.stringify({ schema: SCHEMA, checksum: digest(run), ...run });
}

/** Undefined where no run has left anything. `note` tells of damage that was mended. */
export function readRun(out: string): { run: BatchRun; note?: string } | undefined {
  if (!isOutputFolder(out)) return undefined;
  const [main, copy] = RUN_FILES.map((name) => parse(readIfThere(join(out, name))));
  const later = /^nimgrade\/run\/([3-9]|\d\d+)$/.test(String(main?.schema));
  if (later)
    throw new GraderFault("usage", `--out ${out} was written by a later release of nimgrade. Use that one.`);
  const mended = `${join(out, STATE, "run.json")} was damaged, and is rebuilt`;
  const [run, spare] = [main, copy].map(({ schema, checksum, ...rest } = {}) =>
    schema === SCHEMA && checksum === digest(rest) ? (rest as unknown as BatchRun) : undefined,
  );
  if (run !== undefined) return { run };
  const first = main?.schema === FIRST_SCHEMA ? rebuild(out, main as unknown as FirstFormat) : undefined;
  if (first !== undefined) return { run: first };
  if (spare !== undefined) return { run: spare, note: `${mended} from its copy.` };
  const rebuilt = rebuild(out);
  return (
    rebuilt && {
      run: rebuilt,
      note: `${mended} from the reports and grades.csv. Give --extensions again, if any.`,
    }
  );
}

function parse(text = ""): Record<string, unknown> | undefined {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return undefined;
  }
}
