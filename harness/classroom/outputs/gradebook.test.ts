import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/cli.ts";
import { readGradebook } from "../tables/gradebook.ts";
import { fillGradebook } from "./gradebook.ts";

const open = (content: string | Buffer, column: string) =>
  readGradebook(join(folderWith({ "b.csv": content }), "b.csv"), column);

function fill(content: string | Buffer, column: string, scores: Record<string, number>) {
  const book = open(content, column);
  return fillGradebook(book, new Map(book.people.map(({ id, line }) => [line.row, scores[id]])));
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
])("changes no other byte of a Canvas export in %s", ([, encode]) => {
  expect(fill(encode(canvas("", '"3.00"')), "lab 02", SCORES)).toEqual(encode(canvas("10", '"7.5"')));
});

test("keeps the separator and the decimal mark", () => {
  const inGerman = (text: string) => text.replace(/(\d)\.(\d)/g, "$1,$2");
  expect(String(fill(inGerman(canvas("", "", ";")), "Lab 02 (55)", SCORES))).toBe(
    inGerman(canvas("10", "7.5", ";")),
  );
});

test("fills a Moodle worksheet in any language, and rows that end early", () => {
  const sheet = "Kennung,Vollständiger Name,Status,Bewertung\nTeilnehmer/in31,Ada,Abgegeben";
  expect(String(fill(sheet, "Bewertung", { 31: 10 }))).toBe(`${sheet},10`);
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
