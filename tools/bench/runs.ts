// One timed run of nimgrade or of a peer, each on a class that is written anew.
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { inLanes } from "../../harness/model/lanes.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { type Course, writeClass } from "./classes.ts";
import { type Command, run, secondsFor } from "./measure.ts";
import { INPUTS } from "./program/cases.ts";

export const NIMGRADE: Command = [process.execPath, packagePath("harness/cli/nimgrade.js")];
const VITEST: Command = [
  process.execPath,
  packagePath("node_modules/vitest/vitest.mjs"),
  "run",
  "--globals",
  "--maxWorkers=2",
];
/** The system's own, since one behind a version manager starts much later. */
export const PYTHON = existsSync("/usr/bin/python3") ? "/usr/bin/python3" : "python3";

const root = mkdtempSync(join(tmpdir(), "nimgrade-bench-"));
symlinkSync(packagePath("node_modules"), join(root, "node_modules"), "junction");
process.on("exit", () => rmSync(root, { recursive: true }));

export const newFolder = (): string => mkdtempSync(join(root, "run-"));

/** `status` is 0 for ten points, and 1 for zero. */
export async function check(course: Course, status = 0): Promise<number> {
  const [home = ""] = writeClass(newFolder(), [course]);
  return secondsFor(() => run([...NIMGRADE, "check", course.file], home, status));
}

export interface BatchOptions {
  /** How many must score 10. The default is all. */
  passing?: number;
  jobs?: number;
  runner?(command: Command, cwd: string): Promise<unknown>;
}

export async function batch(
  members: Course[],
  { passing = members.length, jobs = 2, runner = run }: BatchOptions = {},
): Promise<number> {
  const [folder, out] = [newFolder(), join(newFolder(), "grades")];
  writeClass(folder, members);
  const flags = ["-a", members[0]?.assignment ?? "", "--out", out, "--jobs", `${jobs}`];
  const seconds = await secondsFor(() => runner([...NIMGRADE, "batch", folder, ...flags], root));
  const passed = readFileSync(join(out, "grades.csv"), "utf8").match(/,10,passed,/g)?.length;
  if (passed !== passing) throw new Error(`${passed} submissions passed, not ${passing}.`);
  return seconds;
}

/** One Vitest run for the whole class. */
export function vitest(members: Course[], ...flags: string[]): Promise<number> {
  const folder = newFolder();
  writeClass(folder, members);
  return secondsFor(() => run([...VITEST, ...flags], folder));
}

/** One process of Python for each student, two at a time. */
export function python(members: Course[], ...args: string[]): Promise<number> {
  const homes = writeClass(newFolder(), members);
  return secondsFor(() => inLanes(homes, 2, (home) => run([PYTHON, ...args], home)));
}

/** One process of Python for each case of each student, two at a time. */
export function eachCase(members: Course[]): Promise<number> {
  const runs = writeClass(newFolder(), members).flatMap((cwd) => INPUTS.map((lines) => ({ cwd, lines })));
  return secondsFor(() =>
    inLanes(runs, 2, async ({ cwd, lines }) => {
      await execa(PYTHON, [members[0]?.file ?? ""], { cwd, input: `${lines.join("\n")}\n` });
    }),
  );
}
