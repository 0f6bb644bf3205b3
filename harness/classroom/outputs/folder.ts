import { createHash } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { GraderFault, messageOf } from "../../model/fault.ts";
import type { Report } from "../../model/report.ts";
import type { History } from "../submission.ts";
import type { Excerpt } from "../workers/excerpts.ts";

const STATE = ".nimgrade";
const RUN = `${STATE}/run.json`;
const RUN_SCHEMA = "nimgrade/run/1";
const VERDICT_SCHEMA = "nimgrade/verdict/1";

/** What the next run needs to know of this one. */
export interface Run {
  assignment: string;
  seed: number;
  /** As of the last run that finished. `stem` names the student's reports. */
  students: { id: string; stem: string; score: number | null }[];
}

/** A student's last verdict, with digests of what it rests on. */
export interface Verdict {
  sources: string;
  settings: string;
  report: Report;
  excerpts: Excerpt[];
  history?: History;
}

export function isOutputFolder(path: string): boolean {
  return existsSync(join(path, RUN));
}

/** The `--out` folder. Each file in it is written whole or not at all. */
export class OutputFolder {
  readonly earlier: Run | undefined;
  /** For files of the moment. A killed run's are removed by the next. */
  readonly scratch: string;

  /** Throws unless the folder is new, empty, or an earlier run's on this assignment. Writes nothing. */
  constructor(
    readonly path: string,
    assignment: string,
  ) {
    this.scratch = resolve(path, STATE, "scratch");
    this.earlier = this.read<Run>(RUN, RUN_SCHEMA);
    const refuse = (cause: string): never => {
      throw new GraderFault(
        "usage",
        `--out ${path} ${cause}. Nothing was changed. Choose a new or empty folder.`,
      );
    };
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory() === false) refuse("is not a folder");
    if (this.earlier === undefined && isOutputFolder(path))
      refuse(`has a ${RUN} that this release cannot read`);
    if (
      this.earlier === undefined &&
      stats &&
      readdirSync(path).some((name) => ![STATE, ".DS_Store"].includes(name))
    )
      refuse("holds files that nimgrade batch did not write");
    if (this.earlier !== undefined && this.earlier.assignment !== assignment)
      refuse(`holds the grades for ${this.earlier.assignment}`);
  }

  claim(run: Run): void {
    this.attempt(STATE, () => {
      rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
      mkdirSync(this.scratch, { recursive: true });
      this.saveRun(run);
      for (const folder of ["reports", `${STATE}/verdicts`])
        mkdirSync(join(this.path, folder), { recursive: true });
    });
  }

  /** Records the scores, and removes the reports of students who have gone. Their verdicts stay stored. */
  finish(run: Run): void {
    // Where case does not matter to the file system, an old name may be a current file's too.
    const current = new Set(run.students.map(({ stem }) => stem.toLowerCase()));
    const gone = (this.earlier?.students ?? []).filter(({ stem }) => !current.has(stem.toLowerCase()));
    for (const name of gone.flatMap(({ stem }) => [`reports/${stem}.json`, `reports/${stem}.txt`]))
      this.attempt(name, () => rmSync(join(this.path, name), { force: true }));
    this.saveRun(run);
  }

  private saveRun(run: Run): void {
    this.publish(RUN, [JSON.stringify({ schema: RUN_SCHEMA, ...run })]);
  }

  verdictOf(student: string): Verdict | undefined {
    return this.read<Verdict>(verdictPath(student), VERDICT_SCHEMA);
  }

  saveVerdict(student: string, verdict: Verdict): void {
    this.replace(verdictPath(student), [JSON.stringify({ schema: VERDICT_SCHEMA, ...verdict })], false);
  }

  /** For one student's file, which a rerun can make again: it does not wait for the disk, nor touch what is right. */
  update(name: string, text: string): void {
    const path = join(this.path, name);
    if (!existsSync(path) || this.attempt(name, () => readFileSync(path, "utf8")) !== text)
      this.replace(name, [text], false);
  }

  /** For a file about the whole class. */
  publish(name: string, pieces: Iterable<string | Uint8Array>): void {
    this.replace(name, pieces, true);
  }

  private replace(name: string, pieces: Iterable<string | Uint8Array>, waitsForDisk: boolean): void {
    // Made apart from its final place, so that not even kill -9 leaves half a file among the reports.
    const draft = join(this.scratch, `draft-${process.pid}`);
    this.attempt(name, () => {
      const file = openSync(draft, "w");
      try {
        for (const piece of pieces) writeFileSync(file, piece);
        if (waitsForDisk) fsyncSync(file);
      } finally {
        closeSync(file);
      }
      renameSync(draft, join(this.path, name));
    });
  }

  /** Undefined if it is missing, damaged or of another version. */
  private read<T>(name: string, schema: string): T | undefined {
    try {
      const data = JSON.parse(readFileSync(join(this.path, name), "utf8"));
      return data.schema === schema ? data : undefined;
    } catch {
      return undefined;
    }
  }

  private attempt<T>(name: string, action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (error instanceof GraderFault) throw error;
      const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
      throw new GraderFault("environment", `Could not write ${join(this.path, name)} (${cause}).`);
    }
  }
}

function verdictPath(student: string): string {
  return `${STATE}/verdicts/${createHash("sha256").update(student).digest("hex").slice(0, 32)}.json`;
}
