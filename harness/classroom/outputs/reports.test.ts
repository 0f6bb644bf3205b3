import fc from "fast-check";
import { expect, test } from "vitest";
import { fileStems } from "./reports.ts";

test("an ordinary id is its own file name", () => {
  const ids = ["101", "ada_l", "Zoë O'Neil", "李雷", "bo+cs@example.edu"];
  expect(fileStems(ids)).toEqual(ids);
});

test("no id can leave the folder, hide, or name a device", () => {
  expect(fileStems(["../x", "a\\b:c", "-rf", "NUL", "x."])).toEqual([
    "%2E.%2Fx",
    "a%5Cb%3Ac",
    "%2Drf",
    "%4EUL",
    "x%2E",
  ]);
});

test("names are short, and differ even where case does not count", () => {
  const id = fc.oneof(
    fc.constantFrom("a", "A", "a~2", "李".repeat(200)),
    fc.string({ unit: "binary", minLength: 1, maxLength: 300, size: "max" }),
  );
  fc.assert(
    fc.property(fc.array(id), (ids) => {
      const stems = fileStems(ids);
      expect(new Set(stems.map((stem) => stem.toLowerCase())).size).toBe(ids.length);
      expect(stems.filter((stem) => Buffer.byteLength(stem) > 240 || /[/\\\p{Cc}]/u.test(stem))).toEqual([]);
    }),
  );
});
