// What lets an instructor trust both verdicts.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { CHECKER_BIN } from "../../harness/distribution/checker.ts";
import { openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { sourceAt } from "../../harness/runtimes/node/disk.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { BUILT_IN } from "../../specs/index.ts";
import { KNOWN_CASES as cases, planOf } from "../support/assignments.ts";
import { check, edited, failureKinds, folderWith, nimgrade } from "../support/cli.ts";
import { installationWith } from "../support/installation.ts";
import { need } from "../support/needs.ts";
import { verdictOf } from "../support/submissions.ts";

test.for(BUILT_IN)(
  "verify finds every known verdict of %s",
  { timeout: 400_000 },
  async (assignment, context) => {
    const { stdout, exitCode } = await nimgrade([
      "verify",
      "-a",
      assignment,
      "--python",
      need(context, "networkx"),
    ]);
    expect(stdout).toContain(
      `${cases.filter((it) => it.assignment === assignment).length} as expected, 0 different, 0 skipped.`,
    );
    expect(exitCode).toBe(0);
  },
);

test("verify fails when a fixture fails another check than it should", async () => {
  const fixture = "fixtures/activity8/wrong/graph-takes-three";
  const copy = installationWith("reference", "specs/activity8/starter", "fixtures/activity8/games", fixture);
  const expected = join(copy, fixture, "expected.json");
  writeFileSync(expected, edited(readFileSync(expected, "utf8"), "G.moves", "G.states"));
  const { stdout, exitCode } = await execaNode(CHECKER_BIN, ["verify", "-a", "activity8"], {
    cwd: copy,
    reject: false,
  });
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining("expected G.states, got G.moves")]);
});

test("the same mistake fails the same checks in each language", () => {
  const twins = cases.flatMap((it) => {
    const twin = cases.find(({ name }) => name === `${it.name}-py`);
    return twin && it.expected.score === 0 ? [[it.name, it.expected.fails, twin.expected.fails]] : [];
  });
  expect(twins.length).toBeGreaterThan(40);
  for (const [name, script, python] of twins) expect(python, name).toEqual(script);
});

test("a table of the default seed's answers scores 0 under another seed", async () => {
  const calls = (await planOf("lab02")).runs.flatMap((run) => run.calls);
  const table = Object.fromEntries(calls.map((call) => [JSON.stringify([call.name, call.args]), call]));
  const functions = [...new Set(calls.map(({ name }) => name))].map(
    (name) => `/** Looks it up. */\nexport const ${name} = (...args) => answer(["${name}", args]);`,
  );
  const folder = folderWith({
    "nim.js": `// A table.\nconst table = ${JSON.stringify(table)};\n${functions.join("\n")}
      function answer(call) {
        const { returns, prints = [] } = structuredClone(table[JSON.stringify(call)] ?? {});
        for (const [line] of prints) console.log(line);
        return returns;
      }`,
  });
  expect(verdictOf(await check(folder))).toBe(10);
  const failed = Object.keys(failureKinds(await check(folder, ["--seed", "1"])));
  expect(failed.filter((id) => id.endsWith(".seeded")).length).toBe(5);
});

test.for([
  ["lab02", "reference/lab02/nim.ts", "reference/lab02/nim.py", "fixtures/lab02/right/enums-and-board-class"],
  ["activity8", "reference/activity8/nim.ts", "fixtures/activity8/right/biased-tuples-py"],
])("right work for %s scores 10 under 50 seeds", async ([assignment, ...paths]) => {
  for (let step = 1; step <= 50; step++) {
    const seed = step * 85_899_345;
    const grader = await openGrader(resolveSettings({ assignment, seed }));
    for (const path of paths)
      expect(verdictOf(await gradeSource(grader, sourceAt(packagePath(path)))), `${path}, seed ${seed}`).toBe(
        10,
      );
  }
});
