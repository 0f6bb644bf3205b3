import { expect, test } from "vitest";
import { decodeText } from "./decode.ts";

const TEXT = "// Zoë’s\nx\n";
const SAVED = `\ufeff${TEXT.replaceAll("\n", "\r\n")}`;

test.for([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a byte order mark and CRLF", Buffer.from(SAVED)],
  ["UTF-16 LE", Buffer.from(SAVED, "utf16le")],
  ["UTF-16 BE", Buffer.from(SAVED, "utf16le").swap16()],
  ["Windows-1252", Buffer.from("// Zo\xeb\x92s\nx\n", "latin1")],
])("%s reads as the same text", ([, bytes]) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test.for([
  ["shift_jis", "\x95\x5c", "表"],
  ["cp932", "\x95\x5c", "表"],
  ["GBK", "\xd5\x5c", "誠"],
  ["koi8_r", "\xf1", "Я"],
  ["latin1", "\xc3\xab", "ë"],
  ["shift_jis", "\xe2\x82\xac\xe2\x82\xac\xc2\xa0", "€€\xa0"],
  ["no-such-encoding", "\xeb", "ë"],
  ["constructor", "\xeb", "ë"],
])("a coding line that names %s is followed where it fits the bytes", ([name, bytes, text]) => {
  const opening = `#!/usr/bin/python\n# -*- coding: ${name} -*-\n`;
  expect(decodeText(Buffer.from(opening + bytes, "latin1"))).toBe(opening + text);
});

test("a coding line below code declares nothing", () => {
  expect(decodeText(Buffer.from("x = 1\n# coding: koi8-r\n\xf1", "latin1"))).toMatch(/ñ$/);
});

test("a binary file is no text", () => {
  expect(decodeText(Buffer.from([0x50, 0x4b, 3, 4, 0, 0]))).toBeUndefined();
});
