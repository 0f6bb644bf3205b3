// With default settings, nothing runs and nothing is lost unasked.
import { chmodSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { REPORT_FORMATS } from "../../harness/reporters/formats.ts";
import { check, folderWith, nimgrade } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { inPythonUpdate, inUpdate, PY, TS } from "../support/submissions.ts";

const CONFIG = "nimgrade.config.json";

describe("a config inside the work", () => {
  const workWith = (config: object, files = {}) =>
    folderWith({ "nim.ts": TS, [CONFIG]: JSON.stringify(config), ...files });

  test.for([
    [["check"]],
    [["check", "nim.py"]],
    [["play"]],
    [["play", "nim.py"]],
    [["simulate", "--out", "graph"]],
    [["batch", ".", "-a", "lab02", "--out", "../grades"]],
  ])("cannot make %j run a program", async ([args]) => {
    const root = folderWith({
      "ada/nim.py": PY,
      "ada/trap": '#!/bin/sh\n: > "$0.ran"\n',
      [`ada/${CONFIG}`]: '{ "python": "./trap" }',
    });
    chmodSync(join(root, "ada/trap"), 0o755);
    const { stdout, stderr, exitCode } = await nimgrade(args, { cwd: join(root, "ada") });
    expect([exitCode, stdout + stderr]).toEqual([2, expect.stringContaining("--config")]);
    expect(existsSync(join(root, "ada/trap.ran"))).toBe(false);
  });

  test.for([
    { reference: "nim.ts" },
    { options: { maxTake: 2 } },
    { advice: ["update"] },
    { limits: { callMs: 60_000 } },
    { entry: "nim.ts" },
    { seed: 5 },
    { points: 20 },
  ])("cannot set %j", async (config) => {
    const { error } = await check(".", ["-a", "lab02"], { cwd: workWith(config) });
    expect(error?.message).toMatch(new RegExp(`sets "${Object.keys(config)}".*--config`));
  });

  test("may set what changes no verdict, and anything once it is named", async () => {
    const usual = { schema: "nimgrade/config/1", assignment: "lab02", seed: 0, format: "junit" };
    expect((await nimgrade(["check"], { cwd: workWith(usual) })).stdout).toContain("<testsuites");
    expect((await check(".", ["--config", CONFIG], { cwd: workWith({ seed: 5 }) })).seed).toBe(5);
  });

  test("in a kit for an instructor's own lab points to npm test", async () => {
    const cwd = workWith({ assignment: "lab03" }, { ".nimgrade/nimgrade.tgz": "" });
    expect((await check(".", [], { cwd })).error?.message).toMatch(/kit for lab03.*npm test\.$/);
  });
});

test("without bubblewrap, work that starts a thread runs only with --no-sandbox", async (context) => {
  const bin = folderWith();
  symlinkSync(need(context, "python").replace(/^python3$/, "/usr/bin/python3"), join(bin, "python3"));
  const work = folderWith({
    "nim.py": inPythonUpdate("import threading\nthreading.Thread(target=int).start()"),
  });
  const env = { PATH: bin, VIRTUAL_ENV: undefined };
  const refused = await check(work, [], { env });
  expect([refused.score, refused.error?.message]).toEqual([null, expect.stringContaining("--no-sandbox")]);
  expect(await check(work, ["--no-sandbox"], { env })).toMatchObject({ score: 10, isolation: "process" });
});

describe("an output", () => {
  test.for(Object.keys(REPORT_FORMATS))("in the format %s is replaced by the next", async (format) => {
    const cwd = folderWith({ "right.ts": TS, "wrong.ts": inUpdate("return [];") });
    const written: string[] = [];
    for (const file of ["right.ts", "wrong.ts", "absent.ts", "right.ts"]) {
      const { stderr } = await nimgrade(["check", file, "--format", format, "--out", "report"], { cwd });
      expect(stderr).toBe("");
      written.push(readFileSync(join(cwd, "report"), "utf8"));
    }
    expect(written.filter((text, index) => text === written[index - 1])).toEqual([]);
  });

  test.for([
    [["check", "nim.ts", "--out", "mine.zip"], "mine.zip"],
    [["page", "lab02", "--out", "mine.zip"], "mine.zip"],
    [["package", "gradescope", "-a", "lab02", "--out", "mine.zip"], "mine.zip"],
    [["simulate", "--out", "."], "graph.json"],
  ])("of %j never replaces someone's file", async ([args, name]) => {
    const cwd = folderWith({ "nim.ts": TS });
    const notes = "nimgrade notes\n\nScore: 10/10 for Ada\n";
    writeFileSync(join(cwd, name), notes);
    const { stderr, exitCode } = await nimgrade(args, { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("that nimgrade made")]);
    expect(readFileSync(join(cwd, name), "utf8")).toBe(notes);
  });
});
