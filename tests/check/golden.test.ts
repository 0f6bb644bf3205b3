// To accept a change in wording: UPDATE_GOLDEN=1 npx vitest run golden
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { nimgrade } from "../support/cli.ts";
import { need } from "../support/needs.ts";

const SUBMISSIONS = {
  passing: "reference/lab02/nim.ts",
  advice: "fixtures/lab02/right/comment-placements",
  starter: "specs/lab02/starter/nim.ts",
  "changed-input": "fixtures/lab02/wrong/update-changes-input",
  "stray-space": "fixtures/lab02/wrong/draw-stray-space",
  "syntax-error": "fixtures/lab02/wrong/syntax-error",
  "python-error": "fixtures/lab02/wrong/letters-throw-py",
  "missing-moves": "fixtures/activity8/wrong/graph-misses-moves",
  "no-grade": "no-such-file.ts",
};

const cases = Object.entries(SUBMISSIONS).flatMap(([name, path]) => [
  [`${name}.txt`, path, "text"],
  [`${name}.json`, path, "json"],
]);

test.for(cases)("%s", async ([name, path, format], context) => {
  const python = path.endsWith("py")
    ? need(context, "bubblewrap") && ["--python", need(context, "python")]
    : [];
  const { stdout } = await nimgrade(["check", path, "--format", format, ...python], { cwd: packagePath() });
  const golden = packagePath("tests/golden", name);
  if (process.env.UPDATE_GOLDEN) writeFileSync(golden, stdout);
  expect(stdout).toBe(readFileSync(golden, "utf8"));
  if (format === "text") expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});
