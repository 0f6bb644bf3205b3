// What commit 14e18b2 wrote for an instructor's own assignment: the folder from `new`, a sealed copy and a class's output.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { CHECKER_BIN } from "../../harness/distribution/checker.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { folderWith, nimgrade } from "../support/cli.ts";
import { installationWith } from "../support/installation.ts";

const stored = (...path: string[]) => packagePath("tests/released/14e18b2", ...path);
const text = (...path: string[]) => readFileSync(join(...path), "utf8");

test("an assignment from `nimgrade new` still passes verify", async () => {
  const { exitCode, stdout, stderr } = await nimgrade(["verify", "-a", stored("lab03")]);
  expect(exitCode, stdout + stderr).toBe(0);
});

test("a sealed assignment still grades, with its own hint", async () => {
  const copy = installationWith();
  for (const name of ["plan", "sealed"])
    writeFileSync(join(copy, `dist/${name}.json`), gunzipSync(readFileSync(stored(`lab03.${name}.json.gz`))));
  const reportOn = async (student: string) => {
    const args = ["check", stored("class/submissions", student), "--format", "json"];
    return JSON.parse((await execaNode(CHECKER_BIN, args, { cwd: copy, reject: false })).stdout);
  };
  expect(await reportOn("ada-acorn")).toMatchObject({ assignment: "lab03", score: 10 });
  const failed = (await reportOn("bo-birch")).checks.filter((it) => it.status === "failed");
  expect(failed).toMatchObject([{ id: "mean.averages-the-numbers", failure: { hintId: "rounds-down" } }]);
});

test("a class's output opens with the same seed and grades", async () => {
  const cwd = folderWith();
  cpSync(stored("class"), cwd, { recursive: true });
  const args = ["submissions", "-a", stored("lab03"), "--out", "grades", "--overrides", "overrides.csv"];
  const { stdout, exitCode } = await nimgrade(["batch", ...args], { cwd });
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining("No score changed.")]);
  expect(stdout).toContain("seed 41");
  const rows = text(cwd, "grades/grades.csv").split(/\r?\n/);
  // Columns may be added at the end.
  for (const row of text(stored("class/grades/grades.csv")).trim().split(/\r?\n/))
    expect(rows.filter((it) => it === row || it.startsWith(`${row},`))).toHaveLength(1);
});
