// Downloads in which it is not plain whose work a file is, or which file is the work.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { edited, folderWith, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { graded, handedIn, RIGHT, saved, WRONG, zip } from "./support.ts";

test.for([
  ["alone", {}],
  ["in a class", { "birchbo_48214_9912001_nim.ts": RIGHT }],
])("numbers in a file's or a group's name are not taken for Canvas's ids, %s", async ([, others]) => {
  const files = { "acornada_48213_9912034_20231234_nim.ts": RIGHT, "team_1_48215_9912035_nim.ts": RIGHT };
  const { students } = await handedIn(folderWith({ ...files, ...others }));
  expect(students).toMatchObject({ 48213: { "20231234_nim.ts": RIGHT }, 48215: { "nim.ts": RIGHT } });
});

test("Canvas's latest attempt counts, in whatever form it came", async () => {
  const run = await graded(
    folderWith({
      "a_101_9001_nim.ts": WRONG,
      "a_101_9002_lab.zip": zip({ "nim.ts": RIGHT }),
      "b_102_9003_nim.ts": RIGHT,
      "b_102_9004_lab.zip": zip({ "nim.ts": WRONG }),
      "c_103_9005_nim.ts": RIGHT,
      "c_103_9006_notes.zip": zip({ "notes.txt": "" }),
      "d_104_9007_nim.ts": WRONG,
      "d_104_9008_nim copy.ts": RIGHT,
      "e_105_9009_lab.zip": zip({ "nim.ts": WRONG }),
      "e_105_9010_fixed.zip": zip({ "nim.ts": RIGHT }),
    }),
  );
  expect(run.column("score")).toEqual({ 101: "10", 102: "0", 103: "10", 104: "10", 105: "10" });
});

test("a download that is all a folder or a zip file holds is not taken for one student", async () => {
  const files = { "submissions.zip": zip({ "a_101_9001_nim.ts": RIGHT }) };
  expect((await handedIn(folderWith(files))).students).toEqual({ 101: { "nim.ts": RIGHT } });
  await expect(handedIn(saved("outer.zip", zip(files)))).rejects.toThrow("The class is in submissions.zip");
});

test("a deadline applies to a clone inside a student's folder", async (context) => {
  const folder = folderWith({ "ada/lab02/nim.ts": RIGHT, "bo/nim.ts": RIGHT });
  const env = { GIT_COMMITTER_DATE: "2026-03-20T12:00:00Z" };
  const git = execa({ cwd: join(folder, "ada/lab02"), env });
  const identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.org"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Late"]])
    await git(need(context, "git"), [...identity, ...args]);
  expect((await graded(folder, { deadline: "2026-03-14" })).column("reason").ada).toContain(
    "by the deadline",
  );
});

test("a Gradescope SID that is also a stranger's Canvas id goes to the row with that SIS id", async () => {
  const folder = folderWith({
    "submission_1/nim.ts": WRONG,
    "submission_metadata.yml": "submission_1:\n  :submitters:\n  - :name: Cy Cedar\n    :sid: '70123'\n",
  });
  const book = "Student,ID,SIS User ID,Section,Lab 02 (7)\nCy,555,70123,1,\nDi,70123,80000,1,10.00\n";
  const run = await graded(folder, { gradebook: saved("book.csv", book), column: "Lab 02" });
  expect(run.read("upload.csv")).toBe("Student,ID,SIS User ID,Section,Lab 02 (7)\nCy,555,70123,1,0\n");
});

test("a Brightspace upload that only adds a helper or a note completes the one before it", async () => {
  const at = (id: number, day: number) => `${id}-5 - Made Up${id} - Mar ${day}, 2026 905 AM`;
  const main = `${edited(RIGHT, "const MOST_TAKES = 3;", 'import { MOST_TAKES } from "./rules.ts";')}`;
  const run = await graded(
    folderWith({
      [`${at(1, 9)}/nim.ts`]: main,
      [`${at(1, 10)}/rules.ts`]: "export const MOST_TAKES = 3;",
      [`${at(2, 9)} - nim.ts`]: RIGHT,
      [`${at(2, 10)} - notes.pdf`]: "",
      [`${at(3, 9)}/nim.ts`]: RIGHT,
      [`${at(3, 10)}/nim.ts`]: WRONG,
    }),
  );
  expect(run.column("score")).toEqual({ 1: "10", 2: "10", 3: "0" });
});

test.runIf(process.platform === "linux")("a name that is not UTF-8 costs nobody a grade", async () => {
  const root = folderWith({ "ada/nim.ts": RIGHT });
  const inLatin1 = (path: string) => Buffer.from(join(root, path), "latin1");
  mkdirSync(inLatin1("zoë"));
  for (const path of ["zoë/nim.ts", "ada/résumé.txt"]) writeFileSync(inLatin1(path), RIGHT);
  expect((await graded(root)).column("score")).toEqual({ ada: "10", zoë: "10" });
});

test("a Python copy is found when a variable's name is a word of JavaScript", async () => {
  const code = reference("lab02/nim.py");
  const run = await graded(
    folderWith({ "ada/nim.py": code, "bo/nim.py": code.replaceAll(/\bboard\b/g, "new") }),
  );
  expect(run.rows("review.csv").map(({ kind }) => kind)).toContain("copy");
});

test("no feedback goes out with other points than the gradebook's column has", async () => {
  const book = "Student,ID,SIS User ID,Section,Lab 02 (7)\nPoints Possible,,,,20\nAda,101,1,1,\n";
  const flags = { gradebook: saved("book.csv", book), column: "Lab 02" };
  const run = await graded(folderWith({ "a_101_9001_nim.ts": RIGHT }), flags);
  expect(run.stdout).toContain("Give --points 20");
  expect(["upload.csv", "feedback.zip"].filter((name) => existsSync(join(run.out, name)))).toEqual([]);
});

test("a roster that is added later changes no score, and an override's report does not say no grade", async () => {
  const folder = folderWith({ "a_101_9001_nim.ts": RIGHT, "b_102_9002_lab.zip": "damaged" });
  const overrides = saved("overrides.csv", "student,score,reason\n102,10,Seen in the lab\n");
  const { out, read } = await graded(folder, { overrides });
  expect(read("reports/102.txt")).toMatch(/^(?!.*(No grade|Seen in the lab)).*Final score: 10\/10/s);
  const again = await graded(folder, {
    out,
    overrides,
    roster: saved("roster.csv", "student,id\nada,101\nbo,102\n"),
  });
  expect(again.column("score")).toEqual({ ada: "10", bo: "10" });
  expect(again.stdout).toMatch(/^(?!.*No longer).*No score changed/s);
});
