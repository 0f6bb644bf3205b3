import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/cli.ts";
import type { Grade } from "../grade.ts";
import type { Platform } from "../submission.ts";
import { readGradebook, requireSamePlatform } from "../tables/gradebook.ts";
import { fillGradebook } from "./gradebook.ts";

const open = (content: string | Buffer, column: string) =>
  readGradebook(join(folderWith({ "b.csv": content }), "b.csv"), column);

function fill(
  content: string | Buffer,
  column: string,
  platform: Platform,
  scores: Record<string, number | null>,
) {
  const grades = Object.entries(scores).map(([who, score]) => {
    const [student, name = ""] = who.split(":");
    return { student, name, score } as Grade;
  });
  return fillGradebook(open(content, column), grades, platform);
}

const canvas = (first: string, second: string, separator = ",") =>
  [
    "Student|ID|SIS User ID|SIS Login ID|Section|Lab 02 (55)|Lab 02 redo (56)|Final Score",
    "|||||Manual Posting||",
    "    Points Possible|||||10.00|10.00|(read only)",
    `"Acorn, Zoë ""Z"""|101|102|zoe|A|${first}|1.50|`,
    `"Birch, Bo"|102|S2|bo|"A\r\nB"|${second}||`,
    "Cedar|103|S3|cy|A|EX||",
    "Daisy|104|S4|dee|A|4.00||",
    "Elm|105|S5|eli|A|5.00||",
    "",
  ]
    .join("\r\n")
    .replaceAll("|", separator);
const SCORES = { 101: 10, 102: 7.5, 103: 0, 104: null, 999: 10 };

test.for<[string, (text: string) => Buffer]>([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a BOM", (text) => Buffer.from(`\ufeff${text}`)],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("changes no other byte of a Canvas export in %s", ([, encode]) => {
  expect(fill(encode(canvas("", '"3.00"')), "lab 02", "canvas", SCORES)).toEqual({
    bytes: encode(canvas("10", '"7.5"')),
    count: 2,
    excused: ["103 (Cedar)"],
    notInGradebook: ["999"],
    withoutSubmission: ["105 (Elm)"],
    unclear: [],
  });
});

test("keeps the separator and the decimal mark", () => {
  const inGerman = (text: string) => text.replace(/(\d)\.(\d)/g, "$1,$2");
  const { bytes } = fill(inGerman(canvas("", "", ";")), "Lab 02 (55)", "canvas", SCORES);
  expect(bytes.toString()).toBe(inGerman(canvas("10", "7.5", ";")));
});

test("matches folders by login, and numbers by the one column that most of them are in", () => {
  expect(fill(canvas("", ""), "Lab 02", "git", { ZOE: 1, bo: 2 }).bytes.toString()).toBe(canvas("1", "2"));
  const bySid = fill(canvas("", ""), "Lab 02", "gradescope", { 102: 1, S3: 0, S4: null });
  expect(bySid.bytes.toString()).toBe(canvas("1", ""));
});

test("leaves a row alone that two submissions claim", () => {
  const filled = fill(canvas("", ""), "Lab 02", "plain", { zoe: 1, Zoe: 2 });
  expect(filled).toMatchObject({ count: 0, unclear: ["zoe", "Zoe"] });
});

test("fills a Moodle worksheet in any language, and rows that end early", () => {
  const sheet = "Kennung,Vollständiger Name,Status,Bewertung\nTeilnehmer/in31,Ada,Abgegeben";
  expect(fill(sheet, "Bewertung", "moodle", { 31: 10 }).bytes.toString()).toBe(`${sheet},10`);
});

test("gives a Moodle group's score to its members, not to the participant with its number", () => {
  const sheet = (score: string) =>
    `Identifier,Full name,Group,Grade\nParticipant 7,Ada,Red,\nParticipant 8,Bo,Blue,${score}\nParticipant 9,Cy,Blue,${score}\n`;
  expect(fill(sheet(""), "Grade", "moodle", { "7:Blue": 10 }).bytes.toString()).toBe(sheet("10"));
});

test.for([
  ["Lab 2", 'Did you mean "Lab 02"?'],
  ["ID", "not a column for an assignment's scores"],
  ["Final Score", "not a column for an assignment's scores"],
] as const)("refuses the column %s", ([column, message]) =>
  expect(() => open(canvas("", ""), column)).toThrow(message),
);

test("refuses a name that fits two columns, and warns of other points", () => {
  expect(() => open(canvas("", "").replace(" redo", ""), "Lab 02")).toThrow('"Lab 02 (55)" or "Lab 02 (56)"');
  expect(open(canvas("", "").replace("10.00", "100"), "Lab 02").warnings.join()).toContain("out of 100");
});

test("Moodle's participant ids are not sought among another file's numbers", () => {
  const book = open("First name,ID number,Lab\nAda,31,", "Lab");
  expect(() => requireSamePlatform(book, "moodle")).toThrow("grading worksheet");
});
