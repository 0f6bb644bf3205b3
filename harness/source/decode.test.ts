import { expect, test } from "vitest";
import { decodeText } from "./decode.ts";

const TEXT = "// Zoë’s\nx\n";
const SAVED = `\ufeff${TEXT.replaceAll("\n", "\r\n")}`;

test.for([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a byte order mark and CRLF", Buffer.from(SAVED)],
  ["UTF-16 LE", Buffer.from(SAVED, "utf16le")],
  ["UTF-16 BE", Buffer.from(SAVED, "utf16le").swap16()],
  ["UTF-16 with a stray last byte", Buffer.concat([Buffer.from(SAVED, "utf16le"), Buffer.from("\n")])],
  ["Windows-1252", Buffer.from("// Zo\xeb\x92s\nx\n", "latin1")],
])("%s reads as the same text", ([, bytes]) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test("a binary file is no text", () => {
  expect(decodeText(Buffer.from([0x50, 0x4b, 3, 4, 0, 0]))).toBeUndefined();
});
