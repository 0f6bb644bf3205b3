// Measures nimgrade beside what an instructor would otherwise use. `npm run bench -- check` runs only the
// measurements whose names hold that word.
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import {
  ACTIVITY8,
  type Course,
  copies,
  ENDLESS,
  inUpdate,
  LAB02,
  NOTEBOOK,
  PROGRAM,
  PYTHON,
  realisticClass,
  writeClass,
} from "./classes.ts";
import { type Command, interleaved, peakMegabytes, secondsToRegrade } from "./measure.ts";
import { measurePage } from "./page.ts";
import { batch, check, eachCase, NIMGRADE, newFolder, python, vitest } from "./runs.ts";

type Timed = () => Promise<number>;

const hundred = (course: Course): Course[] => copies(100, course);

/** nimgrade's median time, and its ratio to that of each of the others. */
async function beside(rounds: number, ours: Timed, others: Record<string, Timed>): Promise<string> {
  const [mine = 0, ...theirs] = await interleaved(rounds, [ours, ...Object.values(others)]);
  const names = Object.keys(others);
  const ratios = theirs.map(
    (seconds, index) => `${names[index]} ${seconds.toFixed(2)} s, ratio ${(mine / seconds).toFixed(2)}`,
  );
  return [`${mine.toFixed(2)} s`, ...ratios].join("; ");
}

async function scaling(): Promise<string> {
  let peak = 0;
  const runner = async (command: Command, cwd: string): Promise<void> => {
    peak = Math.max(peak, await peakMegabytes(command, cwd));
  };
  const mixed = (size: number): Course[] =>
    Array.from({ length: size }, (_, index) => (index % 2 ? PYTHON : LAB02));
  const times = await beside(1, () => batch(mixed(5000), { runner }), {
    "500": () => batch(mixed(500), { runner }),
  });
  return `${times}; peak ${peak.toFixed(0)} MB`;
}

/** The time of `check` on each kind of endless work, as a multiple of that on a right file. */
async function endless(course: Course): Promise<string> {
  const dialect = course === PYTHON ? "python" : "script";
  const [right = 0, ...times] = await interleaved(3, [
    () => check(course),
    ...Object.values(ENDLESS).map((code) => () => check(inUpdate(course, code[dialect]), 1)),
  ]);
  const lines = times.map(
    (it, at) => `${Object.keys(ENDLESS)[at]} ${it.toFixed(2)} s, ratio ${(it / right).toFixed(1)}`,
  );
  return [`a right file ${right.toFixed(2)} s`, ...lines].join("\n  ");
}

async function watching(): Promise<string> {
  const figures: string[] = [];
  for (const course of [LAB02, ACTIVITY8, PYTHON, NOTEBOOK]) {
    const [home = ""] = writeClass(newFolder(), [course]);
    const seconds = await secondsToRegrade([...NIMGRADE, "check", "--watch"], join(home, course.file));
    figures.push(`${course.assignment} ${course.file} ${(1000 * seconds).toFixed(0)} ms`);
  }
  return figures.join(", ");
}

const realistic = (course: Course): Promise<string> =>
  beside(3, () => batch(realisticClass(course), { passing: 58 }), {
    "all right": () => batch(hundred(course)),
  });

const MEASUREMENTS: Record<string, () => Promise<string>> = {
  "check, TypeScript (target: ratio 0.45)": () =>
    beside(15, () => check(LAB02), { Vitest: () => vitest([LAB02]) }),
  "check, Python (target: ratio 1.3)": () =>
    beside(9, () => check(PYTHON), { Vitest: () => vitest([LAB02]) }),
  "batch of 100, TypeScript (target: ratio 0.20 to Vitest)": () =>
    beside(3, () => batch(hundred(LAB02)), {
      Vitest: () => vitest(hundred(LAB02)),
      "Vitest without isolation": () => vitest(hundred(LAB02), "--no-isolate", "--pool=threads"),
    }),
  "batch of 100, activity8": () =>
    beside(3, () => batch(hundred(ACTIVITY8)), { Vitest: () => vitest(hundred(ACTIVITY8)) }),
  "batch of 100, Python (target: ratio 1.3)": () =>
    beside(3, () => batch(hundred(PYTHON)), { unittest: () => python(hundred(PYTHON), "-m", "unittest") }),
  "batch of 100 notebooks (target: ratio 1.0)": () =>
    beside(3, () => batch(hundred(NOTEBOOK)), {
      "import networkx": () => python(hundred(NOTEBOOK), "-c", "import networkx"),
    }),
  "a realistic class, TypeScript": () => realistic(LAB02),
  "a realistic class, Python": () => realistic(PYTHON),
  "watch, from save to report (target: 300 ms)": watching,
  "page, TypeScript (target: 3.5 MB, 2 s, then 0.5 s)": () => measurePage("lab02", "typescript", newFolder()),
  "page, Python (target: 25 MB, 6 s, then 0.5 s)": () => measurePage("lab02", "python", newFolder()),
  "page, Python with networkx": () => measurePage("activity8", "python", newFolder()),
  "endless work, TypeScript (target: ratio 4 for the first, and 10)": () => endless(LAB02),
  "endless work, Python (the same target)": () => endless(PYTHON),
  "a program with ten cases, for 300 students (target: ratio 0.5)": () =>
    beside(1, () => batch(copies(300, PROGRAM)), {
      "python3 for each case": () => eachCase(copies(300, PROGRAM)),
    }),
  "5,000 students, half in Python (target: ratio 11, 900 MB)": scaling,
};

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
for (const [name, measure] of Object.entries(MEASUREMENTS)) {
  if (name.includes(process.argv[2] ?? "")) console.log(`${name}\n  ${await measure()}`);
}
