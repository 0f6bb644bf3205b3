import { Dirent, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../support/cli.ts";
import { type Files, handedIn, saved, zip } from "./support.ts";

const wrapped = (files: Files): Files => ({
  ...Object.fromEntries(Object.entries(files).map(([path, content]) => [`Lab 2/${path}`, content])),
  "__MACOSX/Lab 2/._x": "",
  "Lab 2/.DS_Store": "",
});

describe.for<[string, (files: Files) => string]>([
  ["unpacked", folderWith],
  ["zipped", (files) => saved("class.zip", zip(files))],
  ["zipped on a Mac", (files) => saved("class.zip", zip(wrapped(files)))],
  ["unpacked twice over", (files) => folderWith(wrapped(wrapped(files)))],
])("%s", ([, lay]) => {
  test("a folder or a file per student", async () => {
    const found = await handedIn(
      lay({
        "ada/lab/nim.ts": "a",
        "ada/node_modules/x/nim.js": "",
        "ada/env/pyvenv.cfg": "",
        "ada/env/nim.py": "",
        "bo.b.py": "b",
        "cy.ZIP": zip({ "nim.ts": "c", "__MACOSX/._nim.ts": "" }),
        ["zoë/nim.ts".normalize("NFD")]: "z",
        "empty/.DS_Store": "",
        "roster.csv": "",
      }),
    );
    expect(found).toMatchObject({ site: "plain", strays: ["roster.csv"] });
    expect(found.students).toEqual({
      ada: { "lab/nim.ts": "a" },
      "bo.b": { "bo.b.py": "b" },
      cy: { "nim.ts": "c" },
      zoë: { "nim.ts": "z" },
      empty: {},
    });
  });

  test("Canvas", async () => {
    const found = await handedIn(
      lay({
        "acornada_101_900_nim.ts": "old",
        "acornada_101_1000_nim-1.ts": "new",
        "acornada_101_1001_part-1.ts": "helper",
        "müller_bo_LATE_102_903_nim.py": "b",
        "team_1_103_904_lab.zip": zip({ "nim.ts": "old" }),
        "team_1_103_905_lab-2.zip": zip({ "nim.ts": "new" }),
        "daisy_104_906_2_nim.spec-1.ts": "d",
        "fern_106_908_nim-3f2a9c1e-7b4d-4e8a-9c21-0a1b2c3d4e5f.ts": 'import "./part-1.ts"',
        "fern_106_909_part-1.ts": "p",
        "elm_105_link.html": "e",
        "LATE_anon_x7Kq2_907_nim.ts": "f",
      }),
    );
    expect(found.site).toBe("canvas");
    expect(found.students).toEqual({
      101: { "nim.ts": "new", "part.ts": "helper" },
      102: { "nim.py": "b" },
      103: { "nim.ts": "new" },
      104: { "2_nim.spec-1.ts": "d" },
      106: { "nim.ts": 'import "./part-1.ts"', "part.ts": "p", "part-1.ts": "p" },
      105: { "link.html": "e" },
      x7Kq2: { "nim.ts": "f" },
    });
    const late = found.submissions
      .filter(({ attempts }) => attempts[0].markedLate)
      .map(({ submitter }) => submitter);
    expect(late).toEqual([
      { id: "102", name: "müller_bo" },
      { id: "x7Kq2", name: "", isAnonymous: true },
    ]);
  });

  test("Moodle", async () => {
    const found = await handedIn(
      lay({
        "Ada Acorn_31_assignsubmission_file/nim.ts": "a",
        "Ada Acorn_31_assignsubmission_onlinetext/onlinetext.html": "hello",
        "李 雷_32_assignsubmission_file_/lab.zip": zip({ "lab/nim.py": "b" }),
        "Cy Cedar_33_assignsubmission_file_nim.ts": "c",
        "Cy Cedar_33_assignsubmission_file_1_2_x.ts": "x",
      }),
    );
    expect(found.site).toBe("moodle");
    expect(found.students).toEqual({
      31: { "nim.ts": "a", "onlinetext.html": "hello" },
      32: { "lab/nim.py": "b" },
      33: { "nim.ts": "c", "1_2_x.ts": "x" },
    });
    expect(found.submissions[1]?.submitter.name).toBe("李 雷");
  });

  test("Blackboard", async () => {
    const attempt = (user: string, day: number) => `Lab_02_${user}_attempt_2026-03-${day}-10-00-00`;
    const stored = `${attempt("ada_a", 12)}_Nim20Game.ipynb`;
    const found = await handedIn(
      lay({
        [`${attempt("ada_a", 11)}_nim.ts`]: "old",
        [stored]: "new",
        [`${attempt("ada_a", 12)}.txt`]: `Name: Ada (Dee) Acorn (ada_a)\r\nComments:\r\nName: Bo (bo_b)\r\nFiles:\r\n\tOriginal filename: Nim Game.ipynb\r\n\tFilename: ${stored}\r\n`,
        [`${attempt("bo_b", 13)}_nim.ts`]: "b",
      }),
    );
    expect(found.site).toBe("blackboard");
    expect(found.students).toEqual({ ada_a: { "Nim Game.ipynb": "new" }, bo_b: { "nim.ts": "b" } });
    expect(found.submissions[0]).toMatchObject({
      submitter: { name: "Ada (Dee) Acorn" },
      attempts: [11, 12].map((day) => ({ submittedAt: new Date(2026, 2, day, 10).getTime() })),
    });
  });

  test("Gradescope", async () => {
    const metadata = `---
submission_1:
  :submitters:
  - {":name": Ada Acorn, ":sid": 007, ":email": ada@example.edu}
  - :name: !binary Wm/Dqw==
    :sid:
    :email: zoe@example.edu
  :created_at: 2026-04-26 17:34:00.861687000 Z
  :results: !ruby/hash:Results
    tests: !ruby/array:Tests []
submission_2:
  :submitters: []
---
submission_3:
  :submitters: [{":name": Bo, ":sid": 8}]
  :created_at: 2026-04-26 10:00:00 -07:00
submission_4:
  :submitters: [{":name": Bo, ":sid": "8"}]
  :created_at: 2026-04-26 16:00:00 Z
submission_5:
  :submitters: [{":name": Cy, ":sid": 9}]
`;
    const folders = [1, 2, 3, 4].map((number) => [`export/submission_${number}/nim.ts`, String(number)]);
    const found = await handedIn(
      lay({ "export/submission_metadata.yml": metadata, ...Object.fromEntries(folders) }),
    );
    expect(found.site).toBe("gradescope");
    expect(found.students).toEqual({
      "007": { "nim.ts": "1" },
      "zoe@example.edu": { "nim.ts": "1" },
      submission_2: { "nim.ts": "2" },
      8: { "nim.ts": "3" },
      9: "refused",
    });
    expect(found.submissions.at(-1)).toMatchObject({
      submitter: { name: "Zoë" },
      attempts: [{ submittedAt: Date.parse("2026-04-26T17:34:00.861Z") }],
    });
  });
});

test.for(["ada/nim.ts", "ada/src/nim.ts", "ada/lab/nim.ts"])("%s is a class of one", async (path) => {
  expect(Object.keys((await handedIn(folderWith({ [path]: "" }))).students)).toEqual(["ada"]);
});

test.for<Files>([
  { "ada/nim.ts": "", "ada.py": "", "bo.ts": "" },
  { "ada_1_5_nim.ts": "", "eve_1_6_nim.ts": "", "bo_2_7_nim.ts": "" },
  { "Ada_1_assignsubmission_file_nim.ts": "", "Eve_1_assignsubmission_file_nim.ts": "", "zed.ts": "" },
])("two students with one id are both refused: %j", async (files) => {
  const { submissions } = await handedIn(folderWith(files));
  expect(submissions.map(({ attempts }) => attempts[0].work.kind)).toEqual(["refused", "refused", "files"]);
});

test.for<[string[], Record<string, string[]>]>([
  [
    ["1_ann@example.edu_nim_game.py", "2_ann@example.edu_nim_game.py"],
    { "ann@example.edu": ["nim_game.py"] },
  ],
  [
    ["1_my_ann_a@example.edu_nim_game.py", "1_my_ben@example.edu_nim_game.py"],
    { "ann_a@example.edu": ["my_nim_game.py"], "ben@example.edu": ["my_nim_game.py"] },
  ],
  [
    ["12-7 - Ann Ash-Bay- Mar 14, 2026 905 PM - nim.py", "12-7 - Ann Ash-Bay- Mar 13, 2026 905 PM - old.py"],
    { 12: ["nim.py"] },
  ],
])("reads the names %j", async ([names, expected]) => {
  const { students } = await handedIn(folderWith(Object.fromEntries(names.map((name) => [name, ""]))));
  expect(Object.fromEntries(Object.entries(students).map(([id, files]) => [id, Object.keys(files)]))).toEqual(
    expected,
  );
});

test("a Moodle group's name gets its entities back", async () => {
  const { submissions } = await handedIn(folderWith({ "Ann amp; Ben_7_assignsubmission_file/nim.ts": "" }));
  expect(submissions[0].submitter.name).toBe("Ann & Ben");
});

test("what Windows lists as a link is left out only if it is one", async () => {
  const root = folderWith({ "ada/nim.ts": "a", "bo/notes.txt": "b" });
  symlinkSync(join(root, "ada/nim.ts"), join(root, "bo/nim.ts"));
  for (const [name, answer] of Object.entries({ isSymbolicLink: true, isFile: false, isDirectory: false })) {
    const spy = vi.spyOn(Dirent.prototype, name).mockReturnValue(answer);
    onTestFinished(() => spy.mockRestore());
  }
  expect((await handedIn(root)).students).toEqual({ ada: { "nim.ts": "a" }, bo: { "notes.txt": "b" } });
});
