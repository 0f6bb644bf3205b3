// Made-up classes, in which no two submissions are the same, and each has the peer's tests beside it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../harness/runtimes/node/installation.ts";

export interface Course {
  assignment: string;
  file: string;
  /** A correct submission. */
  code: string;
  /** In `tools/bench/peers`, and what it is called beside a submission. */
  peer?: { file: string; name: string };
}

const read = (...path: string[]): string => readFileSync(packagePath(...path), "utf8");

export const LAB02: Course = {
  assignment: "lab02",
  file: "nim.ts",
  code: read("reference/lab02/nim.ts"),
  peer: { file: "lab02.js", name: "nim.test.ts" },
};
export const ACTIVITY8: Course = {
  assignment: "activity8",
  file: "nim.ts",
  code: read("reference/activity8/nim.ts"),
  peer: { file: "activity8.js", name: "nim.test.ts" },
};
export const PYTHON: Course = {
  assignment: "lab02",
  file: "nim.py",
  code: read("reference/lab02/nim.py"),
  peer: { file: "test_lab02.py", name: "test_nim.py" },
};
/** It has the cells of the course's own notebook, and imports networkx. */
export const NOTEBOOK: Course = {
  assignment: "activity8",
  file: "Nim Game.ipynb",
  code: read("fixtures/activity8/right/course-shape-ipynb/exp_activity8/py/Nim Game.ipynb"),
};

const withCode = (course: Course, code: string): Course => ({ ...course, code });

/** Ways to loop for ever: on load, in one function, in all of them, while printing, and in a slow built-in. */
export const LOOPS: Course[] = [
  `${LAB02.code}\nfor (;;);`,
  LAB02.code.replace("  return state.map(", "for (;;);$&"),
  LAB02.code.replace(/^export function .*\{$/gm, "$& for (;;);"),
  LAB02.code.replace("  console.log(BAR);", "for (;;)$&"),
  LAB02.code.replace("  return state.map(", 'for (const a = "a".repeat(1e7); ; ) a.indexOf("b");$&'),
].map((code) => withCode(LAB02, code));

export const copies = (count: number, course: Course): Course[] => Array(count).fill(course);

/** 58 right, 40 with the honest mistakes of the fixtures, and 2 with an endless loop in one function. */
export function realisticClass(course: Course): Course[] {
  const folder = packagePath("fixtures/lab02/wrong");
  const wrong = readdirSync(folder).flatMap((name) => {
    const isHonest = !["timeout", "memory", "output-limit"].includes(
      JSON.parse(read("fixtures/lab02/wrong", name, "expected.json")).kind,
    );
    const isAlone = readdirSync(join(folder, name)).sort().join() === `expected.json,${course.file}`;
    return isHonest && isAlone ? [withCode(course, read("fixtures/lab02/wrong", name, course.file))] : [];
  });
  const endless =
    course === PYTHON ? course.code.replace("    board = list(", "    while True: pass\n$&") : LOOPS[1]?.code;
  const mistaken = Array.from(
    { length: 40 },
    (_, index) => wrong[Math.floor((index * wrong.length) / 40)] ?? course,
  );
  return [...copies(2, withCode(course, endless ?? "")), ...mistaken, ...copies(58, course)];
}

let students = 0;

function madeDistinct({ file, code }: Course): string {
  const own = `STUDENT = ${students}\n`;
  if (!file.endsWith(".ipynb")) return `${code}\n${file.endsWith(".ts") ? "export const " : ""}${own}`;
  const notebook = JSON.parse(code);
  return JSON.stringify({ ...notebook, cells: [{ cell_type: "code", source: own }, ...notebook.cells] });
}

/** Writes a folder for each student, and gives their paths. */
export function writeClass(folder: string, members: Course[]): string[] {
  return members.map((course) => {
    const home = join(folder, `student${++students}`);
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, course.file), madeDistinct(course));
    if (course.peer !== undefined)
      writeFileSync(join(home, course.peer.name), read("tools/bench/peers", course.peer.file));
    return home;
  });
}
