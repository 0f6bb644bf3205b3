// Which file of a submission is graded.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { type Config, resolveSettings } from "../../harness/model/settings.ts";
import { reference } from "../support/cli.ts";
import { inUpdate, notebook, PY, TS, verdictOf } from "../support/submissions.ts";

const WRONG = inUpdate("return [];");
const STARTER = readFileSync("specs/lab02/starter/nim.ts", "utf8");
const GRAPH = readFileSync("fixtures/activity8/right/dict-of-lists-py/nim.py", "utf8");
const TESTS =
  '// Tests.\nimport { createGameState, isOver, isValidMove } from "./lab02";\nconsole.log(isOver([0]));';

async function graded(files: Record<string, string>, config: Config = {}) {
  const bytes = Object.entries(files).map(([path, text]) => [path, Buffer.from(text)] as const);
  return gradeSource(await openGrader(resolveSettings(config)), { kind: "memory", files: new Map(bytes) });
}

const adviceIds = (report) => report.advice.map(({ id }) => id);

test.for<[string, Record<string, string>, string]>([
  ["a file at any depth", { "a/b/nim.mts": TS }, "a/b/nim.mts"],
  ["the source over its compiled copy", { "nim.js": "", "src/nim.ts": TS }, "src/nim.ts"],
  [
    "the work past debris",
    {
      ".old/nim.ts": "",
      "node_modules/nim.ts": "",
      "env/pyvenv.cfg": "",
      "env/nim.ts": "",
      "x/y/nim.ts": TS,
    },
    "x/y/nim.ts",
  ],
  ["the work over an untouched starter", { "nim.ts": STARTER, "src/nim.ts": TS }, "src/nim.ts"],
  [
    "the work over a starter with only a name added",
    { "nim.ts": `// Ada Acorn\r\n${STARTER}`, "mine.ts": TS },
    "mine.ts",
  ],
  ["the usual name over a download's", { "nim-1.ts": WRONG, "nim.ts": TS }, "nim.ts"],
  [
    "the named file though a comment quotes the starter",
    { "nim.ts": `${TS}// is not written yet`, "old/nim.ts": WRONG },
    "nim.ts",
  ],
  [
    "a script over a notebook of the same name",
    { "nim.py": PY, "nim.ipynb": notebook("def update(): pass") },
    "nim.py",
  ],
  [
    "the file with the names over one that only talks of them",
    { "nim.ts": "// function isValidMove() and createGameState", "lab.ts": TS },
    "lab.ts",
  ],
  [
    "the functions over a game that imports them",
    { "nim.py": "from logic import *\ninput()", "logic.py": PY },
    "logic.py",
  ],
  [
    "a named file that passes its names on",
    { "nim.ts": '// Ada Acorn\nexport * from "./logic";', "logic.ts": TS },
    "nim.ts",
  ],
  ["the work over its tests", { "lab02.ts": TS, "lab02.test.ts": TESTS }, "lab02.ts"],
  ["the work over another lab", { "lab01.py": "def update(): pass", "week2/lab02.py": PY }, "week2/lab02.py"],
  [
    "a package",
    { "nim/__init__.py": '"""Ada Acorn"""\nfrom .core import *', "nim/core.py": PY },
    "nim/__init__.py",
  ],
])("it grades %s", async ([, files, entry]) => {
  const report = await graded(files);
  expect([verdictOf(report), report.submission.entry]).toEqual([10, entry]);
});

test.for([
  ["Nim (2).ts", TS, "nim.ts"],
  ["lab02.py", PY, "nim.py"],
  ["Doe_nim.py", PY, "nim.py"],
  ["nim.py.py", PY, "nim.py"],
  ["nim.py.txt", PY, "nim.py"],
  ["nim-3f2b8c1e-7d4a-4e9b-a1c2-5d6e7f8a9b0c.py", PY, "nim.py"],
  ["my lab.txt", PY, "nim"],
  ["lab.ipynb", notebook(PY), "nim.py"],
  ["Nim Game.py", GRAPH, "nim.py"],
  ["Nim Game.ipynb.json", notebook(GRAPH), "Nim Game.ipynb"],
])("%s is graded, with advice on its name", async ([name, text, asked]) => {
  const report = await graded({ [name]: text, "notes.txt": "update is over" });
  expect(verdictOf(report)).toBe(10);
  expect(report.advice[0]).toEqual({
    id: "file-name",
    message: `${name} was graded, but the assignment asks for the name ${asked}.`,
  });
});

test("a zero stands when another file would pass, and the report says so", async () => {
  const report = await graded({ "nim.ts": WRONG, "a/nim.ts": `${WRONG}\n`, "final.ts": TS });
  expect([report.score, ...adviceIds(report).slice(0, 2)]).toEqual([0, "other-file-passes", "other-files"]);
  expect(report.advice[0].message).toMatch(/^final\.ts would score 10/);
});

test("a file that overrides what it imports keeps its own zero", async () => {
  const own = '// Ada Acorn\nexport * from "./old";\n/** Moves. */\nexport function update() { return []; }';
  expect(await graded({ "nim.ts": own, "old.ts": TS })).toMatchObject({
    score: 0,
    submission: { entry: "nim.ts" },
  });
});

test("files with an equal claim give a grade only where they agree", async () => {
  expect((await graded({ "v1.ts": TS, "v2.ts": `${TS}\n` })).score).toBe(10);
  expect((await graded({ "v1.ts": WRONG, "v2.ts": WRONG })).score).toBe(0);
  expect((await graded({ "v1.ts": WRONG, "v2.ts": TS })).error?.kind).toBe("ambiguous-entry");
});

test("in a whole course's repository, each assignment finds its own file", async () => {
  const files = { "lab02/nim.ts": TS, "activity8/nim.ts": reference("activity8/nim.ts") };
  for (const assignment of ["lab02", "activity8"])
    expect(await graded(files, { assignment })).toMatchObject({
      score: 10,
      submission: { entry: `${assignment}/nim.ts` },
    });
});

test.for([
  ["lab02/nim.*", "repo-main/lab02/nim.ts"],
  ["./lab02/", "repo-main/lab02/nim.ts"],
  ["lab02\\nim.ts", "repo-main/lab02/nim.ts"],
  ["nim (1).ts", "nim (1).ts"],
  ["/lab02/nim.ts", null],
  ["nim.py", null],
])("the entry pattern %s pins %s", async ([entry, found]) => {
  const report = await graded({ "nim.ts": WRONG, "repo-main/lab02/nim.ts": TS, "nim (1).ts": TS }, { entry });
  expect([report.submission.entry, report.score]).toEqual([found, found ? 10 : 0]);
  expect(adviceIds(report)).toEqual(found ? [] : ["other-file-passes"]);
});
