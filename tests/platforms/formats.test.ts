import { existsSync, lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { PLATFORM_NAMES } from "../../harness/reporters/formats.ts";
import { check, folderWith, nimgrade } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { pointsIn } from "./schemas.ts";
import { HOSTILE, RIGHT, WRONG } from "./submissions.ts";

const OUTSIDE = { GITHUB_ACTIONS: undefined, GITHUB_WORKSPACE: undefined, GITHUB_OUTPUT: undefined };
const run = (path, format, args = [], env = {}) =>
  nimgrade(["check", path, "--format", format, ...args], { env: { ...OUTSIDE, ...env } });

/** The lines of a log that GitHub's runner would obey. */
const commandsIn = (log) => log.split(/\r|\n/).filter((line) => /^\s*::|##\[/.test(line));

describe.each(PLATFORM_NAMES)("--format %s", (format) => {
  test.for([
    ["right", RIGHT, 10, 0],
    ["hostile", HOSTILE, 0, 1],
    ["undecidable", { "a/nim.ts": RIGHT["nim.ts"], "b/nim.ts": RIGHT["nim.ts"] }, null, 2],
  ])("is valid when the submission is %s", async ([, files, points, exitCode]) => {
    const result = await run(folderWith(files), format);
    expect([pointsIn(format, result.stdout), result.exitCode]).toEqual([points, exitCode]);
    expect(commandsIn(result.stdout)).toEqual([]);
  });

  test("goes to --out without the seed, and the text to the terminal", async () => {
    const out = join(folderWith(), "new/results.json");
    const { stdout } = await run(folderWith(WRONG), format, ["--out", out, "--seed", "987654321"]);
    const written = readFileSync(out, "utf8");
    expect(pointsIn(format, written)).toBe(0);
    expect(written).toContain("isOver");
    expect(stdout).toContain("Score: 0/10");
    expect(written + stdout).not.toContain("987654321");
  });
});

test("--out replaces a link among the student's files", async () => {
  const [work, elsewhere] = [folderWith(RIGHT), folderWith({ canary: "untouched" })];
  symlinkSync(join(elsewhere, "canary"), join(work, "result.json"));
  await run(work, "classroom50", ["--out", join(work, "result.json")]);
  expect(lstatSync(join(work, "result.json")).isFile()).toBe(true);
  expect(readFileSync(join(elsewhere, "canary"), "utf8")).toBe("untouched");
});

describe("--format junit", () => {
  const READER = `
import json, sys, xml.etree.ElementTree as tree
suite = tree.parse(sys.stdin.buffer).find("testsuite")
print(json.dumps({
    "totals": {key: int(suite.get(key)) for key in ("tests", "failures", "errors", "skipped")},
    "properties": {it.get("name"): it.get("value") for it in suite.iter("property")},
    "cases": [[it.tag for it in case] for case in suite.iter("testcase")],
    "messages": [it.get("message") for it in suite.iter("failure")],
}))`;
  const parse = async (context, xml) =>
    JSON.parse((await execa(need(context, "python"), ["-c", READER], { input: xml })).stdout);

  test.for([
    ["right", RIGHT],
    ["hostile", HOSTILE],
  ])("says what the report does of a %s submission", async ([, files], context) => {
    const folder = folderWith(files);
    const [{ checks, score }, { stdout }] = [await check(folder), await run(folder, "junit")];
    const suite = await parse(context, stdout);
    const having = (status) => checks.filter((it) => it.status === status);
    const tags = { passed: [], failed: ["failure"], skipped: ["skipped"] };
    expect(suite.cases).toEqual(checks.map(({ status }) => tags[status]));
    expect(suite.messages).toEqual(having("failed").map(({ failure }) => failure.message));
    expect(suite.totals).toEqual({
      tests: checks.length,
      failures: having("failed").length,
      errors: 0,
      skipped: having("skipped").length,
    });
    expect(suite.properties.score).toBe(String(score));
    expect(commandsIn(stdout)).toEqual([]);
  });

  test("gives a fault as an error, with no score", async (context) => {
    const suite = await parse(context, (await run("no <such> folder", "junit")).stdout);
    expect(suite.cases).toEqual([["error"]]);
    expect(suite.totals).toEqual({ tests: 1, failures: 0, errors: 1, skipped: 0 });
    expect(suite.properties).toEqual({ status: "error", maxScore: "10" });
  });
});

describe("--format github", () => {
  async function step(files, path = ".") {
    const [workspace, runner] = [folderWith(files), folderWith({ summary: "Earlier.\n" })];
    const [summary, output] = [join(runner, "summary"), join(runner, "output")];
    const env = { GITHUB_WORKSPACE: workspace, GITHUB_STEP_SUMMARY: summary, GITHUB_OUTPUT: output };
    const result = await run(join(workspace, path), "github", [], env);
    const read = (file) => readFileSync(file, "utf8");
    return { ...result, commands: commandsIn(result.stdout), summary: read(summary), output: read(output) };
  }

  test("annotates the file in the workspace, and lets student text do nothing", async () => {
    const { commands, summary, output, exitCode } = await step(
      { "lab, 100%: b/nim.ts": HOSTILE["nim.ts"] },
      "lab, 100%: b",
    );
    expect(commands).toEqual([
      expect.stringMatching(/^::error file=lab%2C 100%25%3A b\/nim\.ts,line=2,title=[^:,]+::.*%250A.*forged/),
      "::notice title=nimgrade::Score: 0/10",
    ]);
    expect(commands[0]).not.toContain("##[");
    expect(summary).toMatch(
      /^Earlier\.\n\n## Score: 0\/10\n\n<pre>\n[^<>]+alert\(1\)[^<>]+<\/pre>\n[^<>`]+$/,
    );
    expect([output, exitCode]).toEqual(["status=failed\nscore=0\nmax-score=10\n", 1]);
  });

  test("gives no error for a right submission", async () => {
    const { commands, output } = await step(RIGHT);
    expect(commands).toEqual(["::notice title=nimgrade::Score: 10/10"]);
    expect(output).toContain("score=10\n");
  });

  test("gives a fault no score", async () => {
    const { commands, summary, output, exitCode } = await step({}, "absent");
    expect(commands).toEqual([expect.stringMatching(/^::error title=nimgrade could not grade::Not graded/)]);
    expect(summary).toContain("## Not graded");
    expect([output, exitCode]).toEqual(["status=error\nscore=\nmax-score=10\n", 2]);
  });

  test("keeps the verdict when the summary cannot be written", async () => {
    const env = { GITHUB_STEP_SUMMARY: join(folderWith(), "absent/summary") };
    const { stderr, exitCode } = await run(folderWith(RIGHT), "github", [], env);
    expect([stderr, exitCode]).toEqual([expect.stringContaining("GITHUB_STEP_SUMMARY"), 0]);
  });

  test("is the only format to write a summary, though the text of any is safe in a job", async () => {
    const runner = folderWith();
    const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: join(runner, "summary") };
    const { stdout } = await run(folderWith(HOSTILE), "junit", ["--out", join(runner, "junit.xml")], env);
    expect(stdout).toContain("forged");
    expect(commandsIn(stdout)).toEqual([]);
    expect(existsSync(env.GITHUB_STEP_SUMMARY)).toBe(false);
  });
});
