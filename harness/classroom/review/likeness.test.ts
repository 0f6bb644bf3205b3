import { expect, test, vi } from "vitest";
import { notebookOf, setup } from "../../../tests/support/syntax.ts";
import { excerptsOf } from "../../source/excerpts.ts";
import { memoryFiles } from "../../source/files.ts";
import { confirmCopies, likenessOf, shapeOf } from "./likeness.ts";

const SCRIPT = `export function take(s: number[], row: number, n: number) {
  const next = [...s];
  if (row < 0 || n > next[row]) { return s; }
  next[row] = next[row] - n;
  return next;
}
export const isOver = (s: number[]) => s.every((it) => it === 0);`;
const PYTHON = `def take(s, row, n):
    rest = [*s]
    if row < 0 or n > rest[row]:
        return s
    rest[row] = rest[row] - n
    return [it for it in rest]`;

/** Whether two files are copies, and how many of them were parsed. */
async function compare(...pair: [string, string][]) {
  const all = pair.map(([entry, text]) => {
    const code = { files: memoryFiles(new Map([[entry, Buffer.from(text)]])), entry, paths: [entry] };
    const report = {
      checks: [],
      submission: { entry, language: entry.endsWith("s") ? "typescript" : "python" },
    };
    return likenessOf({
      report,
      excerpts: excerptsOf(code, report),
      shape: shapeOf(code, setup.assignments[0]),
    });
  });
  const openSession = vi.fn(setup.host.openSession);
  await confirmCopies({ ...setup, host: { ...setup.host, openSession } }, all, 1);
  return [all[0].shape !== undefined && all[0].shape === all[1].shape, openSession.mock.calls.length];
}

test.for([
  ["other names", SCRIPT.replace(/\bs\b/g, "board").replaceAll("next", "copy"), [true, 2]],
  [
    "no types, braces or const",
    SCRIPT.replace(/: number(\[\])?|\{(?= return s)|(?<=s;) \}/g, "").replace("const", "let"),
    [true, 2],
  ],
  ["another order", SCRIPT.replace(/(.*)\n(export const.*)/s, "$2\n$1"), [true, 2]],
  ["a comment", `// Mine.\n${SCRIPT}`, [true, 2]],
  ["other operands", SCRIPT.replace("next[row] - n", "n - next[row]"), [false, 2]],
  ["another method", SCRIPT.replace("every", "some"), [false, 2]],
  ["another test", SCRIPT.replace("< 0", "<= -1"), [false, 0]],
])("whether a script with %s is a copy", async ([, text, expected]) => {
  expect(await compare(["a.ts", SCRIPT], ["b.ts", text])).toEqual(expected);
});

test("a notebook with other names and a docstring is a copy of a Python file", async () => {
  const cell = PYTHON.replace(/\brest\b/g, "left").replace("):\n", ': int) -> list:\n    "Takes."\n');
  expect(await compare(["a.py", PYTHON], ["b.ipynb", notebookOf(cell)])).toEqual([true, 2]);
});

test("a very short file is nobody's copy", async () => {
  expect(await compare(["a.py", "def f(): return 1"], ["b.py", "def f(): return 1"])).toEqual([false, 0]);
});
