import { expect, test } from "vitest";
import { nearbyCases, sizeOf } from "./nearby.ts";
import { randomFrom } from "./random.ts";
import { fromValue, sourceOf, toValue, tuple } from "./values.ts";

function near(cases: unknown[][]) {
  const values = cases.map((args) => args.map(toValue));
  return nearbyCases(values, values, randomFrom(1, "test"), 200);
}
const plain = (cases: unknown[][]) => near(cases).map(fromValue);

test("nearby cases are new, steady, and go from the smallest up", () => {
  const cases = [
    [[3, 1, 2], "ab"],
    [[5], "cde"],
  ];
  const found = near(cases);
  expect(new Set([...found, ...cases].map((it) => JSON.stringify(it))).size).toBe(202);
  expect(near(cases)).toEqual(found);
  expect(found.map(sizeOf)).toEqual(found.map(sizeOf).sort((a, b) => a - b));
});

test("a sorted list stays sorted and filled, but may repeat an item", () => {
  const lists = plain([[[1, 4, 6, 9]], [[2, 3, 8]]]).map(([list]) => list);
  for (const list of lists) expect([list.length > 0, list]).toEqual([true, list.toSorted((a, b) => a - b)]);
  expect(lists.some((list) => new Set(list).size < list.length)).toBe(true);
});

test("an index stays inside its list, and reaches both ends", () => {
  const found = plain([
    [[7, 2, 5], 1],
    [[4, 9], 1],
  ]);
  expect(found.filter(([list, index]) => !(index in list))).toEqual([]);
  expect(found.some(([list, index]) => index === 0 && list.length > 1)).toBe(true);
});

test("a record keeps its fields, and whole records do not repeat", () => {
  const lists = plain([
    [[tuple("May", 3), tuple("June", 8)]],
    [[tuple("May", 9), tuple("May", 1), tuple("July", 9)]],
  ]);
  expect(lists.length).toBeGreaterThan(50);
  for (const [list] of lists) {
    expect(new Set(list.map(String)).size).toBe(list.length);
    for (const record of list)
      expect(record).toEqual([expect.stringMatching(/^(May|June|July)$/), expect.any(Number)]);
  }
});

test("a number is negative only if one of the author's is", () => {
  expect(Math.min(...plain([[1], [20]]).flat())).toBe(0);
  expect(plain([[-1], [20]])).toContainEqual([-20]);
});

test("a case is written as an author would write it", () => {
  const args = [tuple(1, "a"), new Set([2n]), { k: [null] }, new Map([[1, undefined]])];
  expect(sourceOf(args.map(toValue))).toBe(
    '[tuple(1, "a"), new Set([2n]), { "k": [null] }, new Map([[1, undefined]])]',
  );
});
