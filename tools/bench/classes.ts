// Made-up classes, in which no two submissions are the same, and each has the peer's tests beside it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../harness/runtimes/node/installation.ts";

export interface Course {
  assignment: string;
  file: "nim.ts" | "nim.py";
  /** In `tools/bench/peers`, and what it is called beside a submission. */
  peer: { file: string; name: string };
}

export const LAB02: Course = {
  assignment: "lab02",
  file: "nim.ts",
  peer: { file: "lab02.js", name: "nim.test.ts" },
};
export const ACTIVITY8: Course = {
  assignment: "activity8",
  file: "nim.ts",
  peer: { file: "activity8.js", name: "nim.test.ts" },
};
export const PYTHON: Course = {
  assignment: "lab02",
  file: "nim.py",
  peer: { file: "test_lab02.py", name: "test_nim.py" },
};

/** Ways to loop for ever: on load, in one function, in all of them, while printing, and in a slow built-in. */
export const LOOPS: ((code: string) => string)[] = [
  (code) => `${code}\nfor (;;);`,
  (code) => code.replace("  return state.map(", "for (;;);$&"),
  (code) => code.replace(/^export function .*\{$/gm, "$& for (;;);"),
  (code) => code.replace("  console.log(BAR);", "for (;;)$&"),
  (code) => code.replace("  return state.map(", 'for (const a = "a".repeat(1e7); ; ) a.indexOf("b");$&'),
];

let students = 0;

/** Writes a folder for each student. The first ones have `mistakes` made in their code. */
export function writeClass(
  folder: string,
  course: Course,
  size: number,
  mistakes: typeof LOOPS = [],
): string[] {
  const solution = readFileSync(packagePath("reference", course.assignment, course.file), "utf8");
  const tests = readFileSync(packagePath("tools/bench/peers", course.peer.file));
  return Array.from({ length: size }, (_, index) => {
    const home = join(folder, `student${++students}`);
    const own = `${course.file === "nim.ts" ? "export const " : ""}STUDENT = ${students}\n`;
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, course.file), `${mistakes[index]?.(solution) ?? solution}\n${own}`);
    writeFileSync(join(home, course.peer.name), tests);
    return home;
  });
}
