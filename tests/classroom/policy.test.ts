// What a verdict is worth, what is uploaded, and what a person is asked to look at.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { edited, folderWith, reference } from "../support/cli.ts";
import { graded, RIGHT, saved, UNDOCUMENTED, WRONG } from "./support.ts";

const deadline = "2026-03-14T12:00:00Z";
const attempts = (...all: [user: string, time: string, code: string, name?: string][]) =>
  folderWith(
    Object.fromEntries(
      all.flatMap(([user, time, code, name = "nim.ts"]) => [
        [`Lab_${user}_attempt_2026-03-${time}_${name}`, code],
        [
          `Lab_${user}_attempt_2026-03-${time}.txt`,
          `Name: (${user})\nAssignment: Lab\nDate Submitted: 1:00:00 UTC`,
        ],
      ]),
    ),
  );
const book = (cells: Record<string, string>, maximum = 10) => ({
  column: "Lab",
  gradebook: saved(
    "book.csv",
    `Student,ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,${maximum}\n` +
      Object.entries(cells)
        .map(([login, cell], index) => `${login} Made,${index + 1},${login},A,${cell}\n`)
        .join(""),
  ),
});
const uploadOf = (run) =>
  Object.fromEntries(run.rows("upload.csv").map((row) => [row["SIS Login ID"], row["Lab (1)"]]));

test("a penalty counts each day begun, and a late attempt never lowers an earlier one", async () => {
  const root = attempts(
    ["dot", "14-12-00-00", RIGHT],
    ["second", "14-12-00-01", RIGHT],
    ["day", "15-12-00-01", RIGHT],
    ["week", "21-12-00-00", RIGHT],
    ["spoilt", "13-12-00-00", RIGHT],
    ["spoilt", "15-11-00-00", WRONG],
    ["mended", "13-12-00-00", WRONG],
    ["mended", "15-11-00-00", RIGHT],
    ["undone", "12-12-00-00", RIGHT],
    ["undone", "13-12-00-00", WRONG],
    ["unread", "13-12-00-00", WRONG],
    ["unread", "15-11-00-00", "damaged", "lab.zip"],
  );
  const run = await graded(root, { deadline, latePenalty: 15, points: 7 });
  const same = { dot: "7", spoilt: "7", undone: "0", week: "0" };
  expect(run.column("score")).toEqual({ ...same, second: "5.95", day: "4.9", mended: "5.95", unread: "" });
  expect(run.column("days_late")).toMatchObject({ dot: "0", second: "1", day: "2", spoilt: "0" });
  expect(JSON.parse(run.read("reports/day.json"))).toMatchObject({
    score: 10,
    grade: { score: 4.9, points: 7 },
  });
  const strict = await graded(root, { deadline, late: "zero", points: 7, out: run.out });
  expect(strict.column("score")).toEqual({ ...same, second: "0", day: "0", mended: "0", unread: "0" });
});

test("the best of a group's work counts for all, at the latest of their deadlines", async () => {
  const root = attempts(
    ["ann", "13-12-00-00", WRONG],
    ["ben", "15-12-00-00", RIGHT],
    ["dee", "13-12-00-00", WRONG],
    ["eli", "13-12-00-00", "", "lab.rar"],
  );
  const run = await graded(root, {
    deadline,
    late: "zero",
    roster: saved("r.csv", "student,group\nann,red\nben,red\ncy,red\ndee,blue\neli,blue\nfay,\n"),
    extensions: saved("e.csv", "student,deadline\ncy,2026-03-16T00:00Z"),
  });
  expect(run.column("score")).toEqual({ ann: "10", ben: "10", cy: "10", dee: "", eli: "", fay: "" });
  expect(run.column("held")).toMatchObject({ ann: "doubtful-group", ben: "", cy: "doubtful-group" });
  expect(run.column("submission")).toMatchObject({ ann: "ben", cy: "ben", fay: "" });
  expect(run.column("status").fay).toBe("missing");
  expect(run.read("reports/cy.txt")).toMatch(/submission, ben.*Score: 10\/10/s);
});

test("a missing zero spares the excused, and anyone whose work an unjoined submission may be", async () => {
  const flags = {
    ...book({ ann: "", ben: "EX", cy: "", dee: "" }),
    missing: "zero",
    overrides: saved("o.csv", "student,score\ndee,4"),
  } as const;
  const root = folderWith({ "ann.ts": RIGHT });
  expect(uploadOf(await graded(root, flags))).toEqual({ ann: "10", cy: "0", dee: "4" });
  writeFileSync(join(root, "cyril.ts"), RIGHT);
  const run = await graded(root, flags);
  expect(uploadOf(run)).toEqual({ ann: "10", dee: "4" });
  expect(run.review()).toEqual(["doubtful-join cyril", "maybe-submitted cy"]);
  await expect(graded(root, { missing: "zero" })).rejects.toThrow("--roster or --gradebook");
});

test("upload.csv replaces only a blank, or a grade that this folder wrote", async () => {
  const root = folderWith({ "ann.ts": WRONG, "ben.ts": WRONG, "cy.ts": RIGHT });
  const first = await graded(root, book({ ann: "7.00", ben: "", cy: "10.00" }));
  expect([uploadOf(first), first.review()]).toEqual([{ ben: "0" }, ["kept-grade ann"]]);

  const { out } = first;
  for (const name of ["ann.ts", "ben.ts"]) writeFileSync(join(root, name), RIGHT);
  const later = book({ ann: "0.00", ben: "0.00", cy: "10.00" });
  expect(uploadOf(await graded(root, { ...later, out }))).toEqual({ ben: "10" });
  expect(uploadOf(await graded(root, { ...later, out, replace: true }))).toEqual({ ann: "10", ben: "10" });

  const other = await graded(root, { ...book({ ann: "" }, 100), out });
  expect(other.stdout).toMatch(/upload.csv was not written.*--points 100/);
  expect(existsSync(join(out, "upload.csv"))).toBe(false);
});

test("lists a zero for documentation, a partner without credit, and copies, but not starters", async () => {
  const python = reference("lab02/nim.py");
  const starter = reference("../specs/lab02/starter/nim.ts");
  const root = folderWith({
    "ann.ts": `// By Ann Made, with MADE, Ben\n${RIGHT}\nconst partner = "Gus Made";`,
    "cy.ts": UNDOCUMENTED,
    "dee.py": python,
    "eli.py": edited(python, "the model solution", "mine")
      .replaceAll("game_state:", "board :")
      .replaceAll(/(?<!\w)game_state/g, "board"),
    "fay.ts": starter,
    "hal.ts": starter,
  });
  const run = await graded(
    root,
    book(Object.fromEntries("ann ben cy dee eli fay gus hal".split(" ").map((it) => [it, ""]))),
  );
  expect(run.rows("review.csv").map(({ kind, student }) => `${kind} ${student}`)).toEqual([
    "partner ben",
    "documentation cy",
    "copy dee",
    "copy eli",
  ]);
  expect(run.column("score")).toMatchObject({ dee: "10", eli: "10" });
});

test("another file that would pass is listed, and an entry pattern picks it", async () => {
  const root = folderWith({ "ann/nim.ts": WRONG, "ann/final/nim.ts": RIGHT, "ben/final/nim.ts": WRONG });
  const { review, out } = await graded(root);
  expect(review()).toEqual(["other-file ann"]);
  expect((await graded(root, { out, entry: "final/*.ts" })).column("score")).toEqual({ ann: "10", ben: "0" });
});

test("pasted code is graded, and a doubt about it is no zero", async () => {
  const page = (code: string) =>
    `<h1>Lab 02</h1>${code.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replace(/.*\n/g, "<p>$&</p>")}`;
  const run = await graded(
    folderWith({
      "a_1_text.html": page(RIGHT),
      "b_2_text.html": page(WRONG),
      "c_3_text.html": page(RIGHT.replaceAll('"', "“")),
    }),
  );
  expect(run.column("score")).toEqual({ 1: "10", 2: "0", 3: "" });
});

test("Canvas gets back a notebook that opens, and Python with comments on top", async () => {
  const python = reference("lab02/nim.py");
  const cells = [{ cell_type: "code", source: python }];
  const run = await graded(
    folderWith({
      "team_1_101_9001_nim.ipynb": JSON.stringify({ cells, nbformat: 4 }),
      "b_102_9002_nim.py": python,
      "b_102_9003_notes.pdf": "",
    }),
  );
  const { "team1_101_9001_nim.ipynb": notebook, "b_102_9002_nim.py": file } = run.feedback();
  expect(JSON.parse(String(notebook)).cells).toMatchObject([
    { source: expect.stringContaining("10/10") },
    ...cells,
  ]);
  expect(String(file).replace(/^(#.*\n)+\n/, "")).toBe(python);
});
