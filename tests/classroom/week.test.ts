// A made-up week on each site: a first run, two appeals, resubmissions by email, and a corrected reference.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { edited, folderWith } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { DEADLINE, type Member, SITES, siteWith } from "./sites.ts";
import { graded, newOut, RIGHT, repository, saved, WRONG } from "./support.ts";

/** It has the fault that the first reference has. */
const DASHED = edited(RIGHT, '"=".repeat', '"-".repeat');

test.for(Object.keys(SITES))("the week ends with the right gradebook on %s", async (name) => {
  const work = { ada: DASHED, bo: RIGHT, cy: WRONG, dee: WRONG, eli: WRONG, fay: WRONG };
  const members: Member[] = [
    ...Object.entries(work).map(([login, code]) => ({ login, attempts: [{ day: 13, code }] })),
    { login: "gus", attempts: [] },
    { login: "hal", attempts: [{ day: 16, code: DASHED }] },
    { login: "ida", attempts: [{ day: 13, code: RIGHT }], cell: "EX" },
  ];
  members[1].comment = "Nice names";
  const site = siteWith(name, members);
  const [download, out, reference] = [site.download(), newOut(), saved("nim.ts", DASHED)];
  const late = { deadline: DEADLINE, late: "zero" } as const;
  const idOf = (login: string) => (name === "Moodle" ? `${login}@example.edu` : login);
  // Most of this class hands in the same wrong file.
  async function step(path: string, flags: object) {
    const run = await graded(path, {
      out,
      missing: "zero",
      accept: ["doubtful-reference"],
      ...site.export(),
      ...flags,
    });
    const letters = existsSync(join(out, "feedback.zip")) ? Object.keys(run.feedback()) : [];
    const told = members
      .map(({ login }) => login)
      .filter((it) => letters.join().toLowerCase().match(`${it}[ _]`));
    return { ...run, told, uploaded: site.import(run.rows("upload.csv")) };
  }
  const cells = () => members.map(({ cell }) => cell?.replace(".00", "")).join(" ");
  const hasLetters = ["Canvas", "Moodle", "Brightspace"].includes(name);

  await step(download, { ...late, reference });
  expect(cells()).toBe("10 0 0 0 0 0 0 0 EX");

  const overrides = saved(
    "appeals.csv",
    `student,score,reason,feedback\n${idOf("cy")},7,In confidence,Half right\n${idOf("dee")},10,,`,
  );
  const appeals = await step(download, { ...late, reference, overrides });
  expect([appeals.uploaded, appeals.told]).toEqual([["cy", "dee"], hasLetters ? ["cy", "dee"] : []]);
  const sent = appeals.read("upload.csv") + (hasLetters ? Object.values(appeals.feedback()).join() : "");
  expect([sent.includes("In confidence"), sent.includes("Half right")]).toEqual([
    false,
    name !== "Gradescope",
  ]);

  const emailed = folderWith({ [`${idOf("eli")}/nim.ts`]: RIGHT, [`${idOf("fay")}/nim.ts`]: DASHED });
  const resubmitted = await step(emailed, { reference });
  expect(cells()).toBe("10 0 7 10 0 10 0 0 EX");
  expect([resubmitted.told, resubmitted.review()]).toEqual([hasLetters ? ["eli", "fay"] : [], []]);
  expect(resubmitted.column("student")).toEqual(appeals.column("student"));

  const forgetful = await step(download, late);
  expect(cells()).toBe("10 0 7 10 0 10 0 0 EX");
  expect(forgetful.review().join()).toContain("left-out");

  writeFileSync(reference, RIGHT);
  const corrected = await step(download, { ...late, reference });
  expect(cells()).toBe("0 10 7 10 10 0 0 0 EX");
  expect(corrected.rows("review.csv").filter(({ kind }) => kind !== "copy")).toMatchObject(
    Array(2).fill({
      kind: "lowered",
      detail: expect.stringContaining("from 10 to 0, because the assignment"),
    }),
  );
  if (["Moodle", "Blackboard"].includes(name))
    expect(members[1].comment).toMatch(/^Nice names<pre(?!.*Score: 0).*Score: 10\/10/);

  const again = await step(download, { ...late, reference });
  expect([again.uploaded, again.told, again.review(), again.exitCode]).toEqual([[], [], [], 0]);
});

test("the week ends with the right scores on git, whatever is forgotten on the way", async (context) => {
  need(context, "git");
  const [root, out] = [folderWith(), newOut()];
  const work = { ada: [RIGHT, WRONG], bo: [WRONG, RIGHT], cy: [WRONG], dee: [WRONG] };
  for (const [login, commits] of Object.entries(work)) {
    const { commit } = repository(root, `lab02-${login}`);
    for (const [index, code] of commits.entries()) commit(12 + 4 * index, code);
  }
  const roster = saved("r.csv", "student,github\n1,ada\n2,bo\n3,cy\n4,dee");
  const late = { deadline: DEADLINE, latePenalty: 10 };
  const emailed = folderWith({ "4/nim.ts": RIGHT });
  async function step(path: string, flags: object) {
    const run = await graded(path, { out, roster, accept: ["doubtful-reference"], ...flags });
    return run
      .rows()
      .map(({ score, held }) => (held ? "held" : score))
      .join(" ");
  }
  expect(await step(root, late)).toBe("10 8 0 0");
  expect(await step(root, { ...late, overrides: saved("o.csv", "student,score\ncy,7") })).toBe("10 8 7 0");
  expect(await step(root, {})).toBe("held held 7 0");
  expect(await step(emailed, {})).toBe("held held 7 10");
  expect(await step(root, late)).toBe("10 8 7 10");
  expect(await step(emailed, {})).toBe("10 8 7 10");
  // Only the roster says that the resubmission and the repository are one person's.
  expect(await step(root, { ...late, roster: undefined })).not.toMatch(/\b0\b/);
  expect(await step(root, late)).toBe("10 8 7 10");
});
