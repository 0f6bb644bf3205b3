import fc from "fast-check";
import { expect, test } from "vitest";
import { EXAMINERS, isPlainlyRight } from "./aspects.ts";

const bare = fc.constantFrom(null, true, false, 0, 1, "", "1");
const value = fc.oneof(bare, fc.array(bare, { maxLength: 2 }), fc.constant({ is: "tuple", items: [1] }));
const seldom = (arbitrary) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(undefined), weight: 4 });

const planned = fc.record({
  name: fc.constant("f"),
  args: fc.constant([[1]]),
  returns: fc.option(value, { nil: undefined }),
  prints: seldom(fc.constantFrom([], [["a"]], [["a ", "a"], ["b"]])),
  endsOpen: seldom(fc.constant(true)),
  leaves: seldom(fc.constant([[0]])),
  raises: seldom(fc.constant({})),
});
const observed = fc.record({
  returned: value,
  stdout: fc.constantFrom(undefined, "", "a", "a\n", "a\nb\n"),
  changed: seldom(fc.constant([[0]])),
  sameAs: seldom(fc.constantFrom(0, "argument")),
  problem: seldom(fc.constant({ kind: "exception", detail: "" })),
});

test("no examiner objects to a call that the judge passes over as plainly right", () => {
  const samples = fc.sample(fc.tuple(planned, observed), { seed: 1, numRuns: 20_000 });
  const plain = samples.filter(([call, seen]) => isPlainlyRight(call, seen));
  expect(plain.length).toBeGreaterThan(500);
  for (const language of ["python", "typescript"]) {
    const execution = { language, plan: { checks: [] } };
    const objected = plain.filter(([call, seen]) =>
      Object.values(EXAMINERS).some((examine) => examine({ run: { calls: [call] }, call, seen }, execution)),
    );
    expect(objected).toEqual([]);
  }
});
