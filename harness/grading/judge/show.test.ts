import fc from "fast-check";
import { expect, test } from "vitest";
import { compareOutput } from "./output.ts";
import { show, showPair } from "./show.ts";

const SETTINGS = { seed: 1, numRuns: 500 };

test("values read as the student's language", () => {
  const value = [5, "5", true, null, { is: "tuple", items: [1] }];
  expect(show(value, "python")).toBe('[5, "5", True, None, (1,)]');
  expect(show(value.slice(0, 4), "typescript")).toBe('[5, "5", true, null]');
});

test("two lists that differ anywhere never look the same, however long they are", () => {
  const board = fc.array(fc.nat(100), { minLength: 1, maxLength: 100, size: "max" });
  const property = fc.property(board, fc.nat(), fc.boolean(), (list, at, asText) => {
    const index = at % list.length;
    const pair = showPair(list, list.with(index, asText ? `${list[index]}` : list[index] + 1), "python");
    expect(pair.actual).not.toBe(pair.expected);
    expect(pair.actual.length).toBeLessThan(90);
  });
  fc.assert(property, SETTINGS);
});

test("a character that is put into printed text is pointed at, and is visible", () => {
  const intruder = fc.constantFrom(" ", "\t", "\r", "\u00a0", "\u200b", "＃", "\x1b");
  const property = fc.property(fc.nat(99), intruder, (column, character) => {
    const line = "#".repeat(100);
    const printed = `=\n${line.slice(0, column)}${character}${line.slice(column)}\n`;
    const { difference, expected, actual } = compareOutput([["="], [line]], printed);
    expect(difference).toEqual({ line: 2, column: column + 1 });
    expect(actual).not.toBe(expected);
    expect(actual).toMatch(/^[ -~…]+$/);
  });
  fc.assert(property, SETTINGS);
});
