import { expect, test } from "vitest";
import { gradeFiles, verdictOf } from "../../../tests/support/submissions.ts";

/** What Python made of these bytes in a string, and how the report shows their line. */
async function read(opening: string, bytes: string) {
  const file = Buffer.from(`${opening}raise Exception("<${bytes}>")\n`, "latin1");
  const report = await gradeFiles({ "nim.py": file }, { assignment: "lab02" });
  return { value: /<(.*)>/.exec(String(verdictOf(report)))?.[1], shown: JSON.stringify(report) };
}

test.for([
  ["shift_jis", "\x95\x5c", "表"],
  ["cp932", "\x95\x5c", "表"],
  ["GBK", "\xd5\x5c", "誠"],
  ["koi8_r", "\xf1", "Я"],
  ["latin1", "\xc3\xab", "ë"],
  ["shift_jis", "\xe2\x82\xac\xe2\x82\xac\xc2\xa0", "€€\xa0"],
  ["no-such-encoding", "\xeb", "ë"],
  ["constructor", "\xeb", "ë"],
])("a coding line that names %s is followed where it fits the bytes", async ([name, bytes, text]) => {
  const { value, shown } = await read(`#!/usr/bin/python\n# -*- coding: ${name} -*-\n`, bytes);
  expect(value).toBe(text);
  expect(shown).toContain(`raise Exception(\\"<${text}>`);
});

test("a coding line below code declares nothing", async () => {
  expect((await read("x = 1\n# coding: koi8-r\n", "\xf1")).value).toBe("ñ");
});
