import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { GraderFault } from "../../model/fault.ts";
import { someOf } from "../../model/text.ts";
import {
  type BatchRun,
  isOutputFolder,
  type PastStudent,
  packRun,
  RUN_FILES,
  readRun,
  STATE,
} from "../memory/run-file.ts";
import { keyOf, type Submission } from "../submission.ts";
import {
  digest,
  packSnapshot,
  packVerdicts,
  type Snapshot,
  type StoredVerdict,
  unpackSnapshot,
  unpackVerdicts,
} from "../verdicts/verdict.ts";
import { type Pieces, readIfThere, replaceDurably, replaceQuickly, writing } from "./disk.ts";
import { lock } from "./lock.ts";

export const SOURCES = "sources";

/** The `--out` folder, which is this run's alone until `close`. */
export class OutputFolder {
  /** For files of the moment. A killed run's are removed by the next. */
  readonly scratch: string;
  private readonly unlock: () => void;
  /** The digest of each file that waits for `publishSources`. */
  private readonly sources = new Map<string, string>();

  /** Throws, and changes nothing, unless the folder is new, empty, or an earlier run's. `run` is what it remembers. */
  constructor(
    readonly path: string,
    public run: BatchRun,
  ) {
    const objection = writing(path, () => objectionTo(path));
    if (objection !== undefined) refuseFolder(path, objection);
    writing(path, () => mkdirSync(join(path, STATE), { recursive: true }));
    this.unlock = lock(path, join(path, STATE));
    this.scratch = resolve(path, STATE, "scratch");
  }

  async begin(): Promise<void> {
    if ((readRun(this.path)?.run.inputs.length ?? 0) !== this.run.inputs.length)
      throw new GraderFault(
        "usage",
        `Another run has just changed ${this.path}. Run the same command again.`,
      );
    writing(this.path, () => {
      this.removeScratch();
      mkdirSync(join(this.scratch, SOURCES), { recursive: true });
    });
    // This marks the folder as ours, so it comes before anything else that a rerun would find there.
    await this.record({});
    for (const folder of ["reports", `${STATE}/verdicts`, `${STATE}/work`])
      writing(this.path, () => mkdirSync(join(this.path, folder), { recursive: true }));
  }

  async record(changes: Partial<BatchRun>): Promise<void> {
    this.run = { ...this.run, ...changes };
    const text = packRun(this.run);
    for (const name of RUN_FILES)
      if (readIfThere(join(this.path, name)) !== text) await this.publish(name, [text]);
  }

  /** Records the run, and removes the reports of those who have left the class. Their verdicts stay stored. */
  async finish(
    input: string,
    gone: PastStudent[],
    { students, ...rest }: Pick<BatchRun, "flags" | "students" | "submissions">,
  ): Promise<void> {
    // Where case does not matter to the file system, an old name may be a current file's too.
    const current = new Set(students.map(({ row }) => row?.stem.toLowerCase()));
    const stems = this.run.students.flatMap(({ row }) => row?.stem ?? []);
    for (const stem of stems.filter((it) => !current.has(it.toLowerCase()) && !/[/\\]/.test(it)))
      for (const extension of ["json", "txt"]) this.saveReport(`${stem}.${extension}`, undefined);
    const away = gone.filter(({ keys }) => keys.length > 0).map(({ row, ...it }) => it);
    await this.record({ ...rest, inputs: [...this.run.inputs, input], students: [...students, ...away] });
  }

  close(): void {
    try {
      this.removeScratch();
    } finally {
      this.unlock();
    }
  }

  /** The one that counted comes first. A damaged file counts as none, so that its work is graded again. */
  verdictsOf(submission: Submission): StoredVerdict[] {
    const read = (key: string) => unpackVerdicts(readIfThere(this.verdictPath(key)) ?? "");
    const own = read(keyOf(submission));
    if (own !== undefined) return own.verdicts;
    // The first two formats were stored by the id alone.
    const older = read(submission.submitter.id);
    return older === undefined || older.of !== undefined ? [] : older.verdicts;
  }

  saveVerdicts({ site, submitter }: Submission, verdicts: StoredVerdict[]): void {
    const of = { site, submitter };
    replaceQuickly(this.verdictPath(keyOf(of)), packVerdicts({ of, verdicts }), this.scratch);
  }

  snapshotOf(sources: string): Snapshot | undefined {
    return unpackSnapshot(readIfThere(this.snapshotPath(sources)) ?? "", sources);
  }

  saveSnapshot(sources: string, snapshot: Snapshot): void {
    replaceQuickly(this.snapshotPath(sources), packSnapshot(snapshot), this.scratch);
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
    this.sources.set(name, digest(text));
  }

  /** Replaces and removes only the files that a run wrote, as it wrote them. Returns a warning about any other. */
  async publishSources(): Promise<string[]> {
    const root = join(this.path, SOURCES);
    const holds = (name: string, wanted: string | undefined): boolean =>
      digest(readIfThere(join(root, name)) ?? null) === wanted;
    const foreign: string[] = [];
    writing(root, () => {
      for (const [name, wanted] of Object.entries(this.run.sources)) {
        if (name.split(/[/\\]/).includes("..") || !holds(name, wanted)) continue;
        rmSync(join(root, name));
        if (readdirSync(dirname(join(root, name))).length === 0) rmdirSync(dirname(join(root, name)));
      }
      mkdirSync(root, { recursive: true });
      for (const [name, wanted] of this.sources) {
        if (existsSync(join(root, name)) && !holds(name, wanted)) foreign.push(name);
        else {
          mkdirSync(dirname(join(root, name)), { recursive: true });
          renameSync(join(this.scratch, SOURCES, name), join(root, name));
        }
      }
    });
    await this.record({ sources: Object.fromEntries([...this.sources].sort()) });
    if (foreign.length === 0) return [];
    return [
      `In ${root}, these are not the graded code, and were left as they are: ${someOf(foreign.sort())}. Remove them to have them written.`,
    ];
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

  private verdictPath(key: string): string {
    const name = createHash("sha256").update(key).digest("hex").slice(0, 32);
    return join(this.path, STATE, "verdicts", `${name}.json`);
  }

  private snapshotPath(sources: string): string {
    return join(this.path, STATE, "work", `${sources.slice(0, 32)}.json`);
  }
}

export function refuseFolder(path: string, objection: string): never {
  throw new GraderFault(
    "usage",
    `--out ${path} ${objection}. Nothing was changed. Choose a new or empty folder.`,
  );
}

function objectionTo(path: string): string | undefined {
  if (isOutputFolder(path) || !existsSync(resolve(path))) return undefined;
  if (!statSync(resolve(path)).isDirectory()) return "is not a folder";
  const isEmpty = readdirSync(resolve(path)).every((name) => [STATE, ".DS_Store"].includes(name));
  return isEmpty ? undefined : "holds files that nimgrade batch did not write";
}
