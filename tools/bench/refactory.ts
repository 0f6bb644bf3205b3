// Lays a copy of the Refactory data set out as five assignments, each with a class. None of it is kept in the project.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Exercise {
  /** Holds `assignment.ts`, `solution.py` and `class`. */
  folder: string;
  /** The course's cases, as a file for unittest. */
  unittest: string;
  /** The lines that stand above each program, and are no part of it. */
  prelude: string;
  /** Each distinct program, under the name of its folder in the class, with the files that hold it. */
  programs: Map<string, string[]>;
}

const read = (...path: string[]): string => readFileSync(join(...path), "utf8");

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** `data` is the unpacked folder of that name. */
export function layOut(data: string, out: string): Exercise[] {
  return readdirSync(data)
    .filter((name) => name.startsWith("question_"))
    .sort()
    .map((name) => layOutExercise(join(data, name), join(out, name)));
}

function layOutExercise(question: string, folder: string): Exercise {
  const code = join(question, "code");
  const prelude = readdirSync(code).includes("global.py") ? `${read(code, "global.py")}\n` : "";
  const inputs = readdirSync(join(question, "ans")).filter((name) => name.startsWith("input"));
  const calls = inputs.sort().map((name) => read(question, "ans", name).trim());
  const tests = inputs.map((name, at) => {
    const answer = read(question, "ans", name.replace("input", "output")).trim();
    return `    def test_${at}(self):\n        self.assertEqual(${calls[at]}, ${answer})\n`;
  });
  const unittest = `import unittest\nfrom work import *\nclass Tests(unittest.TestCase):\n${tests.join("")}`;
  write(join(folder, "solution.py"), prelude + read(code, "reference", "reference.py"));
  write(join(folder, "assignment.ts"), moduleOf(calls, prelude));

  const byText = new Map<string, string[]>();
  for (const verdict of ["correct", "wrong"]) {
    for (const file of readdirSync(join(code, verdict)).sort()) {
      const text = `${read(code, verdict, file).replaceAll("\r\n", "\n").trimEnd()}\n`;
      byText.set(text, [...(byText.get(text) ?? []), file]);
    }
  }
  const programs = new Map<string, string[]>();
  for (const [text, files] of byText) {
    const student = (files[0] ?? "").replace(".py", "");
    programs.set(student, files);
    write(join(folder, "class", student, "work.py"), prelude + text);
  }
  return { folder, unittest, prelude, programs };
}

/** The course's calls have only numbers, texts, lists, tuples, and the names of tuples that the prelude sets. */
function moduleOf(calls: string[], prelude: string): string {
  const asScript = (python: string): string => python.replaceAll("(", "tuple(");
  const constants = /^\w+ = /m.test(prelude) ? `const ${asScript(prelude.trim())};` : "";
  const names = [...new Set(calls.map((call) => call.slice(0, call.indexOf("("))))];
  const checks = names.map((name) => {
    const own = calls.filter((call) => call.startsWith(`${name}(`));
    const cases = own.map((call) => `[${asScript(call.slice(name.length + 1, -1))}]`);
    return `calls("${name}", "is right", [${cases.join(", ")}], { compare: "result" })`;
  });
  return `import { calls, defineAssignment, tuple } from "nimgrade";
${constants}
export default defineAssignment({ id: "work", title: "Work", file: "work", reference: "./solution.py", checks: [${checks.join(", ")}] });
`;
}
