import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { GraderFault } from "../../model/fault.ts";
import type { Report } from "../../model/report.ts";
import type { History } from "../submission.ts";
import type { Excerpt } from "../workers/excerpts.ts";
import { type Pieces, readStored, replaceFile, writing } from "./disk.ts";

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
  rules: string;
  report: Report;
  excerpts: Excerpt[];
  history?: History;
}

export function isOutputFolder(path: string): boolean {
  return existsSync(join(path, RUN));
}

/** The `--out` folder. */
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
    this.earlier = readStored<Run>(join(path, RUN), RUN_SCHEMA);
    const objection = writing(path, () => this.objection(assignment));
    if (objection !== undefined)
      throw new GraderFault(
        "usage",
        `--out ${path} ${objection}. Nothing was changed. Choose a new or empty folder.`,
      );
  }

  claim(run: Run): void {
    writing(this.path, () => {
      rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
      mkdirSync(this.scratch, { recursive: true });
    });
    // This marks the folder as ours, so it comes before anything else that a rerun would find there.
    this.saveRun(run);
    for (const folder of ["reports", `${STATE}/verdicts`])
      writing(this.path, () => mkdirSync(join(this.path, folder), { recursive: true }));
  }

  /** Records the scores, and removes the reports of students who have gone. Their verdicts stay stored. */
  finish(run: Run): void {
    // Where case does not matter to the file system, an old name may be a current file's too.
    const current = new Set(run.students.map(({ stem }) => stem.toLowerCase()));
    const gone = (this.earlier?.students ?? []).filter(({ stem }) => !current.has(stem.toLowerCase()));
    for (const name of gone.flatMap(({ stem }) => [`${stem}.json`, `${stem}.txt`]))
      writing(name, () => rmSync(join(this.path, "reports", name), { force: true }));
    this.saveRun(run);
  }

  verdictOf(student: string): Verdict | undefined {
    return readStored<Verdict>(this.verdictPath(student), VERDICT_SCHEMA);
  }

  saveVerdict(student: string, verdict: Verdict): void {
    replaceFile(
      this.verdictPath(student),
      [JSON.stringify({ schema: VERDICT_SCHEMA, ...verdict })],
      this.scratch,
    );
  }

  /** A report that is right already is not touched. One that a power cut spoils is mended by a rerun. */
  saveReport(name: string, text: string): void {
    const path = join(this.path, "reports", name);
    const isCurrent = existsSync(path) && writing(path, () => readFileSync(path, "utf8")) === text;
    if (!isCurrent) replaceFile(path, [text], this.scratch);
  }

  /** For a file about the whole class. */
  publish(name: string, pieces: Pieces): void {
    replaceFile(join(this.path, name), pieces, this.scratch, { waitsForDisk: true });
  }

  private objection(assignment: string): string | undefined {
    if (this.earlier !== undefined)
      return this.earlier.assignment === assignment
        ? undefined
        : `holds the grades for ${this.earlier.assignment}`;
    if (isOutputFolder(this.path)) return `has a ${RUN} that this release cannot read`;
    const path = resolve(this.path);
    if (!existsSync(path)) return undefined;
    if (!statSync(path).isDirectory()) return "is not a folder";
    const isEmpty = readdirSync(path).every((name) => [STATE, ".DS_Store"].includes(name));
    return isEmpty ? undefined : "holds files that nimgrade batch did not write";
  }

  private saveRun(run: Run): void {
    this.publish(RUN, [JSON.stringify({ schema: RUN_SCHEMA, ...run })]);
  }

  private verdictPath(student: string): string {
    const name = createHash("sha256").update(student).digest("hex").slice(0, 32);
    return join(this.path, STATE, "verdicts", `${name}.json`);
  }
}
