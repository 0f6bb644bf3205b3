import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, nimgrade } from "../support/cli.ts";
import { assignmentWith } from "./support.ts";

const SOLUTION = {
  "solution.js": 'export function f(n) { if (n === 0) throw new Error("none"); return n; }',
};

test.for([
  [
    "that the reference fails under some seed",
    "(random) => [[3 - random.between(0, 3)], [1]]",
    /With --seed \d+: .*f\(0\)/s,
  ],
  ["that do not follow the seed", "() => [[1 + Math.random()]]", /f\.works differ from run to run/],
])("verify refuses cases %s", async ([, cases, says]) => {
  const { stderr, exitCode } = await nimgrade([
    "verify",
    assignmentWith(`calls("f", "works", ${cases})`, SOLUTION),
  ]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(says)]);
});

test("verify beside an assignment does not prove the built-in ones in its place", async () => {
  const cwd = dirname(assignmentWith('calls("f", "works", [[1]])', SOLUTION));
  const { stderr, exitCode } = await nimgrade(["verify"], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("verify -a ./assignment.ts")]);
});

test("kit tells of rules that are out of date, and of a missing starter", async () => {
  const files = { ...SOLUTION, "rules.md": "Write `{f}` and `{mean}`." };
  const path = assignmentWith('calls("f", "works", [[1]])', files, 'rules: "./rules.md",');
  const { stderr, exitCode } = await nimgrade(["kit", path, "--out", join(folderWith(), "kit")]);
  expect([exitCode, stderr.trim().split("\n")]).toEqual([
    0,
    [expect.stringContaining("name {mean}"), expect.stringContaining("own.ts is empty")],
  ]);
});
