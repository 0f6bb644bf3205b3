// What the output folder remembers.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { folderWith } from "../support/cli.ts";
import { DEADLINE, siteWith } from "./sites.ts";
import { graded, RIGHT, saved, WRONG } from "./support.ts";

test.for(["Canvas", "Moodle", "Gradescope"])(
  "an attempt that was graded in time outlasts a new download from %s",
  async (name) => {
    const members = ["ada", "bo"].map((login) => ({ login, attempts: [{ day: 12, code: RIGHT }] }));
    const site = siteWith(name, members);
    const flags = { deadline: DEADLINE, late: "zero" } as const;
    const first = await graded(site.download(), { ...flags, ...site.export() });
    site.import(first.rows("upload.csv"));
    members[0].attempts.push({ day: 16, code: WRONG });
    members[1].attempts.push({ day: 13, code: WRONG });
    const run = await graded(site.download(), { ...flags, ...site.export(), out: first.out });
    expect(run.rows().map(({ score, late, held }) => [score, late, held])).toEqual([
      ["10", "yes", ""],
      ["0", "no", ""],
    ]);
    expect(run.read("review.csv")).toMatch(/102,lowered,.*from 10 to 0, because other work counts/);
  },
);

test("a resubmission lasts through a rerun of the class, and a file that is changed back counts", async () => {
  const root = folderWith({ "ada.ts": WRONG, "bo.ts": WRONG, "cy.zip": "damaged", "dee.zip": "damaged" });
  const { out } = await graded(root);
  const scores = async (path: string) => Object.values((await graded(path, { out })).column("score")).join();
  expect(await scores(folderWith({ "ada.ts": RIGHT, "cy.ts": RIGHT }))).toBe("10,0,10,");
  writeFileSync(join(root, "bo.ts"), RIGHT);
  expect(await scores(root)).toBe("10,10,10,");
  writeFileSync(join(root, "bo.ts"), WRONG);
  expect(await scores(root)).toBe("10,0,10,");
});

test("extensions and overrides last until they are changed", async () => {
  const members = ["ada", "bo"].map((login) => ({ login, attempts: [{ day: 16, code: RIGHT }] }));
  const download = siteWith("Blackboard", members).download();
  const flags = { deadline: DEADLINE, late: "zero" } as const;
  const tables = (end: string, score: string) => ({
    extensions: saved("e.csv", `student,deadline\nada,${end}`),
    overrides: saved("o.csv", `student,score\nbo,${score}`),
  });
  const { out } = await graded(download, { ...flags, ...tables("2026-03-17", "5") });
  const bare = await graded(download, { ...flags, out });
  expect([bare.column("score"), bare.stdout]).toEqual([
    { ada: "10", bo: "5" },
    expect.stringContaining("Earlier overrides"),
  ]);
  await expect(graded(download, { ...flags, out, points: 20 })).rejects.toThrow("out of 10 points");
  const undone = await graded(download, { ...flags, out, ...tables("none", "none") });
  expect(undone.read("review.csv")).toMatch(
    /ada,lowered.*counts as later.*\nbo,lowered.*override was taken back/,
  );
});

test.for([[["run.json"]], [["run.json", "run.bak"]]])(
  "with %j damaged, the seed, the work and the overrides stay",
  async ([names]) => {
    const members = [RIGHT, WRONG, WRONG].map((code, index) => ({
      login: ["ada", "bo", "cy"][index],
      attempts: [{ day: 12, code }],
    }));
    const site = siteWith("Canvas", members);
    const overrides = saved("o.csv", "student,score,reason\nbo,6,Ill. Twice");
    const first = await graded(site.download(), { ...site.export(), overrides });
    site.import(first.rows("upload.csv"));
    for (const name of names) {
      const path = join(first.out, ".nimgrade", name);
      writeFileSync(path, readFileSync(path, "utf8").replace(/"seed":\d+/, '"seed":1'));
    }
    const run = await graded(folderWith({ "cy.ts": RIGHT }), {
      ...site.export(),
      out: first.out,
      missing: "zero",
    });
    expect(run.stdout).toMatch(new RegExp(`${/seed \d+/.exec(first.stdout)}.*was damaged`, "s"));
    expect([run.column("score"), site.import(run.rows("upload.csv"))]).toEqual([
      { 101: "10", 102: "6", 103: "10" },
      ["cy"],
    ]);
    expect(run.column("reason")[102]).toContain("Ill. Twice");
  },
);

test("a folder of a later release is left alone", async () => {
  const out = folderWith({ ".nimgrade/run.json": '{"schema": "nimgrade/run/3"}' });
  await expect(graded(folderWith({ "ada.ts": RIGHT }), { out })).rejects.toThrow("later release");
});

test("a released folder keeps its overrides and absent work, and gives no zero for it", async () => {
  const stored = packagePath("tests/released/8bea487/class");
  const out = folderWith();
  cpSync(join(stored, "grades"), out, { recursive: true });
  const flags = { out, gradebook: join(stored, "gradebook.csv"), column: "Lab 02", missing: "zero" } as const;
  const run = await graded(folderWith({ "103.ts": RIGHT }), flags);
  expect(run.column("score")).toMatchObject({ 101: "10", 102: "10", 103: "10", 107: "10" });
  expect(run.column("held")).toMatchObject({ 101: "no-grade", 102: "", 103: "" });
  const whole = await graded(join(stored, "submissions"), flags);
  expect([whole.column("score"), whole.review()]).toEqual([run.column("score"), []]);
});

test("--sources replaces and removes only the files that it wrote", async () => {
  const root = folderWith({ "ada/nim.ts": RIGHT, "bo/nim.ts": RIGHT, "cy/nim.ts": RIGHT });
  const { out } = await graded(root, { sources: true });
  for (const name of ["moss.txt", "ada/nim.ts"]) writeFileSync(join(out, "sources", name), "mine");
  writeFileSync(join(root, "bo/nim.ts"), WRONG);
  rmSync(join(root, "cy"), { recursive: true });
  const run = await graded(root, { out, sources: true, roster: saved("r.csv", "student\nada\nbo") });
  expect(["moss.txt", "ada/nim.ts", "bo/nim.ts"].map((name) => run.read(`sources/${name}`))).toEqual([
    "mine",
    "mine",
    WRONG,
  ]);
  expect([existsSync(join(out, "sources/cy")), run.stdout]).toEqual([
    false,
    expect.stringContaining("ada/nim.ts"),
  ]);
});

test("absent work that a first gradebook cannot place holds the zeros", async () => {
  const { out } = await graded(folderWith({ "ada.ts": WRONG, "cyril.ts": RIGHT }));
  const site = siteWith(
    "Canvas",
    ["ada", "cy"].map((login) => ({ login, attempts: [] })),
  );
  const run = await graded(folderWith({ "101.ts": RIGHT }), { ...site.export(), out, missing: "zero" });
  expect(run.rows().map(({ score, held }) => `${score} ${held}`)).toEqual([
    "10 ",
    "0 maybe-submitted",
    "10 doubtful-join",
  ]);
});
