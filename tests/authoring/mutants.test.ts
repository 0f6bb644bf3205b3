import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, nimgrade } from "../support/cli.ts";
import { assignmentWith } from "./support.ts";

const PYTHON = "def above(numbers, limit):\n    return len([n for n in numbers if n > limit])\n";
const SCRIPT =
  "export function above(numbers, limit) {\n  return numbers.filter((n) => n > limit).length;\n}\n";
const NOTEBOOK = JSON.stringify({ cells: [{ cell_type: "code", source: PYTHON }] });
const CHECK = 'calls("above", "counts", [[[1, 5, 9], 4], [[7, 2], 8], /* more */])';

test.for([
  ["solution.py", PYTHON, "solution.py:2"],
  ["solution.ts", SCRIPT, "solution.ts:2"],
  ["solution.ipynb", NOTEBOOK, "solution.ipynb, cell 1, line 2"],
])(
  "a mutant of %s that survives comes with a case, which catches it once it is pasted",
  async ([name, code, place]) => {
    const module = assignmentWith(CHECK, { [name]: code });
    const first = await nimgrade(["verify", "-a", module, "--mutants"]);
    expect([first.exitCode, first.stdout]).toEqual([
      1,
      expect.stringContaining(`${place}  n > limit  →  n >= limit`),
    ]);
    const cases = [...first.stdout.matchAll(/Add to above.counts: +(.*)/g)].map(([, source]) => source);
    writeFileSync(module, readFileSync(module, "utf8").replace("/* more */", cases.join(", ")));
    const second = await nimgrade(["verify", "-a", module, "--mutants"]);
    expect([second.exitCode, second.stdout]).toEqual([0, expect.not.stringContaining("n >= limit")]);
  },
);

test("a program's mutants get cases too, and one that changes nothing is listed apart", async () => {
  const solution = 'age = int(input("Age: "))\nprint("child" if age < 12 else "adult")\n';
  const module = assignmentWith(
    'program("tells", [{ input: [11] }, { input: [30] }, { input: [13] }, { input: [0] }])',
    { "solution.py": solution },
  );
  const { stdout, exitCode } = await nimgrade(["verify", "-a", module, "--mutants"]);
  expect(stdout).toMatch(/age < 12 {2}→ {2}age <= 12\n +Add to program.tells: +\{ input: \["12"\] \}/);
  expect([exitCode, stdout.split("harmless or needs a test")[1]]).toEqual([
    1,
    expect.stringContaining('"Age: "'),
  ]);
});

test.for(["lab02", "activity8"])("no further case is found for %s", { timeout: 400_000 }, async (id) => {
  const { stdout } = await nimgrade(["verify", "-a", id, "--mutants"]);
  const [, all, caught] = /(\d+) mutants of nim.ts, of which the fixed cases catch (\d+)/.exec(stdout);
  expect(stdout).not.toContain("would score 10");
  expect(caught / all).toBeGreaterThan(0.85);
});

async function batchOf(works: string[], reference: string, ...flags: string[]) {
  const cwd = folderWith(Object.fromEntries(works.map((code, index) => [`class/s${index}/own.py`, code])));
  const args = [
    "batch",
    "class",
    "-a",
    assignmentWith(CHECK, { "solution.py": reference }),
    "--out",
    "out",
    "--seed",
    "1",
  ];
  const { stdout } = await nimgrade([...args, ...flags], { cwd });
  const table = (name: string) =>
    readFileSync(join(cwd, "out", name), "utf8")
      .trim()
      .split(/\r?\n/)
      .slice(1);
  const listed = (kind: string) =>
    table("review.csv").flatMap((row) => (row.includes(`,${kind},`) ? [row.slice(0, 2)] : []));
  return {
    stdout,
    listed,
    rows: table("review.csv"),
    scores: table("grades.csv").map((row) => row.split(",")[2]),
  };
}

const RIGHT = [
  PYTHON,
  PYTHON.replace("n > limit", "limit < n"),
  PYTHON.replace("n > limit", "not n <= limit"),
];

test("an audit lists who passes and differs, and changes no score", async () => {
  const { stdout, listed, scores } = await batchOf([...RIGHT, PYTHON.replace(">", ">=")], PYTHON, "--audit");
  expect([listed("differs"), scores]).toEqual([["s3"], ["10", "10", "10", "10"]]);
  expect(stdout).toMatch(/catch the 1 student who differs:\n +above.counts: +\[\[(\d+)\], \1\]\n\n/);
});

test("an audit lists nobody for a case on which most of the class differs", async () => {
  const { listed, stdout } = await batchOf(RIGHT, PYTHON.replace(">", ">="), "--audit");
  expect([listed("differs"), stdout]).toEqual([[], expect.stringContaining("None differs")]);
});

test("zeros are held where most of the class gives one answer against the reference", async () => {
  const unwritten = "def above(numbers, limit):\n    pass\n";
  const wrongReference = PYTHON.replace(">", "<");
  const { listed, rows } = await batchOf([...RIGHT, unwritten], wrongReference);
  expect(listed("doubtful-reference")).toEqual(["s0", "s1", "s2"]);
  expect(rows[0]).toMatch(
    /above\(\[1, 5, 9\], 4\), 3 of 4 submissions give 2, where the reference gives 1.",yes/,
  );
  const begun = await batchOf([PYTHON, unwritten, `${unwritten}\n`, `${unwritten}\n\n`], PYTHON);
  expect(begun.listed("doubtful-reference")).toEqual([]);
});
