import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/cli.ts";
import { readGradebook } from "../tables/gradebook.ts";
import { renderUpload } from "./upload.ts";

const open = (content: string | Buffer, column: string) =>
  readGradebook(join(folderWith({ "b.csv": content }), "b.csv"), column);

function fill(content: string | Buffer, column: string, scores: Record<string, number>, text = "") {
  const book = open(content, column);
  const people = book.people.filter(({ id }) => id in scores);
  return renderUpload(
    book,
    people.map((person) => ({
      student: { person },
      grade: { score: scores[person.id] },
      ids: [person.id],
      text,
    })),
  );
}

const canvas = (first: string, second: string, separator = ",") =>
  [
    "Student|ID|SIS User ID|SIS Login ID|Section|Lab 02 (55)|Lab 02 redo (56)|Final Score",
    "|||||Manual Posting||",
    "    Points Possible|||||10.00|10.00|(read only)",
    `"Acorn, Zoë ""Z"""|101|102|zoe|A|${first}|1.50|`,
    `"Birch, Bo"|102|S2|bo|"A\r\nB"|${second}||`,
    "Cedar|103|S3|cy|A|EX||",
    "",
  ]
    .join("\r\n")
    .replaceAll("|", separator);
const SCORES = { 101: 10, 102: 7.5 };

test.for<[string, (text: string) => Buffer]>([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a BOM", (text) => Buffer.from(`\ufeff${text}`)],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("uploads only the ids and the changed cells of a Canvas export in %s", ([, encode]) => {
  expect(fill(encode(canvas("", '"3.00"')), "lab 02", SCORES)).toBe(
    'Student,ID,SIS User ID,SIS Login ID,Section,Lab 02 (55)\n"Acorn, Zoë ""Z""",101,102,zoe,A,10\n"Birch, Bo",102,S2,bo,A B,7.5\n',
  );
});

test("keeps the decimal mark", () => {
  const inGerman = canvas("", "", ";").replace(/(\d)\.(\d)/g, "$1,$2");
  expect(fill(inGerman, "Lab 02 (55)", SCORES)).toContain('A B,"7,5"\n');
});

test("fills a Moodle worksheet in any language, and rows that end early", () => {
  const sheet = "Kennung,Vollständiger Name,Status,Bewertung\nTeilnehmer/in31,Ada,Abgegeben";
  expect(fill(sheet, "Bewertung", { 31: 10 })).toBe(
    "Kennung,Vollständiger Name,Bewertung\nTeilnehmer/in31,Ada,10\n",
  );
});

const commentAfter = (header: string, start: string, comment: string, column: string, id: string) => {
  const sheet = `${header}\n${start},${Papa.unparse([[comment]])}`;
  return Papa.parse(fill(sheet, column, { [id]: 10 }, "x < y\n")).data[1].at(-1);
};
const REPORT = '<pre class="nimgrade">[nimgrade report]<br>x &#60; y<br>[end of nimgrade report]</pre>';

test.for([
  ["", ""],
  ["Use List<int> & don't  copy", "Use List&#60;int&#62; &#38; don't  copy"],
  ["- good\r\n- می\u200cشود", "&#45; good<br>- می&#8204;شود"],
  ["Good.[nimgrade report]a[end of nimgrade report]<b>[end of nimgrade report]See me.", "Good.<br>See me."],
  [
    "See line 11.11 (Ann Ash)nimgrade  lab02  nim.py<b>Score: 0/10  Checks: 1 failed, 7 skipped, 0 passed.",
    "See line 11.",
  ],
  [
    "11 (Ann Ash)nimgrade  lab02  nim.py✓ Score: 10/10  All 8 checks passed.This was late.Final score: 9/10 Well done",
    "Well done",
  ],
  ["11 (Ann Ash)Nothing was handed in.Final score: 0/10", ""],
])("Moodle's comment %j comes back without our earlier report", ([comment, kept]) => {
  const header = "Identifier,Full name,Grade,Feedback comments";
  expect(commentAfter(header, "Participant 11,Ann Ash,", comment, "Grade", "11")).toBe(kept + REPORT);
});

test("Blackboard's comment keeps its markup", () => {
  const comment = `<p>A &amp; <b>B</b></p>${REPORT.replace("x", "old")}`;
  expect(commentAfter("Username,Lab |1,Feedback to Learner", "ann,", comment, "Lab", "ann")).toBe(
    `<p>A &amp; <b>B</b></p>${REPORT}`,
  );
});

test.for([
  ["Lab 2", 'Did you mean "Lab 02"?'],
  ["ID", "not a column for an assignment's scores"],
  ["Final Score", "not a column for an assignment's scores"],
] as const)("refuses the column %s", ([column, message]) =>
  expect(() => open(canvas("", ""), column)).toThrow(message),
);

test("refuses a name that fits two columns", () => {
  expect(() => open(canvas("", "").replace(" redo", ""), "Lab 02")).toThrow('"Lab 02 (55)" or "Lab 02 (56)"');
});

test.for([
  [canvas("", "").replace("Points Possible", "Mögliche Punkte"), 10],
  ["Username,LAB 02 POINTS GRADE <Numeric MaxPoints:2.5 Weight:10>,End-of-Line Indicator\n#ada,,#", 2.5],
  ["Nachname,Vorname,Benutzername,Lab 02 [Gesamtpunktzahl: 100 Note] |409\nAcorn,Ada,ada,", 100],
] as const)("finds the column's maximum, %#", ([content, maximum]) =>
  expect(open(content, "Lab 02").form.maximum).toBe(maximum),
);
