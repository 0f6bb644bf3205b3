import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "execa";
import { type ZipOptions, type Zippable, zipSync } from "fflate";
import Papa from "papaparse";
import { recognise } from "../../harness/classroom/layouts/recognise.ts";
import { collect } from "../../harness/classroom/sources/collect.ts";
import { messageOf } from "../../harness/model/fault.ts";
import { edited, folderWith, nimgrade, reference } from "../support/cli.ts";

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

export function saved(name: string, content: string | Uint8Array): string {
  return join(folderWith({ [name]: content }), name);
}

/** What the grader would be handed: each student's files as text, or why there are none. */
export async function handedIn(path: string) {
  const { platform, submissions, strays } = await recognise(path, false);
  const students: [string, unknown][] = [];
  for (const { student, work } of submissions) {
    const files =
      work.kind === "files"
        ? await collect(work.items).then(
            (it) => Object.fromEntries([...it.files].map(([path, bytes]) => [path, String(bytes)])),
            messageOf,
          )
        : work.kind;
    students.push([student.id, files]);
  }
  return { platform, submissions, strays, students: Object.fromEntries(students) };
}

export function newOut(): string {
  return join(folderWith(), "out");
}

export async function batch(
  path: string,
  args: string[] = [],
  { out = newOut(), ...options }: Options & { out?: string } = {},
) {
  const result = await nimgrade(
    ["batch", path, "-a", "lab02", "--out", out, "--jobs", "2", ...args],
    options,
  );
  const read = (name: string) => readFileSync(join(out, name), "utf8");
  const rows = () =>
    Papa.parse<Record<string, string>>(read("grades.csv"), { header: true, skipEmptyLines: true }).data;
  const column = (name: string) => Object.fromEntries(rows().map((row) => [row.student, row[name]]));
  return { ...result, out, read, rows, column };
}
