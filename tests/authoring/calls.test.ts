// Bounds on work, tests that travel with a sealed assignment, and what a report of calls says.
import { expect, test } from "vitest";
import { graderFromSealed } from "../../harness/authoring/sealed.ts";
import { randomFrom } from "../../harness/checks/random.ts";
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { failedChecks } from "../../harness/model/report.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { renderText } from "../../harness/reporters/text.ts";
import { need } from "../support/needs.ts";
import { assignmentWith, graderFor, scoresOf } from "./support.ts";

const FIND = 'calls("f", "halves", [[Array.from({ length: 9000 }, (_, at) => at), 8990]], { work: 20 })';
const HALVING = [
  `def f(items, item):
    low, high = 0, len(items)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if items[middle] <= item else (low, middle)
    return low`,
  `export function f(items, item, low = 0, high = items.length) {
    const middle = Math.floor((low + high) / 2);
    if (items[middle] === item) return middle;
    return items[middle] < item ? f(items, item, middle, high) : f(items, item, low, middle);
  }`,
];
const BISECT = "def f(items, item):\n    from bisect import bisect_left\n    return bisect_left(items, item)";
const SCANNING = [
  "def f(items, item):\n    for at, it in enumerate(items):\n        if it == item: return at",
  "export function f(items, item) { for (let at = 0; ; at++) if (items[at] === item) return at; }",
];

test.for(HALVING)("work tells halving from scanning in both languages: %#", async (reference) => {
  expect(await scoresOf(FIND, reference, [...HALVING, BISECT, ...SCANNING])).toEqual([10, 10, 10, 0, 0]);
});

test("a built-in of the reference's language is not demanded of the other", async () => {
  const checks = 'calls("f", "adds", [[Array.from({ length: 2000 }, (_, at) => at % 7)]], { work: 3 })';
  const works = ["a + b", "a + b + 0 * items.indexOf(-1)"].map(
    (it) => `export const f = (items) => items.reduce((a, b) => ${it});`,
  );
  expect(await scoresOf(checks, "def f(items): return sum(items)", works)).toEqual([10, 0]);
});

test("work is counted in the same way when the machine's Python grades", async (context) => {
  const python = need(context, "python");
  const assignment = assignmentWith(FIND, { "solution.py": HALVING[0] });
  const [embedded, native] = [graderFor({ assignment }), graderFor({ assignment, python })];
  expect((await native("own.py", HALVING[0])).score).toBe(10);
  const failures = failedChecks(await native("own.py", SCANNING[0]));
  expect(failures).toMatchObject([{ failure: { kind: "too-much-work" } }]);
  expect(failures).toEqual(failedChecks(await embedded("own.py", SCANNING[0])));
});

test("accept reaches a sealed assignment, and is never sent to a sandbox", async () => {
  const checks = 'calls("f", "is even", [[]], { accept: (n) => n % 2 === 0 })';
  const settings = resolveSettings({
    assignment: assignmentWith(checks, { "solution.py": "def f(): return 123456" }),
  });
  const grader = await openGrader(settings);
  const sealed = JSON.parse(JSON.stringify(await grader.seal(grader.assignments[0])));
  const sent = [];
  const openSession = async (job, settings) => {
    const session = await grader.host.openSession(job, settings);
    const run = session.run.bind(session);
    return Object.assign(session, {
      run: (scenarios, budget) => sent.push(scenarios) && run(scenarios, budget),
    });
  };
  const copy = graderFromSealed(sealed, { ...grader.host, openSession }, settings);
  const scoreOf = async (code: string) =>
    (await gradeSource(copy, { kind: "memory", files: new Map([["own.py", Buffer.from(code)]]) })).score;
  expect([await scoreOf("def f(): return 2"), await scoreOf("def f(): return 3")]).toEqual([10, 0]);
  expect(JSON.stringify(sent)).toContain('"name":"f"');
  expect(JSON.stringify(sent)).not.toMatch(/123456|% 2/);
});

test("a hint sees 2.0 as 2, a student sees it as 2.0, and standard error stands apart", async () => {
  const checks =
    'calls("f", "halves", [[5]], { hints: [hint("floor", "Why?", ({ failing }) => failing.seen.returned === 2)] })';
  const grade = graderFor({
    assignment: assignmentWith(checks, { "solution.py": "def f(n): return n / 2" }),
  });
  const report = await grade(
    "own.py",
    "import sys\ndef f(n):\n    print('oops', file=sys.stderr)\n    return n // 2.0",
  );
  const [{ failure }] = failedChecks(report);
  expect([failure.hintId, failure.actual, failure.printed, failure.stderr]).toEqual([
    "floor",
    "2.0",
    undefined,
    "oops\n",
  ]);
});

test("a thousand failures give a report that can be read", async () => {
  const checks = 'Array.from({ length: 1000 }, (_, at) => calls("f", "doubles " + at, [[at + 1]]))';
  const grade = graderFor({
    assignment: assignmentWith(checks, { "solution.js": "export const f = (n) => 2 * n;" }),
  });
  const report = await grade("own.js", "export const f = (n) => n;");
  const failures = failedChecks(report);
  expect(failures[0].failure.trace).toBeDefined();
  expect(failures[999]).toMatchObject({
    title: "f doubles 999",
    failure: { call: "f(1000)", expected: "2000" },
  });
  expect(renderText(report)).toContain("980 more checks failed.");
  expect(renderText(report).split("\n").length).toBeLessThan(250);
});

test("each check has chance of its own, and can ask for the chance that all share", () => {
  const [first, second] = [randomFrom(1, "f.first"), randomFrom(1, "f.second")];
  expect(first()).not.toBe(second());
  expect(first.shared()()).toBe(second.shared()());
  expect(randomFrom(1, "f.first")()).not.toBe(randomFrom(2, "f.first")());
});

test("a wrong result of chance is traced, and not blamed on an earlier call", async () => {
  const roll = (most: number) =>
    `import random\ndef f():\n    face = random.randint(1, ${most})\n    return face`;
  const checks = 'calls("f", "rolls", [[]], { repeat: 500, accept: (n) => n <= 30 })';
  const grade = graderFor({ assignment: assignmentWith(checks, { "solution.py": roll(30) }) });
  const [{ failure }] = failedChecks(await grade("own.py", roll(31)));
  expect([failure.after, failure.trace.at(-1).effect]).toEqual([undefined, "returns 31"]);
});
