// Only scores that the inputs settle go out.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../support/cli.ts";
import { DEADLINE, SITES, siteWith } from "./sites.ts";
import { batch, graded, RIGHT, saved, WRONG, zip } from "./support.ts";

const LOGINS = ["ada", "bo", "cy", "dee", "eli"];
const lettersIn = (run) => (existsSync(join(run.out, "feedback.zip")) ? Object.keys(run.feedback()) : []);

test("whatever goes out is what an all-seeing teacher would give, and a clear score always goes out", async () => {
  const attempt = fc.record({ day: fc.integer({ min: 12, max: 18 }), code: fc.constantFrom(RIGHT, WRONG) });
  const member = fc.record({
    attempts: fc
      .uniqueArray(attempt, { maxLength: 3, selector: ({ day }) => day })
      .map((it) => it.sort((a, b) => a.day - b.day)),
    extension: fc.option(fc.integer({ min: 12, max: 16 }), { freq: 2, nil: undefined }),
    isWithheld: fc.constantFrom(false, false, false, true),
    cell: fc.constantFrom(undefined, undefined, undefined, "EX", "3.00"),
  });
  const classes = fc.tuple(
    fc.constantFrom(...Object.keys(SITES)),
    fc.constantFrom(100, 20),
    fc.tuple(member, member, member, member),
  );
  const property = fc.asyncProperty(classes, async ([name, penalty, drawn]) => {
    const clear = { attempts: [{ day: 13, code: RIGHT }] };
    const members = [clear, ...drawn].map((it, index) => ({ ...it, login: LOGINS[index] }));
    const before = structuredClone(members);
    const site = siteWith(name, members);
    const rows = members
      .filter((it) => it.extension)
      .map((it) => `${it.login}${name === "Moodle" ? "@example.edu" : ""},2026-03-${it.extension}`);
    const run = await graded(site.download(), {
      ...site.export(),
      ...(penalty === 100 ? { late: "zero" } : { latePenalty: penalty }),
      deadline: DEADLINE,
      missing: "zero",
      // There is only one wrong file to draw, so a class may well agree on it.
      accept: ["doubtful-reference"],
      extensions: saved("e.csv", ["student,deadline", ...rows].join("\n")),
    });
    const uploaded = site.import(run.rows("upload.csv"));
    const listed = run.rows("review.csv").filter((it) => it.holds_score === "yes");
    for (const [index, { login, attempts, extension = 14, isWithheld, cell }] of before.entries()) {
      const due = Math.max(extension, 14);
      const shareOn = (day: number) => Math.max(100 - penalty * Math.max(day - due, 0), 0);
      const counting = (SITES[name].overwrites ? attempts.slice(-1) : attempts).filter(
        ({ day }, place, all) => !all.slice(place + 1).some((it) => shareOn(it.day) === shareOn(day)),
      );
      const right = Math.max(0, ...counting.map(({ day, code }) => (code === RIGHT ? shareOn(day) / 10 : 0)));
      const isOut = uploaded.includes(login);
      expect(members[index].cell, login).toBe(isOut && cell === undefined ? right.toFixed(2) : cell);
      if (!isOut) expect(lettersIn(run).join().toLowerCase()).not.toMatch(new RegExp(`${login}[ _]`));
      const isClear = !isWithheld && cell === undefined && attempts.every(({ day }) => day <= 14);
      if (isClear) expect(isOut, login).toBe(true);
    }
    const held = before.filter(({ login, cell }) => cell !== "EX" && !uploaded.includes(login));
    expect(new Set(listed.map(({ student }) => student)).size).toBe(held.length);
    expect(run.rows().filter((it) => it.held !== "" && it.score !== "")).toHaveLength(held.length);
  });
  await fc.assert(property, { seed: 22, numRuns: 20, endOnFailure: true });
});

test("a held score goes out after an override or an acceptance, which lasts while the score does", async () => {
  const members = LOGINS.map((login) => ({ login, attempts: [{ day: 16, code: RIGHT }] }));
  const site = siteWith("Canvas", members);
  const [download, flags] = [site.download(), { ...site.export(), latePenalty: 10 }];
  const first = await graded(download, flags);
  const { out } = first;
  expect([first.rows("upload.csv"), lettersIn(first)]).toEqual([[], []]);
  expect(first.stdout).toMatch(/5 scores held back.*unknown-lateness/s);
  expect(first.read("reports/101.txt")).toMatch(/^(?!.*Final score).*not final/s);

  const overrides = saved("o.csv", "student,score\nada,accept\nbo,accept 9\ncy,accept 8\ndee,8");
  const uploadAfter = async (more: object) =>
    (await graded(download, { ...flags, out, ...more }))
      .rows("upload.csv")
      .map((it) => `${it["SIS Login ID"]} ${it["Lab 02 (2)"]}`);
  expect(await uploadAfter({ overrides })).toEqual(["ada 9", "bo 9", "dee 8"]);
  expect(await uploadAfter({ overrides, latePenalty: 30 })).toEqual(["dee 8"]);
  expect(await uploadAfter({ overrides: saved("o.csv", "student,score\nada,none\ndee,none") })).toEqual([
    "bo 9",
  ]);

  const args = ["--gradebook", flags.gradebook, "--column", "Lab 02", "--late-penalty", "10", "--accept"];
  expect((await batch(download, [...args, "unknown-latenes"], { out })).stderr).toContain(
    '"unknown-lateness"',
  );
  expect(
    (await batch(download, [...args, "partner,unknown-lateness"], { out })).rows("upload.csv"),
  ).toHaveLength(5);
  expect(await uploadAfter({})).toHaveLength(5);
});

test("an override replaces somebody else's grade only in answer to the item about it", async () => {
  const members = [{ login: "ada", attempts: [{ day: 13, code: WRONG }], cell: "7.00" }];
  const site = siteWith("Canvas", members);
  const download = site.download();
  const { out } = await graded(download, site.export());
  const overrides = saved("o.csv", "student,score\nada,8");
  site.import((await graded(download, { ...site.export(), out, overrides })).rows("upload.csv"));
  expect(members[0].cell).toBe("8.00");
  members[0].cell = "9.00";
  for (const _ of [1, 2])
    expect((await graded(download, { ...site.export(), out, overrides })).column("held")).toEqual({
      101: "kept-grade",
    });
});

test.for([
  ["spans sections", "ann,A,red\nben,A,red\ncy,B,red", ["ben", "cy"]],
  ["shares a section", "ann,A and B,red\nben,A,red\ncy,,red", []],
  ["is as large as a section", ["ann", ..."bcdefg"].map((id) => `${id},,Monday`).join("\n"), [..."bcdefg"]],
])("credit from a group that %s", async ([, rows, held]) => {
  const run = await graded(folderWith({ "ann.ts": RIGHT }), {
    roster: saved("r.csv", `student,section,group\n${rows}`),
  });
  expect(run.review()).toEqual(held.map((id) => `doubtful-group ${id}`));
  expect(
    run
      .rows()
      .filter((it) => it.held)
      .map((it) => `${it.student} ${it.score}`),
  ).toEqual(held.map((id) => `${id} 10`));
});

test("the partner of someone with an override is listed, and not held", async () => {
  const run = await graded(folderWith({ "ann.ts": WRONG }), {
    roster: saved("r.csv", "student,group\nann,red\nben,red"),
    overrides: saved("o.csv", "student,score\nann,10"),
  });
  expect([run.review(), run.column("held").ben]).toEqual([["partner-override ben"], ""]);
});

test("a zero for nothing is held while a file under another name may be a group's, also in a later run", async () => {
  const gradebook = saved("b.csv", 'Student,ID,Section,Lab (7)\n"Ash, Ann E.",101,A,\n"Bay, Ben",102,A,\n');
  const flags = { gradebook, column: "Lab", missing: "zero" } as const;
  const run = await graded(folderWith({ "projectgroup1_101_5001_nim.ts": RIGHT }), flags);
  expect([run.column("held"), readdirSync(join(run.out, "reports"))]).toEqual([
    { 101: "", 102: "maybe-submitted" },
    ["101.json", "101.txt"],
  ]);
  expect(
    (await graded(folderWith({ "101.ts": RIGHT }), { ...flags, out: run.out })).column("held")[102],
  ).toBe("maybe-submitted");
  expect((await graded(folderWith({ "ashanne_101_5001_nim.ts": RIGHT }), flags)).column("held")[102]).toBe(
    "",
  );
});

test("a zero for an entry pattern that fits none of the code is held", async () => {
  const run = await graded(folderWith({ "ann/nim.ts": WRONG, "ben/essay.pdf": "" }), { entry: "lab2/*.ts" });
  expect(run.column("held")).toEqual({ ann: "maybe-submitted", ben: "" });
});

const ENGLISH =
  "Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade)";
const GERMAN = "ID,Name,Status,Beginn,Fällig,Ende,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet";
const moodle = (header: string, row: string) =>
  graded(folderWith({ "Made Up_21_assignsubmission_file/nim.ts": RIGHT }), {
    gradebook: saved("sheet.csv", `${header}\nTeilnehmer/in21,Made Up,${row}`),
    column: header.split(",")[6],
    deadline: "2025-12-01 23:59",
    late: "zero",
  });

test.for([
  [ENGLISH, "Submitted", "", "2 December 2025 10:37 AM", "0"],
  [ENGLISH, "Submitted", "5 December 2025 11:59 PM", "2 December 2025 10:37 AM", "10"],
  [ENGLISH, "Submitted", "1 November 2025 11:59 PM", "1 December 2025 11:59 PM", "10"],
  [GERMAN, "Abgegeben", "5. Dezember 2025 23:59", "2. Dezember 2025 10:37", "10"],
  [GERMAN, "Abgegeben - Verlängert bis: Freitag 5. Dezember 2025 23:59", "", "2. Dezember 2025 10:37", "10"],
  [GERMAN, "Abgegeben - Verlängert bis: Freitag 5. Dezember 2025 23:59", "", "6. Dezember 2025 10:37", "0"],
  [GERMAN, "Blip - Blop: 5 Blursember 2025 23:59", "", "2. Dezember 2025 10:37", "held"],
  [GERMAN, "Blip", "", "1 December 2025 11:30 blorp", "held"],
  [GERMAN, "Blip", "", "20 November 2025 11:30 blorp", "10"],
])("Moodle's own dates, %#", async ([header, status, due, time, score]) => {
  const run = await moodle(header, `${status},,${due},,,10,Ja,${time},-`);
  expect(run.rows("upload.csv").map((row) => row.Grade ?? row.Bewertung)).toEqual(
    score === "held" ? [] : [score],
  );
  expect(run.read("review.csv").includes("sheet.csv, row 2")).toBe(score === "held");
  expect(run.stdout.includes("skip a grade of 0")).toBe(score === "0");
  expect(run.stdout).not.toContain("Allow updating");
});

test("Moodle's scale takes no number, and its import may skip a row that was graded before", async () => {
  const scale = await moodle(GERMAN, "Abgegeben,,,,,schlecht gut,Ja,1. Dezember 2025 10:37,-");
  expect([scale.stdout.includes('scale "schlecht gut"'), existsSync(join(scale.out, "upload.csv"))]).toEqual([
    true,
    false,
  ]);
  const regraded = await moodle(GERMAN, "Abgegeben,,,,,10,Ja,1. Dezember 2025 10:37,3. Dezember 2025 10:37");
  expect(regraded.stdout).toContain("Allow updating records");
});

test("names in feedback.zip stay inside it, and none is one that Canvas ignores", async () => {
  const names = async (files: Record<string, string>) =>
    Object.keys((await graded(saved("c.zip", zip(files)))).feedback());
  expect(await names({ "dee_104_5004_linkedlist.ts": RIGHT })).toEqual(["dee_104_5004_report-linkedlist.ts"]);
  const root = folderWith({ "C:\\..\\..\\x_7_assignsubmission_file/nim.ts": RIGHT });
  expect(Object.keys((await graded(root)).feedback())).toEqual([
    "C__.._.._x_7_assignsubmission_file/feedback.txt",
  ]);
});
