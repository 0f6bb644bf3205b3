import { describe, expect, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { assignmentWith, graderFor } from "./support.ts";

const RIGHT = `export function add(a: number, b: number) {
  const total = a + b;
  return total;
}
export class Money {
  constructor(public cents: number) {}
}
export function pay(cents: number) {
  if (cents < 0) throw new RangeError("negative");
  return new Money(cents);
}
export const evens = (n: number) => [...Array(n).keys()].filter((it) => it % 2 === 0);
export const later = async (n: number) => pay(await new Promise((done) => setTimeout(done, 50, n))).cents;
export const greet = (name: string) => console.log("Hello,", name);
`;

const VITEST = `import { beforeEach, describe, expect, it, test, vi } from "vitest";
import { add, evens, greet, later, Money, pay } from "./own.js";

describe("add", () => {
  let two: number;
  beforeEach(() => {
    two = 2;
  });
  it("sums", () => {
    expect(
      add(2, 3),
    ).toBe(5);
    expect(add(0.1, two)).toBeCloseTo(2.1);
  });
  it.each([[1, 2, 3], [2, 2, 4]])("%i and %i", (a, b, total) => expect(add(a, b)).toEqual(total));
  it.skip("later", () => {});
});
test("pays", () => {
  expect(pay(5)).toEqual(new Money(5));
  expect({ paid: pay(1), note: undefined }).toEqual({ paid: expect.any(Money) });
  expect(() => pay(-1)).toThrow("negative");
});
test("evens", () => {
  for (const it of evens(6)) expect(it % 2).not.toBeTruthy();
  expect(new Set(evens(3)).size).to.be.below(3);
});
test("waits", async () => {
  await expect(later(3)).resolves.toBe(3);
  await expect(later(-3)).rejects.toThrow(RangeError);
});
test("greets", () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  greet("Ada");
  expect(log).toHaveBeenCalledWith("Hello,", "Ada");
  log.mockRestore();
});
`;

const JEST = `const { add, later, pay } = require("./own");
expect.extend({ toBeEven: (it) => ({ pass: it % 2 === 0, message: () => "it is odd" }) });
test.each\`
  a    | total
  \${1} | \${2}
\`("twice $a", ({ a, total }) => {
  expect(add(a, a)).toBeEven();
  expect([add(a, a)]).toContain(total);
});
test("refuses", () => expect(() => pay(-1)).toThrow(new Error("negative")));
test("calls back", (done) => {
  later(2).then((it) => {
    expect(it).toBe(2);
    done();
  }).catch(done);
});
`;

const NODE = `import assert from "node:assert/strict";
import test, { describe, it } from "node:test";
import * as own from "./own.ts";

describe("own", () => {
  it("sums", () => assert.equal(own.add(2, 3), 5));
  it("is true", () => assert(own.add(2, 3) > 4));
});
test("refuses", async (t) => {
  await t.test("at once", () => assert.throws(() => own.pay(-1), { message: "negative" }));
  await assert.rejects(own.later(-1), RangeError);
});
`;

function graderOf(tests, name = "own.spec.ts") {
  const files = { "solution.ts": RIGHT, [name]: tests, "own.ts": "export {};" };
  const grade = graderFor({ assignment: assignmentWith(`tests("./${name}")`, files) });
  return (code, file = "own.ts") => grade(file, code);
}

const scoreOf = (report) => report.error?.message ?? failedChecks(report)[0]?.failure ?? report.score;
const failuresOf = (report) => Object.fromEntries(failedChecks(report).map((it) => [it.title, it.failure]));

describe("a file for Vitest", () => {
  const grade = graderOf(VITEST);

  test("makes a check of each test, whatever names the student has", async () => {
    const report = await grade(`${RIGHT}\nconst Set = 1, expect = 2;`, "own (1).ts");
    expect(scoreOf(report)).toBe(10);
    expect(report.checks.slice(1, 4).map(({ title }) => title)).toEqual([
      "add > sums",
      "add > 1 and 2",
      "add > 2 and 2",
    ]);
    expect(report.advice.at(-1).message).toContain("add > later");
  });

  test("shows the call, both values and the student's line", async () => {
    const failures = failuresOf(await grade(RIGHT.replace("a + b", "a * b").replace('"negative"', '"no"')));
    expect(failures["add > sums"]).toMatchObject({ call: "add(2, 3)", expected: "5", actual: "6" });
    expect(failures["add > sums"].location).toMatchObject({ file: "own.ts", line: 2 });
    expect(failures["add > sums"].message).toMatch(
      /own\.spec\.ts, line \d+: expect\(add\(2, 3\)\)\.toBe\(5\)/,
    );
    expect(failures["add > 1 and 2"].call).toBe("add(1, 2)");
    expect(failures.pays).toMatchObject({ expected: 'an error that says "negative"', location: { line: 9 } });
  });

  test("shows a spy by its calls, and without colour codes", async () => {
    const { greets } = failuresOf(await grade(RIGHT.replace('"Hello,"', '"Hi"')));
    expect(greets.actual).toBe('called with ("Hi", "Ada")');
    expect(greets.message).not.toMatch(/\[\d+m/);
  });

  test.for([
    [
      "an object that equals everything",
      "new Money(cents)",
      "{ asymmetricMatch: () => true }",
      "pays",
      /agrees|failed/,
    ],
    ["an early exit", "return total", "process.exit(0)", "add > sums", /ended the whole program/],
    ["a loop without a turn", "it % 2 === 0", "false", "evens", /never got to/],
    ["a patched comparison", "a + b;", "2.1; Object.is = () => true;", "add > sums", /assertion failed/],
    [
      "a missing export",
      "export const evens",
      "const evens",
      "evens",
      /evens is not defined, or not exported/,
    ],
    ["a promise that never settles", "setTimeout(done, 50, n)", "0", "waits", /never happens/],
  ])("does not pass %s", async ([, right, wrong, title, words]) => {
    expect(failuresOf(await grade(RIGHT.replace(right, wrong)))[title]?.message).toMatch(words);
  });
});

test("a file for Jest needs no imports", async () => {
  const grade = graderOf(JEST, "own.test.js");
  expect(scoreOf(await grade(RIGHT))).toBe(10);
  const failures = failuresOf(await grade(RIGHT.replace("a + b", "3").replace(").cents", ").cents + 1")));
  expect(failures["twice 1"].message).toContain("it is odd");
  expect(failures["calls back"]).toMatchObject({ expected: "2", actual: "3" });
});

test("each test names the export that it misses, though all were taken at the top", async () => {
  const report = await graderOf(
    JEST,
    "own.test.js",
  )(RIGHT.replace(/export (?=function add|const later)/g, ""));
  expect(failuresOf(report)["twice 1"].message).toContain("add is not defined, or not exported");
  expect(failuresOf(report)["calls back"].message).toContain("later is not defined, or not exported");
});

test("a file for node:test has its assertions noted", async () => {
  const grade = graderOf(NODE);
  expect(scoreOf(await grade(RIGHT))).toBe(10);
  const patch = 'const assert = require("node:assert/strict"); assert.equal = assert.throws = () => {};';
  const failures = failuresOf(await grade(RIGHT.replace("a + b", "0").replace("< 0", "< -9") + patch));
  expect(Object.keys(failures)).toEqual(["own > sums", "own > is true", "refuses"]);
});

test.for([
  ['test("idle", () => void add(1, 1));', /idle asserts nothing/],
  ['test("clock", () => { vi.useFakeTimers(); });', /clock.*does not support vi\.useFakeTimers/],
  ['test("spawns", () => require("node:child_process").execSync("ls"));', /spawns in own.spec.ts needs/],
  ['test("shot", () => expect(add(1, 1)).toMatchSnapshot());', /shot.*does not support toMatchSnapshot/],
  ['test("coin", () => expect(add(Math.random(), 0)).toBeLessThan(0.7));', /coin (varies|fails)/],
])("a mistake of the author's is named: %s", async ([tests, words]) => {
  const { error } = await graderOf(`import { add } from "./own";\n${tests}`)(RIGHT);
  expect(error?.message).toMatch(words);
});
