import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/cli.ts";
import { readExtensions, readOverrides } from "./exceptions.ts";

const saved = (content: string | Buffer) => join(folderWith({ "in.csv": content }), "in.csv");
const CLEAN = 'student,score,reason\nzoë,7.5,"Ill, twice"\nbo,10,Appeal\n';

test.for<[string, string | Buffer]>([
  ["clean", CLEAN],
  ["a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  [
    "UTF-16 and tabs",
    Buffer.from("\ufeffstudent\tscore\treason\r\nzoë\t7.5\tIll, twice\r\nbo\t10\tAppeal", "utf16le"),
  ],
  ["big-endian UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(CLEAN, "latin1")],
  ["decomposed accents", CLEAN.normalize("NFD")],
  ["semicolons", "sep=;\nStudent ;SCORE;Reason\nzoë;7,5;Ill, twice\n;;\nbo;10,0;Appeal\n"],
  ["title rows", `Appeals, spring\n\n${CLEAN}\n \n,,\n`],
  [
    "spaces and other columns",
    'reason, note, score, student\n"Ill,\r\ntwice" , "a, b", 7.5, zoë\nAppeal, , 10, bo',
  ],
])("reads overrides saved with %s", ([, content]) => {
  expect(readOverrides(saved(content), 10).rows.map(({ student, value }) => [student, value])).toEqual([
    ["zoë", { score: 7.5, reason: "Ill, twice" }],
    ["bo", { score: 10, reason: "Appeal" }],
  ]);
});

test.for([
  ["student,score\r\n\r\nbo,11", 'row 3: the score "11"'],
  ["student,score,reason\nbo,7,5,Appeal", "row 2: it has more cells"],
  ['student,score,reason\nbo,7,"Open\ncy,10,x', "row 2: a quotation mark"],
  ["student,score\n,7", "row 2: it names no student"],
  ["student,score,Score\nbo,7,8", 'two columns are named "score"'],
  ["name,points\nbo,7", "student, score, reason"],
  ["", "empty"],
  ["PK\x03\x04...", "Save it as CSV"],
] as const)("refuses %j", ([content, message]) =>
  expect(() => readOverrides(saved(content), 10)).toThrow(message),
);

test("an ambiguous date names its row, as a spreadsheet counts", () => {
  const path = saved('Extensions\n\nstudent,deadline\n"a\nb",2026-03-14\nbo,03/04/2026\n');
  expect(() => readExtensions(path)).toThrow(/row 5: the deadline "03\/04\/2026" is ambiguous/);
});

test.for([
  ["14/03/2026", 3, 3],
  ["3/14/2026", 2, 4],
] as const)("the date %s settles the others in its column", ([clear, month, day]) => {
  const { rows } = readExtensions(saved(`student,deadline\na,03/04/2026 23:59:00\nb,${clear}`));
  expect(rows[0].value.end).toBe(new Date(2026, month, day, 23, 59, 59, 999).getTime());
});

test("dates that disagree about their order settle nothing", () => {
  const path = saved("student,deadline\na,14/03/2026\nb,3/14/2026\nc,03/04/2026");
  expect(() => readExtensions(path)).toThrow(/row 4.*ambiguous/);
});

test("an override may accept, take back, and speak to the student", () => {
  const path = saved("student,score,reason,feedback\n'=a,Accept,,\nb,\"accept 7,5\",'-x,Well done\nc,None,,");
  expect(readOverrides(path, 10).rows.map(({ student, value }) => [student, value])).toEqual([
    ["=a", { accepts: null, reason: "" }],
    ["b", { accepts: 7.5, reason: "-x", feedback: "Well done" }],
    ["c", null],
  ]);
});

test("a table has at most 50,000 rows, not counting blank ones", () => {
  const table = (rows: number) => saved(`student,score\n${"a,1\n,\n".repeat(rows)}`);
  expect(readOverrides(table(50_000), 10).rows).toHaveLength(50_000);
  expect(() => readOverrides(table(50_001), 10)).toThrow("limit of 50,000 rows");
});
