// An author's mistake stops grading, says where it is, and is nobody's zero.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { check, folderWith, nimgrade } from "../support/cli.ts";
import { assignmentWith, graderFor } from "./support.ts";

const RIGHT = "export const f = (n) => n;";
const ONE = 'calls("f", "works", [[1]])';

test.for([
  [
    "throws",
    ONE,
    'export function f() { throw new Error("oops"); }',
    /f\.works: in the reference.*oops.*throws: true/s,
  ],
  ["hangs", ONE, "export function f() { for (;;); }", /f\.works: in the reference/],
  ["varies by chance", ONE, "export const f = () => Math.random();", /f\.works: .*varies/],
  [
    "varies with earlier calls",
    'calls("f", "works", [[1], [1]])',
    "let n = 0; export const f = () => n++;",
    /f\.works: .*varies/,
  ],
  ["lacks the function", ONE, "export const g = 1;", /f\.works: .*does not define or export f/],
  ["does not parse", ONE, "export const f = (;", /the reference solution\.js/],
  [
    "answers at too great a length",
    ONE,
    "export const f = () => Array(1e6).fill(1);",
    /f\.works: .*too large/,
  ],
  ["answers with a function", ONE, "export const f = () => () => 1;", /f\.works: .*not plain data/],
  [
    "does not throw where it must",
    'calls("f", "works", [[1]], { throws: true })',
    RIGHT,
    /f\.works: f\(1\) should throw/,
  ],
  [
    "breaks a demand",
    'calls("f", "works", [[[1]]], { also: ["fresh"] })',
    RIGHT,
    /f\.works: the reference itself fails/,
  ],
  ["is asked nothing", 'calls("f", "works", [])', RIGHT, /f\.works: it makes no calls/],
  ["has cases that are not lists", 'calls("f", "works", [1, 2])', RIGHT, /f\.works: its cases must be/],
  [
    "has an argument that is not data",
    'calls("f", "works", [[new Date()]])',
    RIGHT,
    /f\.works: a Date cannot/,
  ],
  ["has a misspelt option", 'calls("f", "works", [[1]], { tolerence: 1 })', RIGHT, /f\.works: .*"tolerance"/],
  ["has two checks of one id", `${ONE}, ${ONE}`, RIGHT, /f\.works: an earlier check has the same id/],
  [
    "needs a check that is not listed",
    'calls("f", "works", [[1]], { needs: [calls("f", "other", [[2]])] })',
    RIGHT,
    /f\.works: all that it needs/,
  ],
  [
    "needs a check by its id",
    'calls("f", "works", [[1]], { needs: ["f.other"] })',
    RIGHT,
    /f\.works: all that it needs/,
  ],
  ["runs no code", "header()", RIGHT, /none of them runs the student's code/],
  ["has a syntax error in its module", "calls(,", RIGHT, /assignment\.ts, line 2/],
  ["throws in its module", "nothing()", RIGHT, /assignment\.ts, line 2: nothing is not defined/],
])("an assignment that %s gives no grade", async ([, checks, solution, says]) => {
  const report = await graderFor({ assignment: assignmentWith(checks, { "solution.js": solution }) })(
    "own.js",
    RIGHT,
  );
  expect([report.status, report.score, report.error?.message]).toEqual([
    "error",
    null,
    expect.stringMatching(says),
  ]);
});

test("a hint that throws changes no verdict", async () => {
  const checks = 'calls("f", "works", [[1]], { hints: [hint("bad", "Why?", () => null.x)] })';
  const grade = graderFor({ assignment: assignmentWith(checks, { "solution.js": RIGHT }) });
  expect((await grade("own.js", "export const f = () => 2;")).score).toBe(0);
});

/** Work with a config that names a module, which leaves a mark if it is run. */
function planted(at: string) {
  const mark = join(folderWith(), "mark");
  const module = assignmentWith(ONE, { "solution.js": RIGHT });
  writeFileSync(
    module,
    `import { writeFileSync } from "node:fs";\nwriteFileSync(${JSON.stringify(mark)}, "ran");\n${readFileSync(module, "utf8")}`,
  );
  const config = JSON.stringify({ assignment: module });
  const root = folderWith({
    "class/ada/.git/HEAD": "",
    "class/ada/src/own.js": RIGHT,
    [join(at, "nimgrade.config.json")]: config,
  });
  const hasRun = () => readFileSync(mark, { encoding: "utf8", flag: "a+" }) === "ran";
  return { cwd: join(root, at), hasRun };
}

test.for([
  ["class/ada", ["check"]],
  ["class/ada", ["check", "src/own.js"]],
  ["class/ada/src", ["check", "own.js"]],
  ["class/ada", ["batch", "..", "--out", "../../grades"]],
  ["class", ["batch", ".", "--out", "../grades"]],
])("a config in %s cannot make %j run a module", async ([at, args]) => {
  const { cwd, hasRun } = planted(at);
  expect((await nimgrade(args, { cwd })).exitCode).toBe(2);
  expect(hasRun()).toBe(false);
});

test.for([
  [".", "class/ada", []],
  ["class/ada", ".", ["--config", "nimgrade.config.json"]],
])("the instructor's config in %s may name a module", async ([at, path, args]) => {
  const { cwd, hasRun } = planted(at);
  expect([(await check(path, args, { cwd })).score, hasRun()]).toEqual([10, true]);
});

test("a kit is refused when its hints would carry the solution along", async () => {
  const module = assignmentWith('calls("f", "works", [[f(1)]], { hints: [hint("any", "Why?")] })', {
    "solution.js": RIGHT,
  });
  writeFileSync(module, `import { f } from "./solution.js";\n${readFileSync(module, "utf8")}`);
  const { stderr, exitCode } = await nimgrade(["kit", module, "--out", join(dirname(module), "kit")]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("imports the solution")]);
});
