// What a released nimgrade promised. Each folder beside this file holds files that the commit of its name wrote.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { CHECKER_BIN } from "../../harness/distribution/checker.ts";
import { isReport } from "../../harness/model/schemas/validators.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { planOf } from "../support/assignments.ts";
import { check, folderWith, nimgrade } from "../support/cli.ts";
import { installationWith } from "../support/installation.ts";

const stored = (...path: string[]) => packagePath("tests/released/8bea487", ...path);
const text = (...path: string[]) => readFileSync(join(...path), "utf8");

/** Wording may improve, and a location may become more exact. Everything else must stay. */
function promised(report) {
  const checks = report.checks.map(({ title, failure, ...check }) => {
    const { message, hint, location, ...facts } = failure ?? {};
    return failure ? { ...check, failure: { ...facts, location: { file: location.file } } } : check;
  });
  return { ...report, checks, advice: report.advice.map(({ id }) => ({ id })) };
}

test.for(text(stored("flags.tsv")).trim().split("\n"))("the flags stay: %s", async (row) => {
  const [command, flags] = row.split("\t");
  const { stdout } = await nimgrade([...command.split(" "), "--help"]);
  expect(stdout.split(/[\s,]+/)).toEqual(expect.arrayContaining(flags.split(" ")));
});

test.for([
  ["passed", "tests/released/8bea487/nim.ts", 0],
  ["failed", "fixtures/lab02/wrong/update-changes-input", 1],
  ["error", "nowhere", 2],
])("a %s report keeps its fields and exit code, in the command and the API", async ([name, path, code]) => {
  const released = JSON.parse(text(stored(`reports/${name}.json`)));
  expect(isReport(released)).toBe(true);
  const { stdout, exitCode } = await nimgrade(["check", path, "--format", "json"], { cwd: packagePath() });
  expect(exitCode).toBe(code);
  expect(JSON.parse(stdout)).toMatchObject(promised(released));
  const { grade } = await import(packagePath("dist/index.js"));
  const options = { seed: 0, advice: [], limits: { callMs: 1000 }, requireSandbox: true };
  expect(await grade(packagePath(path), options)).toMatchObject(promised(released));
});

test("the schemas keep their names", () => {
  const names = ["config", "fixture", "report"].map((name) => `${name}.schema.json`);
  expect(readdirSync(packagePath("dist/schemas"))).toEqual(expect.arrayContaining(names));
});

test("a kit's config still sets the assignment and the seed", async () => {
  const report = await check(packagePath("reference/lab02/nim.ts"), ["--config", stored("kit.config.json")]);
  expect([report.assignment, report.seed, report.score]).toEqual(["lab02", 5, 10]);
});

test.for([
  ["lab02", "update-changes-input", "update.unchanged"],
  ["activity8", "graph-takes-three", "G.moves"],
])("the plan in a kit of %s still grades", async ([id, wrong, failing]) => {
  const copy = installationWith();
  writeFileSync(join(copy, "dist/plan.json"), gunzipSync(readFileSync(stored(`${id}.plan.json.gz`))));
  const reportOn = async (path: string) => {
    const args = ["check", packagePath(path), "--format", "json"];
    return JSON.parse((await execaNode(CHECKER_BIN, args, { cwd: copy, reject: false })).stdout);
  };
  expect(await reportOn(`reference/${id}/nim.ts`)).toMatchObject({ seed: 5, score: 10 });
  const { checks } = await reportOn(`fixtures/${id}/wrong/${wrong}`);
  expect(checks.filter((it) => it.status === "failed").map((it) => it.id)).toEqual([failing]);
});

test.for(["lab02", "activity8"])(
  "%s still makes the released calls, and expects the same of them",
  async (id) => {
    const released = JSON.parse(String(gunzipSync(readFileSync(stored(`${id}.plan.json.gz`)))));
    const substance = ({ runs, checks }) => ({
      checks: checks.map(({ id, suite, needs, rule }) => ({ id, suite, needs, kind: rule.kind })),
      calls: runs
        .flatMap((run) =>
          run.calls.map((call) => JSON.stringify([call.name, call.args, call.returns, call.prints])),
        )
        .sort(),
    });
    expect(substance(await planOf(id, { seed: 5 }))).toEqual(substance(released));
  },
);

test("a batch folder and its config open with the same seed, columns and grades", async () => {
  const cwd = folderWith();
  cpSync(stored("class"), cwd, { recursive: true });
  const { stdout, exitCode } = await nimgrade(["batch", "submissions", "--out", "grades"], { cwd });
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining("No score changed.")]);
  expect(stdout).toContain("seed 41");
  const [before, after] = [stored("class/grades"), join(cwd, "grades")];
  const rows = text(after, "grades.csv").split(/\r?\n/);
  // Columns may be added at the end.
  for (const row of text(before, "grades.csv").trim().split(/\r?\n/))
    expect(
      rows.some((it) => it === row || it.startsWith(`${row},`)),
      row,
    ).toBe(true);
  expect(text(after, "upload.csv")).toMatch(/,101,.*,10\n.*,102,.*,10\n$/);
  for (const name of ["101", "102", "107"]) {
    const [old, now] = [before, after].map((folder) => JSON.parse(text(folder, `reports/${name}.json`)));
    // The reason for an override is for the staff, and is in grades.csv.
    old.grade.reason = old.grade.reason.replace(/^Override.*?\. /, "");
    if (old.grade.override) old.grade.override.reason = "";
    expect(now).toMatchObject(promised(old));
  }
});
