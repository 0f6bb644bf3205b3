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
