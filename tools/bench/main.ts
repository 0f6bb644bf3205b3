// Measures nimgrade beside what an instructor would otherwise use. `npm run bench -- check` runs only the
// measurements whose names hold that word.
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { findInterpreter } from "../../harness/runtimes/python/native/interpreter.ts";
import { ACTIVITY8, type Course, LAB02, LOOPS, PYTHON, writeClass } from "./classes.ts";
import { type Command, interleaved, peakMegabytes, run, secondsFor, secondsToRegrade } from "./measure.ts";
import { measurePage } from "./page.ts";

const NIMGRADE: Command = [process.execPath, packagePath("harness/cli/nimgrade.js")];
const VITEST: Command = [
  process.execPath,
  packagePath("node_modules/vitest/vitest.mjs"),
  "run",
  "--maxWorkers=2",
];

const root = mkdtempSync(join(tmpdir(), "nimgrade-bench-"));
symlinkSync(packagePath("node_modules"), join(root, "node_modules"), "junction");
const newFolder = (): string => mkdtempSync(join(root, "run-"));
const python = async (): Promise<string> => (await findInterpreter(undefined)).command;
const pythonFlags = async (course: Course): Promise<string[]> =>
  course === PYTHON ? ["--python", await python()] : [];

async function check(course: Course): Promise<number> {
  const [home = ""] = writeClass(newFolder(), course, 1);
  const command: Command = [...NIMGRADE, "check", course.file, ...(await pythonFlags(course))];
  return secondsFor(() => run(command, home));
}

async function batch(
  course: Course,
  size: number,
  {
    jobs = 2,
    mistakes = [] as typeof LOOPS,
    runner = run as (command: Command, cwd: string) => Promise<unknown>,
  } = {},
): Promise<number> {
  const [folder, out] = [newFolder(), join(newFolder(), "grades")];
  writeClass(folder, course, size, mistakes);
  const flags = ["-a", course.assignment, "--out", out, "--jobs", `${jobs}`, ...(await pythonFlags(course))];
  const seconds = await secondsFor(() => runner([...NIMGRADE, "batch", folder, ...flags], root));
  const passed = readFileSync(join(out, "grades.csv"), "utf8").match(/,10,passed,/g)?.length;
  if (passed !== size - mistakes.length) throw new Error(`${passed} of ${size} submissions passed.`);
  return seconds;
}

/** One Vitest run for the whole class, or one unittest process a student, two at a time. */
async function peer(course: Course, size: number): Promise<number> {
  const folder = newFolder();
  const homes = writeClass(folder, course, size);
  if (course !== PYTHON) return secondsFor(() => run(VITEST, folder));
  const unittest: Command = [await python(), "-m", "unittest"];
  const lane = async (): Promise<void> => {
    for (let home = homes.pop(); home !== undefined; home = homes.pop()) await run(unittest, home);
  };
  return secondsFor(() => Promise.all([lane(), lane()]));
}

async function beside(course: Course, size: number): Promise<string> {
  const ours = size === 1 ? () => check(course) : () => batch(course, size);
  const [mine, theirs] = await interleaved(size === 1 ? 15 : 3, ours, () => peer(course, size));
  const name = course === PYTHON ? "unittest" : "Vitest";
  return `${mine.toFixed(2)} s, ${name} ${theirs.toFixed(2)} s: ratio ${(mine / theirs).toFixed(2)}`;
}

async function scaling(): Promise<string> {
  let peak = 0;
  const runner = async (command: Command, cwd: string): Promise<void> => {
    peak = Math.max(peak, await peakMegabytes(command, cwd));
  };
  const [large, small] = await interleaved(
    1,
    () => batch(LAB02, 5000, { runner }),
    () => batch(LAB02, 500, { runner }),
  );
  return `${large.toFixed(1)} s, 500 in ${small.toFixed(1)} s: ratio ${(large / small).toFixed(1)}; peak ${peak.toFixed(0)} MB`;
}

async function looping(): Promise<string> {
  const [withLoops, without] = await interleaved(
    3,
    () => batch(LAB02, 100, { jobs: 1, mistakes: LOOPS }),
    () => batch(LAB02, 95, { jobs: 1 }),
  );
  return `${((withLoops - without) / LOOPS.length).toFixed(2)} s of one worker for each`;
}

async function watching(): Promise<string> {
  const figures: string[] = [];
  for (const course of [LAB02, ACTIVITY8, PYTHON]) {
    const [home = ""] = writeClass(newFolder(), course, 1);
    const command: Command = [...NIMGRADE, "check", "--watch", ...(await pythonFlags(course))];
    const seconds = await secondsToRegrade(command, join(home, course.file));
    figures.push(`${course.assignment} ${course.file} ${(1000 * seconds).toFixed(0)} ms`);
  }
  return figures.join(", ");
}

const MEASUREMENTS: Record<string, () => Promise<string>> = {
  "check lab02 (target: ratio 0.60)": () => beside(LAB02, 1),
  "check activity8": () => beside(ACTIVITY8, 1),
  "check Python": () => beside(PYTHON, 1),
  "batch of 100, lab02 (target: ratio 0.25)": () => beside(LAB02, 100),
  "batch of 100, activity8": () => beside(ACTIVITY8, 100),
  "batch of 100, Python": () => beside(PYTHON, 100),
  "watch, from save to report (target: 300 ms)": watching,
  "5,000 students (target: ratio 11, 600 MB)": scaling,
  "5% loop for ever (target: 3 s)": looping,
  "page, lab02 (target: 3 MB, 2 s, 0.5 s)": () => measurePage("lab02", "typescript", newFolder()),
  "page, activity8": () => measurePage("activity8", "typescript", newFolder()),
  "page, Python lab02 (target: 25 MB, 6 s, 0.5 s)": () => measurePage("lab02", "python", newFolder()),
  "page, Python activity8": () => measurePage("activity8", "python", newFolder()),
};

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
try {
  for (const [name, measure] of Object.entries(MEASUREMENTS)) {
    if (name.includes(process.argv[2] ?? "")) console.log(`${name}\n  ${await measure()}`);
  }
} finally {
  rmSync(root, { recursive: true });
}
