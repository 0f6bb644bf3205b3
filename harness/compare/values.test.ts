import fc from "fast-check";
import { expect, test } from "vitest";
import { residueOf } from "./numbers.ts";
import { pairUp } from "./pairing.ts";
import { matches } from "./values.ts";

const big = (it: bigint) => ({ is: "bigint", digits: String(it) });
const python = (type: string, text: string) => ({ is: "other", type, text });
const record = (type: string, ...entries) => ({ is: "keyed", type, entries });

test.for([
  [big(1n), 1, {}],
  [1, big(1n), {}],
  [2 ** 64, big(2n ** 64n), {}],
  [big(10n ** 400n + 1n), big(10n ** 400n), { tolerance: 1 }],
  [python("float", "2.0"), 2, { tolerance: 0 }],
  [6.000000000000001, 6, {}],
  [0.1 + 0.2, 0.3, {}],
  [1, 1.01, { tolerance: 0.01 }],
  [python("Decimal", "Decimal('3.75')"), 3.75, {}],
  [1 / 3, python("Fraction", "Fraction(1, 3)"), {}],
  [python("float", "nan"), python("number", "NaN"), {}],
  [0, -(2 ** -38), { residue: residueOf([25, -(2 ** -38)]) }],
  [0.1 + 0.2 - 0.3, 0, {}],
  [0, Math.sin(Math.PI), { noise: 3e-13 }],
  [record("Object", ["1", 2]), record("dict", [1, 2]), {}],
  [{ ...record("Tank", ["_a", 1]), isInstance: true }, { ...record("Tank", ["b", 2]), isInstance: true }, {}],
])("%j will do for %j with %j", ([actual, expected, leeway]) => {
  expect(matches(actual, expected, leeway)).toBe(true);
});

test.for([
  [big(10n ** 400n + 1n), big(10n ** 400n), {}],
  [2 ** 64, big(2n ** 64n - 1n), {}],
  [python("float", "inf"), big(10n ** 400n), {}],
  [1700000001.5, 1700000001, {}],
  [1700000000001, 1700000000001.5, {}],
  [25000000, 25000000.01, {}],
  [25000000, 25000000.01, { tolerance: 0.001 }],
  [0, 9e-31, { residue: residueOf([9e-31, 6e24]) }],
  [3e-19, 0, { residue: residueOf([0, 3e-19]) }],
  [0, 3e-19, { tolerance: 1e-25 }],
  [true, 1, {}],
  ["1", 1, {}],
  [record("dict", [2, 0]), record("dict", [1, 0]), { tolerance: 1 }],
  [record("dict", ["1", 2]), record("dict", [1, 2]), {}],
  [[record("dict", ["b", 2], ["a", 1])], [record("dict", ["a", 1], ["b", 2])], { inOrder: true }],
  [record("dict", ["a", 1]), { ...record("Tank", ["a", 1]), isInstance: true }, {}],
])("%j will not do for %j with %j", ([actual, expected, leeway]) => {
  expect(matches(actual, expected, leeway)).toBe(false);
});

test("items match in any order just when some order of them matches", () => {
  const orders = (items) =>
    items.length === 0
      ? [[]]
      : items.flatMap((it, i) => orders(items.toSpliced(i, 1)).map((rest) => [it, ...rest]));
  const points = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 5, maxLength: 5 });
  const property = fc.property(points, points, fc.nat(2), (actual, expected, tolerance) => {
    const isNear = (it, i) => it.every((part, j) => Math.abs(part - expected[i][j]) <= tolerance);
    expect(matches(actual, expected, { anyOrder: true, tolerance })).toBe(
      orders(actual).some((it) => it.every(isNear)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test.for([
  ["texts", (it) => `w${it}`],
  ["floats", (it) => it / 7],
  ["pairs of floats", (it) => [it / 7, 0.5]],
])("%s are paired up in a few comparisons each, right or wrong", ([, make]) => {
  const expected = Array.from({ length: 1000 }, (_, index) => make(index));
  const reversed = expected.toReversed();
  for (const actual of [reversed, reversed.with(0, make(-1)), reversed.with(999, make(5000))]) {
    let comparisons = 0;
    const alike = (a, b) => ++comparisons > 0 && matches(a, b);
    expect(pairUp(actual, expected, alike)).toBe(actual === reversed);
    expect(comparisons).toBeLessThan(5000);
  }
});
