import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { check, edited, failureKinds, folderWith, nimgrade, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { inUpdate, PY, TS, verdictOf } from "../support/submissions.ts";

const HEADLESS = TS.slice(TS.indexOf("const"));
const WRONG = inUpdate("return [];");

describe("finding the entry", () => {
  test("--entry pins the file", async () => {
    const folder = folderWith({ "nim.ts": WRONG, "week2/mine.ts": TS });
    expect(await check(folder, ["--entry", "week2/*.ts"])).toMatchObject({ score: 10, advice: [] });
  });

  test("a file that is named is graded under any name", async () => {
    expect((await check(join(folderWith({ "mine.txt": TS }), "mine.txt"))).score).toBe(10);
  });

  test("two equal candidates give no grade, and are both named", async () => {
    const { error } = await check(folderWith({ "a/nim.ts": TS, "b/nim.ts": TS }));
    expect(error?.message).toMatch(/a\/nim\.ts and b\/nim\.ts/);
  });

  test("a symlink is no candidate, and none at all is a zero that names the file", async () => {
    const folder = folderWith();
    symlinkSync(join(folderWith({ "nim.ts": TS }), "nim.ts"), join(folder, "nim.ts"));
    const report = await check(folder);
    expect([report.score, verdictOf(report)]).toEqual([0, expect.stringContaining("Expected nim.ts")]);
  });

  test("the assignment comes from the flag, else from the names", async () => {
    const folder = folderWith({ "nim.ts": reference("activity8/nim.ts") });
    expect(await check(folder)).toMatchObject({ assignment: "activity8", score: 10 });
    expect(await check(folder, ["-a", "lab02"])).toMatchObject({ assignment: "lab02", score: 0 });
  });
});

describe("the config", () => {
  const OWN = ["--config", "nimgrade.config.json"];
  const inFolder = (config: unknown, code = TS) => ({
    cwd: folderWith({ "nim.ts": code, "nimgrade.config.json": JSON.stringify(config) }),
  });

  test("can make documentation advice", async () => {
    const report = await check(".", OWN, inFolder({ advice: ["documentation"] }, HEADLESS));
    expect(report).toMatchObject({ score: 10, advice: [{ id: "documentation.header" }] });
  });

  test("loses to a flag", async () => {
    expect((await check(".", OWN, inFolder({ seed: 5 }))).seed).toBe(5);
    expect((await check(".", ["--seed", "6"], inFolder({ seed: 5 }))).seed).toBe(6);
  });

  test("is not read from the submission's folder", async () => {
    const { cwd } = inFolder({ advice: ["documentation"] }, HEADLESS);
    expect(failureKinds(await check(cwd))).toEqual({ "documentation.header": "missing-documentation" });
  });

  test.for<[unknown, string]>([
    [{ asignment: "lab02" }, 'unknown key "asignment". Did you mean "assignment"?'],
    [{ limits: { callms: 200 } }, 'unknown key "limits.callms". Did you mean "callMs"?'],
    [{ seed: "7" }, '"seed" must be integer'],
    [{ advice: ["documentaton"] }, 'Did you mean "documentation"?'],
  ])("%j gives no grade, and names the key", async ([config, message]) => {
    expect((await check(".", [], inFolder(config))).error?.message).toContain(message);
  });
});

describe("what cannot be graded exits with 2", () => {
  test.for([
    [["check", "no-such-file.ts"], "No such file"],
    [["check", "--seed", "abc"], "--seed must be a whole number"],
    [["check", "--formt", "json"], "formt"],
    [["chek"], "Did you mean check?"],
    [[], "Name a command"],
  ])("%j", async ([args, message]) => {
    const { stdout, stderr, exitCode } = await nimgrade(args);
    expect([exitCode, stdout + stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test("a submission that uses networkx, with a named Python that lacks it", async (context) => {
    const environment = folderWith();
    await execa(need(context, "python"), ["-m", "venv", "--without-pip", environment]);
    const code = `import networkx\n${reference("activity8/nim.py")}\nG = networkx.DiGraph(G)`;
    const report = await check(folderWith({ "nim.py": code }), ["--python", join(environment, "bin/python")]);
    expect(report.error?.message).toContain("pip install networkx");
  });
});

test("a version manager's shim is run once, though the module is loaded again", async (context) => {
  const python = need(context, "python");
  const shims = folderWith({ shim: `#!/bin/sh\necho run >> "$0.log"\nexec ${python} "$@"` });
  chmodSync(join(shims, "shim"), 0o755);
  const code = edited(PY, "    board = list(", "    exit()\n    board = list(");
  const report = await check(folderWith({ "nim.py": code }), ["--python", join(shims, "shim")]);
  expect(failureKinds(report)).toEqual({ "update.values": "exit" });
  expect(readFileSync(join(shims, "shim.log"), "utf8")).toBe("run\n");
});

test("--out writes the report and shows the text, but never replaces the file being graded", async () => {
  const cwd = folderWith({ "nim.ts": TS });
  const { stdout } = await nimgrade(["check", "--format", "json", "--out", "out/report.json"], { cwd });
  expect(stdout).toContain("Score: 10/10");
  expect(JSON.parse(readFileSync(join(cwd, "out/report.json"), "utf8")).score).toBe(10);
  expect((await nimgrade(["check", "--out", "nim.ts"], { cwd })).exitCode).toBe(2);
  expect(readFileSync(join(cwd, "nim.ts"), "utf8")).toBe(TS);
});

test("colour is for terminals, and a student's control codes never reach one", async () => {
  const folder = folderWith({
    "nim.ts": inUpdate('console.log("\\x1b[2J\\x07"); throw new Error("\\x1b]0;\\u202e");'),
  });
  const run = async (env) => (await nimgrade(["check", folder], { env })).stdout;
  expect(await run({})).toContain("\\u001b[2J\\u0007");
  expect(await run({})).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);
  expect(await run({ FORCE_COLOR: "1" })).toContain("\x1b[31m");
  expect(await run({ FORCE_COLOR: "1", NO_COLOR: "1" })).toBe(await run({}));
});

test.for(["check", "batch", "kit", "hook", "play", "simulate", "package", "verify"])(
  "%s --help has examples",
  async (command) => {
    expect((await nimgrade([command, "--help"])).stdout).toContain(`Examples:\n  nimgrade ${command}`);
  },
);
