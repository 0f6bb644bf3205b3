import { expect, test } from "vitest";
import { randomFrom } from "./random.ts";
import { smallerCases } from "./smaller.ts";

const smaller = (...cases) => smallerCases(cases, randomFrom(0), 40);
const LONG = [20, 31, 42, 53, 64, 75, 86, 97, 108];

test("a case keeps its order, its odd length, and the item that is looked for", () => {
  const found = smaller([LONG, 53]);
  expect(found.length).toBeGreaterThan(10);
  for (const [list, item] of found)
    expect([list.includes(item), list.length % 2, LONG.filter((it) => list.includes(it))]).toEqual([
      true,
      1,
      list,
    ]);
});

test("lists side by side lose the same places", () => {
  const found = smaller([LONG, LONG.map((it) => -it)]);
  expect(found.length).toBeGreaterThan(10);
  for (const [left, right] of found) expect(right).toEqual(left.map((it) => -it));
});

test.for([
  ["a short list", [[[1, 5, 9]]]],
  ["a square", [[LONG.map(() => LONG)]]],
  ["a text with a grammar", [["( 1 + 2 ) * ( 3 + 4 )"]]],
  ["lists of one length", [[LONG], [LONG.toReversed()], [LONG.with(0, 7)]]],
])("%s is left as it is", ([, cases]) => {
  expect(smaller(...cases)).toEqual([]);
});
