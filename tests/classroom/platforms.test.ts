// One made-up class goes from each platform's download to its upload files.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { edited } from "../support/cli.ts";
import { type Files, graded, RIGHT, saved, unzip, WRONG, zip } from "./support.ts";

const ADA = `${RIGHT}\nconst spare = 1;\n`;
const COPY = edited(ADA, "const spare = 1;", "// My own work\nconst   extra=1").replaceAll(
  "tokens",
  "sticks",
);
const LINK = '<p><a href="https://example.invalid/nim">my repository</a></p>';

/** Ada and Bo are a pair, Cy is two days late, Dee gave a link, Eli copied Ada, Fay failed, and Gus did nothing. */
const CLASS = [
  { first: "Ada", last: "Acorn", code: ADA },
  { first: "Bo", last: "Birch" },
  { first: "Cy", last: "Cedar", code: RIGHT, day: 16 },
  { first: "Dee", last: "Daisy", link: LINK },
  { first: "Eli", last: "Elm", code: COPY },
  { first: "Fay", last: "Fern", code: WRONG },
  { first: "Gus", last: "Gorse" },
].map((it, index) => ({
  day: 13,
  ...it,
  number: 101 + index,
  login: it.first.toLowerCase(),
  name: `${it.first} ${it.last}`,
}));
type Member = (typeof CLASS)[number];

const table = (header: string, row: (it: Member) => string) => [header, ...CLASS.map(row), ""].join("\r\n");
const download = (filesOf: (it: Member) => Files, others: Files = {}) =>
  saved("class.zip", zip(Object.assign(others, ...CLASS.filter((it) => it.code ?? it.link).map(filesOf))));

const ROSTER = table(
  "student,name,email,group",
  (it) => `${it.login},${it.name},${it.login}@example.edu,${it.number < 103 ? "red" : ""}`,
);
const CANVAS = table(
  "Student,ID,SIS User ID,SIS Login ID,Section,Lab 01 (1),Lab 02 (2)\r\n    Points Possible,,,,,10.00,20.00",
  (it) => `"${it.last}, ${it.first}",${it.number},S${it.number},${it.login},A,9.00,`,
);

async function run(path: string, gradebook: string | Buffer, column = "Lab 02") {
  const flags = {
    points: 20,
    deadline: "2026-03-14 23:59",
    latePenalty: 10,
    missing: "zero",
    sources: true,
  } as const;
  const result = await graded(path, {
    ...flags,
    roster: saved("r.csv", ROSTER),
    gradebook: saved("g.csv", gradebook),
    column,
  });
  expect(result.exitCode).toBe(2);
  expect(result.rows("review.csv").filter(({ kind }) => kind === "copy")).toMatchObject([
    { student: "ada", detail: expect.stringContaining("eli (Eli Elm).") },
    { student: "bo" },
    { student: "eli" },
  ]);
  expect(readdirSync(join(result.out, "sources"))).toEqual(["ada", "cy", "eli", "fay"]);
  expect(result.read("sources/eli/nim.ts")).toBe(COPY);
  expect(result.rows("suites.csv").map(({ isOver }) => isOver)).toEqual([
    "pass",
    "pass",
    "pass",
    "",
    "pass",
    "fail",
    "",
  ]);
  return result;
}

const SCORES = { ada: "20", bo: "20", cy: "16", dee: "", eli: "20", fay: "0", gus: "0" };

beforeEach(() => void vi.stubEnv("TZ", "Europe/Berlin"));
afterEach(() => void vi.unstubAllEnvs());

test("Canvas", async () => {
  const path = download(({ login, number, day, code, link }) => {
    const start = `${login}${day > 14 ? "_LATE" : ""}_${number}`;
    if (link) return { [`${start}_link.html`]: link };
    return login === "fay"
      ? { [`${start}_9${number}_lab.zip`]: zip({ "nim.ts": code }) }
      : { [`${start}_9${number}_nim.ts`]: code };
  });
  const result = await run(path, CANVAS);
  expect(result.read("upload.csv")).toBe(`Student,ID,SIS User ID,SIS Login ID,Section,Lab 02 (2)
"Acorn, Ada",101,S101,ada,A,20
"Birch, Bo",102,S102,bo,A,20
"Elm, Eli",105,S105,eli,A,20
"Fern, Fay",106,S106,fay,A,0
"Gorse, Gus",107,S107,gus,A,0
`);
  expect(result.review()).toEqual(["no-grade dee", "unknown-lateness cy"]);
  expect([result.column("score").cy, result.column("held").cy]).toEqual(["18", "unknown-lateness"]);
  const feedback = result.feedback();
  expect(Object.keys(feedback)).toEqual([
    "ada_101_9101_nim.ts",
    "eli_105_9105_nim.ts",
    "fay_106_9106_lab.zip",
  ]);
  const returned = String(feedback["ada_101_9101_nim.ts"]);
  expect(returned.slice(-ADA.length)).toBe(ADA);
  expect(returned.slice(0, -ADA.length)).toMatch(/^(\/\/.*\n)+\/\/ Final score: 20\/20\n(\/\/.*\n)+\n$/);
  expect(String(unzip(feedback["fay_106_9106_lab.zip"])["feedback.txt"])).toContain("isOver");
});

test("Moodle, in German", async () => {
  const path = download(({ name, number, code, link }) =>
    link
      ? { [`${name}_${number}_assignsubmission_onlinetext/onlinetext.html`]: link }
      : { [`${name}_${number}_assignsubmission_file/nim.ts`]: code },
  );
  const sheet = table(
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung),Feedback als Kommentar",
    ({ number, name, login, day, code }) =>
      `Teilnehmer/in${number},${name},${login}@example.edu,${login === "fay" ? "Entwurf" : "Abgegeben"},,"20,00",Ja,` +
      `${code || login === "dee" ? `"Montag, ${day}. März 2026, 09:30"` : "-"},-,${login === "ada" ? "Gut!" : ""}`,
  );
  const result = await run(path, sheet, "Bewertung");
  expect(result.column("score")).toEqual(SCORES);
  expect(result.review()).toEqual(["no-grade dee", "draft fay"]);
  const rows = result.rows("upload.csv");
  expect(rows.map(({ ID, Bewertung }) => `${ID.slice(-3)}=${Bewertung}`).join(" ")).toBe(
    "101=20 102=20 103=16 105=20 106=0 107=0",
  );
  expect(rows[0]).toEqual({
    ID: "Teilnehmer/in101",
    "Vollständiger Name": "Ada Acorn",
    Bewertung: "20",
    "Geändert (Bewertung)": "-",
    "Feedback als Kommentar": expect.stringMatching(/^Gut!<pre.*Final score: 20\/20<br>\[end.*<\/pre>$/),
  });
  expect(String(result.feedback()["Cy Cedar_103_assignsubmission_file/feedback.txt"])).toMatch(
    /Score: 10\/10.*2 days late, which costs 20%.*16\/20/s,
  );
});

test("Brightspace", async () => {
  const folderOf = ({ number, name, day }: Member) => `7${number}-55 - ${name} - Mar ${day}, 2026 930 AM`;
  const path = download(
    (it) => ({ [`${folderOf(it)}/${it.link ? "link.txt" : "nim.ts"}`]: it.code ?? it.link }),
    { "index.html": "" },
  );
  const header =
    "OrgDefinedId,Username,Last Name,First Name,Lab 02 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator";
  const result = await run(
    path,
    table(header, (it) => `#0${it.number},#${it.login},${it.last},${it.first},,#`),
  );
  expect(result.column("score")).toEqual(SCORES);
  expect(result.read("upload.csv").split("\n").slice(0, 4)).toEqual([
    header.replace("Last Name,First Name,", ""),
    "#0101,#ada,20,#",
    "#0102,#bo,20,#",
    "#0103,#cy,16,#",
  ]);
  expect(String(result.feedback()[`${folderOf(CLASS[5])}/feedback.txt`])).toContain("Score: 0/10");
});

test("Blackboard", async () => {
  const path = download(({ login, name, day, code, link }) => {
    const start = `Lab 02_${login}_attempt_2026-03-${day}-09-30-00`;
    const receipt = `Name: ${name} (${login})\nAssignment: Lab 02\nDate Submitted: March ${day}, 2026 9:30:00 AM EDT\n\nSubmission Field:\n${link ?? "None."}\n\nComments:\nNone.\n`;
    return { [`${start}.txt`]: receipt, ...(code && { [`${start}_nim.ts`]: code }) };
  });
  const column = "Lab 02 [Total Pts: 20 Score] |409";
  const book = table(
    `Last Name\tFirst Name\tUsername\tAvailability\t${column}\tFeedback to Learner\tFeedback Format`,
    (it) => `${it.last}\t${it.first}\t${it.login}\tYes\tNeeds Grading\t\t`,
  );
  const result = await run(path, Buffer.from(`\ufeff${book}`, "utf16le"));
  expect(result.column("score")).toEqual(SCORES);
  expect(result.column("submitted_at").cy).toBe("2026-03-16T13:30:00Z");
  expect(result.rows("upload.csv")[4]).toEqual({
    "Last Name": "Fern",
    "First Name": "Fay",
    Username: "fay",
    [column]: "0",
    "Feedback to Learner": expect.stringContaining("isOver"),
    "Feedback Format": "SMART_TEXT",
  });
});

test("Gradescope", async () => {
  const records = CLASS.filter((it) => it.code ?? it.link).map(
    ({ number, name, day }) =>
      `submission_${number}:\n  :submitters:\n  - {":name": ${name}, ":sid": S${number}}\n  :created_at: 2026-03-${day} 09:30:00 Z\n`,
  );
  const path = download(
    ({ number, code, link }) => ({ [`submission_${number}/${link ? "repo.url" : "nim.ts"}`]: code ?? link }),
    {
      "submission_metadata.yml": records.join(""),
    },
  );
  const result = await run(path, CANVAS);
  expect(result.column("score")).toEqual(SCORES);
  expect(result.read("upload.csv")).toContain("103,S103,cy,A,16\n");
});

test("Autolab, whose last attempt counts and has no time", async () => {
  const path = download(({ login, code, link }) => ({
    [`${login}@example.edu_9_nim.ts`]: "",
    [`${login}@example.edu_10_${link ? "link.txt" : "nim.ts"}`]: code ?? link,
  }));
  const result = await run(path, CANVAS);
  expect(result.column("score")).toEqual({ ...SCORES, cy: "20" });
  expect(result.column("late").cy).toBe("");
  expect(result.review()).toContain("unknown-lateness cy");
});
