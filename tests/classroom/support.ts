import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { unzipSync, type ZipOptions, type Zippable, zipSync } from "fflate";
import Papa from "papaparse";
import { usualNames } from "../../harness/classroom/layouts/layout.ts";
import { recognise } from "../../harness/classroom/layouts/recognise.ts";
import { gather } from "../../harness/classroom/verdicts/gather.ts";
import { type BatchFlags, batch as runBatch } from "../../harness/cli/batch/run.ts";
import { openGrader } from "../../harness/grader.ts";
import { messageOf } from "../../harness/model/fault.ts";
import { type Config, resolveSettings } from "../../harness/model/settings.ts";
import { edited, folderWith, nimgrade, type Options, reference } from "../support/cli.ts";

export const RIGHT = reference("lab02/nim.ts");
export const WRONG = edited(RIGHT, "tokens === 0", "tokens <= 1");
export const UNDOCUMENTED = edited(RIGHT, "/** Tells whether every row is empty. */", "");

export type Files = Record<string, string | Uint8Array>;
export const SYMLINK: ZipOptions = { os: 3, attrs: 0o120777 << 16 };

export function zip(files: Files, options: Record<string, ZipOptions> = {}): Buffer {
  const entries = Object.entries(files).map(([path, content]) => [
    path,
    [Buffer.from(content), options[path] ?? {}],
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries) as Zippable));
}

export function unzip(bytes: Uint8Array): Record<string, Buffer> {
  return Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, it]) => [name, Buffer.from(it)]));
}

export function saved(name: string, content: string | Uint8Array): string {
  return join(folderWith({ [name]: content }), name);
}

/** What the grader would be handed of each submission's last attempt: its files as text, or why there are none. */
export async function handedIn(path: string) {
  const grader = await openGrader(resolveSettings({ assignment: "lab02" }));
  const download = await recognise(path, {
    isUsualName: usualNames(grader.assignments[0]),
    hasDeadline: false,
  });
  const students: [string, unknown][] = [];
  for (const { submitter, attempts } of download.submissions) {
    const { work } = attempts.at(-1);
    const files =
      work.kind === "files"
        ? await gather(work, grader).then(
            (it) => Object.fromEntries([...it.files].map(([path, bytes]) => [path, String(bytes)])),
            messageOf,
          )
        : work.kind;
    students.push([submitter.id, files]);
  }
  return { ...download, students: Object.fromEntries(students) };
}

export function repository(root: string, name: string, ...init: string[]) {
  const path = join(root, name);
  mkdirSync(path, { recursive: true });
  const gitOn = (day: number, ...args: string[]) => {
    const env = {
      PATH: process.env.PATH,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_COMMITTER_DATE: `2026-03-${day}T12:00:00Z`,
      GIT_AUTHOR_DATE: `2026-03-${day}T12:00:00Z`,
    };
    const who = ["-c", "user.name=Made Up", "-c", "user.email=made.up@example.edu"];
    return execaSync("git", [...who, ...args], { cwd: path, env, extendEnv: false }).stdout;
  };
  const git = (...args: string[]) => gitOn(10, ...args);
  const commit = (day: number, text: string) => {
    writeFileSync(join(path, "nim.ts"), text);
    git("add", "--all");
    gitOn(day, "commit", "--allow-empty", "-m", "Work");
    return git("rev-parse", "HEAD");
  };
  git(...(init.length > 0 ? init : ["init", "-b", "main"]));
  return { path, git, gitOn, commit };
}

export function newOut(): string {
  return join(folderWith(), "out");
}

function outputsIn(out: string) {
  const read = (name: string) => readFileSync(join(out, name), "utf8");
  const rows = (name = "grades.csv") =>
    Papa.parse<Record<string, string>>(read(name), { header: true, skipEmptyLines: true }).data;
  const column = (name: string) => Object.fromEntries(rows().map((row) => [row.student, row[name]]));
  /** The review list as `kind student`. Most made-up students hand in the same file, so copies are left out. */
  const review = () =>
    rows("review.csv").flatMap(({ kind, student }) => (kind === "copy" ? [] : [`${kind} ${student}`]));
  return { out, read, rows, column, review, feedback: () => unzip(readFileSync(join(out, "feedback.zip"))) };
}

/** Runs the built command. */
export async function batch(
  path: string,
  args: string[] = [],
  { out = newOut(), ...options }: Options & { out?: string } = {},
) {
  const result = await nimgrade(
    ["batch", path, "-a", "lab02", "--out", out, "--jobs", "2", ...args],
    options,
  );
  return { ...result, ...outputsIn(out) };
}

/** Runs `batch` in this process, where the sandboxes are warm. */
export async function graded(path: string, { out = newOut(), ...flags }: Partial<BatchFlags & Config> = {}) {
  let stdout = "";
  const streams = { stdout: { write: (text: string) => (stdout += text) }, stderr: { write() {} } };
  const exitCode = await runBatch(
    { path, out, assignment: "lab02", jobs: 2, sandbox: true, ...flags },
    streams,
  );
  return { exitCode, stdout, ...outputsIn(out) };
}
