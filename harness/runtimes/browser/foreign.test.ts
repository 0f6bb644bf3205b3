import { readdirSync, readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { memoryFiles } from "../../source/files.ts";
import { dialectOfText, faultOfFile } from "./foreign.ts";

const bytes = (text) => Buffer.from(text, "latin1");
const WORD = zipSync({ "[Content_Types].xml": bytes("x"), "word/document.xml": bytes("x") });

test.for([
  ["lab.pdf", bytes("%PDF-1.7\n"), "a PDF"],
  ["nim.py", bytes("%PDF-1.7\n\0"), "a PDF"],
  ["nim.py", WORD, "a Word file"],
  ["lab.doc", bytes("\xd0\xcf\x11\xe0\0"), "a Word file"],
  ["shot", bytes("\x89PNG\r\n\x1a\n\0"), "a picture"],
  ["IMG_1.JPG", bytes("\xff\xd8\xff\xe0\0"), "a picture"],
  ["nim.py", bytes("{\\rtf1 def f():}"), "a rich text document"],
  ["nim.pyc", bytes("\xa7\r\r\n\0\0"), "a binary file"],
  ["lab", bytes(""), "empty"],
  ["nim.py", bytes("\xef\xbb\xbf \r\n"), "empty"],
  ["Nim.java", bytes("class Nim {}"), "a .java file"],
  ["nim.js", bytes("f()"), "JavaScript"],
  ["nim.txt", bytes("export function f(n: number) {\n}"), "TypeScript"],
  ["nim.txt", bytes("print(1)"), undefined],
  ["nim.py", Buffer.from("\ufeffx = 1", "utf16le"), undefined],
])("on a Python page, %s is named for what it is (%#)", ([name, content, kind]) => {
  const fault = faultOfFile(memoryFiles(new Map([[name, content]])), name, "python");
  expect(fault?.message).toEqual(kind && expect.stringContaining(`${name} is ${kind}`));
});

test("the dialect of no fixture is mistaken, and that of nearly all is told", () => {
  const paths = readdirSync("fixtures", { recursive: true }).filter((it) => /nim\.(py|ts|js)$/.test(it));
  const told = paths.flatMap((path) => {
    const dialect = dialectOfText(readFileSync(`fixtures/${path}`, "utf8"));
    return dialect === undefined ? [] : [{ path, isRight: (dialect === "python") === path.endsWith(".py") }];
  });
  expect(told.filter(({ isRight }) => !isRight)).toEqual([]);
  expect(told.length / paths.length).toBeGreaterThan(0.95);
});
