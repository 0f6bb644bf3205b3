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

/** It asks for input, and is checked on ten cases. */
export const PROGRAM: Course = {
  assignment: packagePath("tools/bench/program"),
  file: "marks.py",
  code: read("tools/bench/program/solution.py"),
};

const withCode = (course: Course, code: string): Course => ({ ...course, code });

/** The course's solution, with this code at the start of `update`. */
export function inUpdate(course: Course, code: string): Course {
  const start = course === PYTHON ? "    board = list(" : "  return state.map(";
  const lines = code.split("\n").map((line) => `    ${line}\n`);
  return withCode(course, course.code.replace(start, `${lines.join("")}$&`));
}

/** Work that never ends. Only in the first does the program's state repeat. */
export const ENDLESS: Record<string, { script: string; python: string }> = {
  "a counter that never moves": {
    script: "let at = 0, sum = 0;\nwhile (at < state.length) sum = state[at];",
    python: "at = 0\nwhile at < len(game_state):\n    total = game_state[at]",
  },
  "a counter that runs the wrong way": {
    script: "for (let at = 0; at < state.length; at--);",
    python: "at = 0\nwhile at < len(game_state):\n    at -= 1",
  },
  "a growing list": {
    script: "for (const it of state) state.push(it);",
    python: "for it in game_state:\n    game_state.append(it)",
  },
  "a growing text": {
    script: 'for (let text = "#"; text.length > 0; ) text += "#";',
    python: 'text = "#"\nwhile len(text) > 0:\n    text += "#"',
  },
  "a slow built-in": {
    script: 'for (let at = 0, text = "a".repeat(1e7); ; at++) text.indexOf("b");',
    python: "sum(range(10**12))",
  },
  "a slow pattern": {
    script: '/(a+)+b/.test("a".repeat(60));',
    python: 'import re\nre.match("(a+)+b", "a" * 60)',
  },
};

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
  const endless = inUpdate(course, course === PYTHON ? "while True: pass" : "for (;;);");
  const mistaken = Array.from(
    { length: 40 },
    (_, index) => wrong[Math.floor((index * wrong.length) / 40)] ?? course,
  );
  return [...copies(2, endless), ...mistaken, ...copies(58, course)];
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
