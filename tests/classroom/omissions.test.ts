// What an instructor forgets or mistypes between runs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/cli.ts";
import { DEADLINE, siteWith } from "./sites.ts";
import { batch, graded, RIGHT, saved, UNDOCUMENTED, WRONG } from "./support.ts";

const late = { deadline: DEADLINE, late: "zero" } as const;

/** Ada passes, Bo would if he were in time, and Cy fails. */
function download(): string {
  return siteWith("Blackboard", [
    { login: "ada", attempts: [{ day: 12, code: RIGHT }] },
    { login: "bo", attempts: [{ day: 16, code: RIGHT }] },
    { login: "cy", attempts: [{ day: 12, code: WRONG }] },
  ]).download();
}

test("a flag that is left out holds the scores that it changes, until it is back or accepted", async () => {
  const path = download();
  const { out } = await graded(path, late);
  const review = async (flags: object) => (await graded(path, { out, ...flags })).review();
  expect(await review({})).toEqual(["left-out bo"]);
  expect(await review({ deadline: DEADLINE })).toEqual(["left-out bo"]);
  expect(await review(late)).toEqual([]);
  expect(await review({ accept: ["left-out"] })).toEqual([]);
  expect(await review({})).toEqual([]);
});

test("one setting of several counts as left out", async () => {
  const [path, options] = [folderWith({ "ada.ts": UNDOCUMENTED }), { maxTake: 3 }];
  const { out } = await graded(path, { options, advice: ["documentation"] });
  expect((await graded(path, { out, options })).column("held")).toEqual({ ada: "left-out" });
});

test("a mistyped id holds those below full points, and a pass only if its id is one slip away", async () => {
  const path = folderWith({ "101.ts": RIGHT, "105.ts": RIGHT, "234.ts": WRONG });
  const held = async (row: string) =>
    Object.values(
      (await graded(path, { overrides: saved("o.csv", `student,score\n${row}`) })).column("held"),
    );
  expect(await held("150,5")).toEqual(["", "unused-row", "unused-row"]);
  expect(await held("150,10")).toEqual(["", "", "unused-row"]);
});

test("an extension that fits nobody holds only late work", async () => {
  const run = await graded(download(), {
    ...late,
    extensions: saved("e.csv", "student,deadline\nbob,2026-03-20"),
  });
  expect(run.column("held")).toEqual({ ada: "", bo: "unused-row", cy: "" });
});

test("an override is listed once the work passes, unless it passed already", async () => {
  const overrides = saved("o.csv", "student,score\nada,5\nbo,5");
  const { out } = await graded(folderWith({ "ada.ts": RIGHT, "bo.ts": WRONG }), { overrides });
  const run = await graded(folderWith({ "bo.ts": RIGHT }), { out, overrides });
  expect([run.review(), run.column("score")]).toEqual([["old-override bo"], { ada: "5", bo: "5" }]);
});

test("each --accept counts, and a second file of overrides is refused", async () => {
  const path = folderWith({ "ada.ts": WRONG });
  const args = ["--overrides", saved("o.csv", "student,score\nadda,5")];
  const run = await batch(path, [...args, "--accept", "unused-row", "--accept", "partner"]);
  expect(run.column("held")).toEqual({ ada: "" });
  expect((await batch(path, [...args, ...args])).stderr).toContain("--overrides takes one file");
});

test("no zero goes to a row of totals, nor to someone whose extension still lasts", async () => {
  const run = await graded(folderWith({ "ada.ts": RIGHT }), {
    gradebook: saved("g.csv", "Username,Name,Lab\nada,Ada Made,\nbo,Bo Made,\ncy,Cy Made,\nTotal,,"),
    column: "Lab",
    missing: "zero",
    extensions: saved("e.csv", "student,deadline\nbo,2099-01-01\ncy,2020-01-01"),
  });
  expect(run.column("held")).toEqual({ ada: "", bo: "maybe-submitted", cy: "" });
});

test("a rebuilt run.json holds late work, whose extension it may have lost", async () => {
  const [path, extensions] = [download(), saved("e.csv", "student,deadline\nbo,2026-03-20")];
  const { out } = await graded(path, { ...late, extensions });
  for (const name of ["run.json", "run.bak"]) writeFileSync(join(out, ".nimgrade", name), "{");
  expect((await graded(path, { ...late, out })).review()).toEqual(["left-out bo"]);
  const run = await graded(path, { ...late, out, extensions });
  expect([run.review(), run.column("score").bo]).toEqual([[], "10"]);
});
