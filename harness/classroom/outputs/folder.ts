import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { GraderFault } from "../../model/fault.ts";
import { packVerdicts, type StoredVerdict, unpackVerdicts } from "../verdicts/verdict.ts";
import { type Pieces, readIfThere, replaceDurably, replaceQuickly, writing } from "./disk.ts";
import { lock } from "./lock.ts";
import { type BatchRun, isOutputFolder, packRun, RUN_FILE, readRun, STATE } from "./run-file.ts";

export const SOURCES = "sources";

/** The `--out` folder, which is this run's alone until `close`. */
export class OutputFolder {
  readonly earlier: BatchRun | undefined;
  /** For files of the moment. A killed run's are removed by the next. */
  readonly scratch: string;
  private readonly unlock: () => void;

  /** Throws, and changes nothing, unless the folder is new, empty, or an earlier run's on this assignment. */
  constructor(
    readonly path: string,
    assignment: string,
  ) {
    const objection = writing(path, () => objectionTo(path, assignment));
    if (objection !== undefined)
      throw new GraderFault(
        "usage",
        `--out ${path} ${objection}. Nothing was changed. Choose a new or empty folder.`,
      );
    writing(path, () => mkdirSync(join(path, STATE), { recursive: true }));
    this.unlock = lock(path, join(path, STATE));
    this.earlier = readRun(path);
    this.scratch = resolve(path, STATE, "scratch");
  }

  async begin(run: BatchRun): Promise<void> {
    writing(this.path, () => {
      this.removeScratch();
      mkdirSync(join(this.scratch, SOURCES), { recursive: true });
    });
    // This marks the folder as ours, so it comes before anything else that a rerun would find there.
    await this.record(run);
    for (const folder of ["reports", `${STATE}/verdicts`])
      writing(this.path, () => mkdirSync(join(this.path, folder), { recursive: true }));
  }

  record(run: BatchRun): Promise<void> {
    return this.publish(RUN_FILE, [packRun(run)]);
  }

  /** Records the scores, and removes the reports of students who have gone. Their verdicts stay stored. */
  async finish(run: BatchRun): Promise<void> {
    // Where case does not matter to the file system, an old name may be a current file's too.
    const current = new Set(run.students.map(({ stem }) => stem.toLowerCase()));
    const gone = (this.earlier?.students ?? []).filter(({ stem }) => !current.has(stem.toLowerCase()));
    for (const name of gone.flatMap(({ stem }) => [`${stem}.json`, `${stem}.txt`]))
      this.saveReport(name, undefined);
    await this.record(run);
  }

  close(): void {
    try {
      this.removeScratch();
    } finally {
      this.unlock();
    }
  }

  /** The one that counted comes first. A damaged file counts as none, so that its work is graded again. */
  verdictsOf(submitter: string): StoredVerdict[] {
    const text = readIfThere(this.verdictPath(submitter));
    return text === undefined ? [] : unpackVerdicts(text);
  }

  saveVerdicts(submitter: string, verdicts: StoredVerdict[]): void {
    replaceQuickly(this.verdictPath(submitter), packVerdicts(verdicts), this.scratch);
  }

  /** Without a text, an earlier run's report of that name is removed. */
  saveReport(name: string, text: string | undefined): void {
    if (text === undefined) this.remove(join("reports", name));
    else replaceQuickly(join(this.path, "reports", name), text, this.scratch);
  }

  /** The file appears with all the others, at `publishSources`. */
  saveSource(name: string, text: string): void {
    const path = join(this.scratch, SOURCES, name);
    writing(join(this.path, SOURCES, name), () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    });
  }

  publishSources(): void {
    const path = join(this.path, SOURCES);
    writing(path, () => {
      if (existsSync(path)) renameSync(path, join(this.scratch, "old-sources"));
      renameSync(join(this.scratch, SOURCES), path);
    });
  }

  /** For a file about the whole class. */
  publish(name: string, pieces: Pieces): Promise<void> {
    return replaceDurably(join(this.path, name), pieces, this.scratch);
  }

  has(name: string): boolean {
    return existsSync(join(this.path, name));
  }

  remove(name: string): void {
    const path = join(this.path, name);
    writing(path, () => rmSync(path, { force: true }));
  }

  private removeScratch(): void {
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  private verdictPath(submitter: string): string {
    const name = createHash("sha256").update(submitter).digest("hex").slice(0, 32);
    return join(this.path, STATE, "verdicts", `${name}.json`);
  }
}

function objectionTo(path: string, assignment: string): string | undefined {
  const earlier = readRun(path);
  if (earlier !== undefined)
    return earlier.assignment === assignment ? undefined : `holds the grades for ${earlier.assignment}`;
  if (isOutputFolder(path)) return `has a ${RUN_FILE} that this release cannot read`;
  if (!existsSync(resolve(path))) return undefined;
  if (!statSync(resolve(path)).isDirectory()) return "is not a folder";
  const isEmpty = readdirSync(resolve(path)).every((name) => [STATE, ".DS_Store"].includes(name));
  return isEmpty ? undefined : "holds files that nimgrade batch did not write";
}
