import { existsSync } from "node:fs";
import { join } from "node:path";
import { MAX_SEED } from "../../model/settings.ts";
import { readIfThere } from "./disk.ts";

export const STATE = ".nimgrade";
export const RUN_FILE = `${STATE}/run.json`;
const SCHEMA = "nimgrade/run/1";

/** What the next run needs to know of this one. */
export interface BatchRun {
  assignment: string;
  seed: number;
  /** As of the last run that finished. `stem` names the student's reports. */
  students: { id: string; stem: string; score: number | null }[];
  /** Every score that an `upload.csv` of this folder has held. Absent where the folder is older than that file. */
  uploaded?: Uploaded[];
}

export interface Uploaded {
  /** The id of the gradebook's row. */
  id: string;
  score: number;
}

export function isOutputFolder(path: string): boolean {
  return existsSync(join(path, RUN_FILE));
}

export function packRun(run: BatchRun): string {
  return JSON.stringify({ schema: SCHEMA, ...run });
}

/** Undefined if the file is missing, damaged or of another version. */
export function readRun(out: string): BatchRun | undefined {
  try {
    const { schema, ...run } = JSON.parse(readIfThere(join(out, RUN_FILE)) ?? "");
    return schema === SCHEMA && isSound(run) ? run : undefined;
  } catch {
    return undefined;
  }
}

function isSound({ assignment, seed, students, uploaded = [] }: BatchRun): boolean {
  return (
    typeof assignment === "string" &&
    Number.isInteger(seed) &&
    seed >= 0 &&
    seed <= MAX_SEED &&
    // Reports are removed by their stems.
    students.every(({ id, stem }) => typeof id === "string" && !/[/\\]/.test(stem.normalize())) &&
    uploaded.every(({ id, score }) => typeof id === "string" && typeof score === "number")
  );
}
