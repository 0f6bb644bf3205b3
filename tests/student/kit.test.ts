import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import { extract } from "tar";
import { expect, test } from "vitest";
import { failedChecks } from "../../harness/model/report.ts";
import { unpacked } from "../page/support.ts";
import { check, folderWith, nimgrade, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { filesIn, solutionLinesIn } from "../support/solutions.ts";
import { repository } from "./repository.ts";

async function makeKit(args, out = folderWith(), options = {}) {
  expect(await nimgrade(["kit", ...args, "--out", out], options)).toMatchObject({ exitCode: 0 });
  return out;
}

/** npm with an empty cache and no network. */
function npmIn(cwd, env = {}) {
  const offline = { npm_config_offline: "true", npm_config_cache: folderWith() };
  return (args, input = "") =>
    execa("npm", args, { cwd, env: { ...env, ...offline }, input, reject: false, stripFinalNewline: false });
}

test("from the instructor's kit to the student's push", async (context) => {
  const settings = { advice: ["documentation"], limits: { callMs: 1500 } };
  const config = join(
    folderWith({ "c.json": JSON.stringify({ ...settings, seed: 987654321, gradebook: "secret.csv" }) }),
    "c.json",
  );
  const { root, home, origin, env, git, commit, push } = await repository(context);
  await makeKit(["lab02", "--config", config, "--seed", "7"], root);
  expect(JSON.parse(readFileSync(join(root, "nimgrade.config.json"), "utf8"))).toEqual({
    schema: "nimgrade/config/1",
    assignment: "lab02",
    seed: 7,
    ...settings,
  });
  writeFileSync(join(home, "ignored"), "*.tgz\ndist\n.npmrc\n");
  await git("config", "core.excludesFile", join(home, "ignored"));
  await commit();
  await push();

  const cwd = join(home, "a clone");
  await git("clone", origin, cwd);
  const npm = npmIn(cwd, env);
  expect(await npm(["install"])).toMatchObject({ exitCode: 0 });
  expect((await git("-C", cwd, "status", "--porcelain")).stdout).toBe("");
  const starter = await npm(["test", "--silent"]);
  expect(starter).toMatchObject({
    exitCode: 1,
    stdout: (await nimgrade(["check", cwd, "--config", config, "--seed", "7"])).stdout,
  });
  expect(starter.stdout).toContain("createGameState is not written yet");
  const [{ command, problemMatcher }] = JSON.parse(
    readFileSync(join(cwd, ".vscode/tasks.json"), "utf8"),
  ).tasks;
  const { stdout: lines } = await execa(command, { cwd, shell: true, reject: false, lines: true });
  const marks = lines.flatMap(
    (line) => new RegExp(problemMatcher.pattern.regexp).exec(line)?.slice(1).join("|") ?? [],
  );
  expect(marks[0]).toMatch(/^nim\.ts\|4\|error\|createGameState .*is not written yet/);
  expect(await npm(["test", "--", "--seed", "8"])).toMatchObject({ exitCode: 2 });
  expect((await npm(["run", "play"])).stdout).toContain("createGameState is not written yet");
  expect(await push(["main:draft"], { cwd })).toMatchObject({ went: false });

  writeFileSync(join(cwd, "nim.ts"), reference("lab02/nim.ts"));
  const solved = await npm(["test", "--silent", "--", "--format", "json"]);
  expect(JSON.parse(solved.stdout)).toEqual(await check(cwd, ["--config", config, "--seed", "7"]));
  expect(solved.exitCode).toBe(0);
  await git("-C", cwd, "commit", "--all", "--message", "Solve");
  expect(await push(["main"], { cwd })).toEqual({ went: true, said: expect.stringContaining("10/10") });

  rmSync(join(cwd, "node_modules"), { recursive: true });
  expect(await push(["main~:refs/heads/a"], { cwd })).toEqual({
    went: true,
    said: expect.stringContaining("npm install"),
  });
  expect(await npm(["ci"])).toMatchObject({ exitCode: 0 });
  await npm(["run", "unhook"]);
  expect(await push(["main~:refs/heads/b"], { cwd })).toMatchObject({ went: true });
});

test("a notebook kit works outside git, and simulates with any seed", async () => {
  const kit = await makeKit(["activity8", "--language", "python"]);
  expect(filesIn(kit).reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(30_000_000);
  const npm = npmIn(kit);
  expect(await npm(["install"])).toMatchObject({ exitCode: 0 });
  const report = JSON.parse((await npm(["test", "--silent", "--", "--format", "json"])).stdout);
  expect(report).toEqual(await check(kit));
  expect(report).toMatchObject({ score: 0, submission: { entry: "Nim Game.ipynb" } });
  rmSync(join(kit, "Nim Game.ipynb"));
  cpSync("reference/activity8/nim.py", join(kit, "nim.py"));
  expect(await npm(["run", "simulate", "--", "--games", "9", "--seed", "5"])).toMatchObject({
    exitCode: 0,
  });
  expect(readdirSync(join(kit, "graph")).sort()).toEqual(["graph.json", "index.html"]);
});

test.for([
  ["lab02", "python", "nim.py", "create_game_state is not written yet"],
  ["activity8", "typescript", "nim.ts", "G"],
])(
  "the %s kit in %s has a starter, its rules and a sound workflow",
  async ([id, language, entry, first], context) => {
    const kit = await makeKit([id, "--language", language]);
    const report = await check(kit);
    expect(report).toMatchObject({ assignment: id, score: 0, submission: { entry } });
    expect(failedChecks(report)[0].failure.message).toContain(first);
    const readme = readFileSync(join(kit, "README.md"), "utf8");
    expect(readme).toContain(`| \`${first.split(" ")[0]}\` |`);
    expect(readme).not.toMatch(/\{\w+\}/);
    const lint = await execa(need(context, "actionlint"), [join(kit, ".github/workflows/check.yml")], {
      reject: false,
    });
    expect([lint.stdout, lint.exitCode]).toEqual(["", 0]);
  },
);

test.each(["lab02", "activity8"])("the unpacked %s kit holds no solution, and no Python", async (id) => {
  const kit = await makeKit([id]);
  mkdirSync(join(kit, "unpacked"));
  await extract({ file: join(kit, ".nimgrade/nimgrade.tgz"), cwd: join(kit, "unpacked") });
  const files = filesIn(kit).filter((path) => !path.endsWith(".tgz"));
  const names = files.map((path) => path.slice(kit.length + 1));
  expect(
    names.filter(
      (name) => /reference|fixtures|\.map$|\.ipynb$|\.ts$/.test(name) || /^nim\b/.test(basename(name)),
    ),
  ).toEqual(["nim.ts"]);
  writeFileSync(join(kit, "unpacked/check.txt"), unpacked(join(kit, "check.html")));
  expect(solutionLinesIn(kit)).toEqual([]);
  expect(names.filter((name) => name.includes("dist/python/"))).toEqual([]);
});

test("the same settings give the same kit", async () => {
  const lockfile = async (options) =>
    readFileSync(join(await makeKit(["lab02"], folderWith(), options), "package-lock.json"), "utf8");
  expect(await lockfile({})).toBe(await lockfile({ isAlone: true }));
});

test("a folder that holds someone's work is left alone", async () => {
  const out = folderWith({ "nim.ts": "mine" });
  const { stderr, exitCode } = await nimgrade(["kit", "lab02", "--out", out]);
  expect([exitCode, readdirSync(out), readFileSync(join(out, "nim.ts"), "utf8")]).toEqual([
    2,
    ["nim.ts"],
    "mine",
  ]);
  expect(stderr).toContain("not empty");
});
