import fc from "fast-check";
import { expect, test } from "vitest";
import { showPair } from "../compare/contrast.ts";
import { compareOutput } from "../compare/output.ts";
import { show, showCall } from "./show.ts";

const SETTINGS = { seed: 1, numRuns: 500 };

test("values read as the student's language", () => {
  const value = [5, "5", true, null, { is: "tuple", items: [1] }];
  expect(show(value, "python")).toBe('[5, "5", True, None, (1,)]');
  expect(show(value.slice(0, 4), "typescript")).toBe('[5, "5", true, null]');
});

test.for([
  [4.877305293895291e17, "4.877305293895291e+17", "487730529389529100"],
  [1e-7, "1e-07", "1e-7"],
  [2 ** 53, "9007199254740992.0", "9007199254740992"],
  [{ is: "other", type: "float", text: "2.0" }, "2.0", "2"],
  [{ is: "other", type: "number", text: "-Infinity" }, "-inf", "-Infinity"],
  [{ is: "other", type: "float", text: "nan" }, "nan", "NaN"],
  [{ is: "other", type: "Fraction", text: "Fraction(15, 4)" }, "Fraction(15, 4)", "3.75"],
  [{ is: "bigint", digits: "-0xff" }, "-255", "-255n"],
  [
    { is: "keyed", type: "Map", entries: [[1, { is: "tuple", items: [2] }]] },
    "{1: (2,)}",
    "new Map([[1, [2]]])",
  ],
])("%j is %s in Python, and %s in JavaScript", ([value, python, script]) => {
  expect([show(value, "python"), show(value, "javascript")]).toEqual([python, script]);
});

test("long numbers are shown where they differ", () => {
  const [expected, actual] = [0n, 1n].map((it) => ({ is: "bigint", digits: String(10n ** 500n + it) }));
  expect(showPair(expected, actual, "python").actual).toMatch(/^…0+1 \(501 digits\)$/);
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

const LONG = "x".repeat(5000);
const record = (...entries) => ({ is: "keyed", type: "dict", entries: [["a", LONG], ...entries] });
const set = (...items) => ({ is: "set", items: [LONG, ...items] });

test.for([
  ["texts", `${LONG}y${LONG}`, `${LONG}z${LONG}`, /xyx.*index 5000/, /xzx/],
  ["lists of texts", [LONG, `${LONG}y`], [LONG, `${LONG}z`], /^\[… 1 more, ….*xy"/, /xz"\]$/],
  ["records", record(["k", 1]), record(["k", 2]), /"k": 1/, /"k": 2/],
  ["records with other keys", record(["k", 1]), record(), /"k": 1/, /without "k"/],
  ["sets", set(), set(7), /without 7/, /…, 7, …/],
])("long %s are shown where they differ", ([, expected, actual, ours, theirs]) => {
  const pair = showPair(expected, actual, "python");
  expect(pair).toEqual({ expected: expect.stringMatching(ours), actual: expect.stringMatching(theirs) });
  expect(Math.max(pair.expected.length, pair.actual.length)).toBeLessThan(90);
});

test("an accented letter is shown as it is, but not one that can pass for another", () => {
  expect(showCall("f", ["Åsa é e\u0301 \u0430"], "python")).toBe('f("Åsa é e\\u0301 \\u0430")');
});

test("a call with a long argument says how long it is", () => {
  expect(showCall("f", [LONG, 2], "python")).toMatch(/^f\("x{48}… \(5,000 characters\)", 2\)$/);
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
