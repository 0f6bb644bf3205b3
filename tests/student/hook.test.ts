import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { edited, folderWith, nimgrade, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { repository } from "./repository.ts";

const RIGHT = reference("lab02/nim.ts");
const WRONG = edited(RIGHT, "tokens === 0", "tokens <= 1");

const went = (text) => ({ went: true, said: expect.stringContaining(text) });
const stopped = (text) => ({ went: false, said: expect.stringContaining(text) });

async function withHook(context, prepare = (_repo) => {}) {
  const repo = await repository(context);
  const hook = (...args) => nimgrade(["hook", ...args], { cwd: repo.root, env: repo.env });
  await prepare(repo);
  expect(await hook("install")).toMatchObject({ exitCode: 0 });
  return { ...repo, hook };
}

test("it grades the commit, not the working tree", async (context) => {
  const { commit, write, push, git } = await withHook(context);
  await commit({ "nim.ts": WRONG });
  const first = await push();
  expect(first).toEqual(stopped("git push --no-verify"));
  expect(first.said).toContain("isOver is true only when every row is empty");
  expect(first.said).not.toContain("uncommitted");
  write("nim.ts", RIGHT);
  expect(await push()).toEqual(stopped("only in uncommitted changes"));
  expect((await git("ls-remote", "origin")).stdout).toBe("");
  await commit();
  expect(await push(["HEAD~:refs/heads/old"])).toEqual(stopped("not the one being pushed"));
  write("nim.ts", WRONG);
  expect(await push()).toEqual(went("scores 10/10"));
});

test("it grades every branch and tag of a push, and lets deletions through", async (context) => {
  const { commit, push, git } = await withHook(context);
  await commit({ "nim.ts": WRONG });
  await git("branch", "draft");
  await git("tag", "--annotate", "--message", "First", "v1");
  await commit({ "nim.ts": RIGHT });
  const all = await push(["main", "draft", "v1"]);
  expect(all).toEqual(stopped("(draft, v1) scores 0/10"));
  expect(all.said).toContain("(main) scores 10/10");
  expect((await push(["--no-verify", "main", "draft"])).went).toBe(true);
  await git("checkout", "draft");
  await git("tag", "file", "HEAD:nim.ts");
  await git("notes", "add", "--message", "A note");
  const rest = await push([":draft", "file", "refs/notes/commits"]);
  expect(rest).toEqual(went("[deleted]"));
  expect(rest.said).not.toContain("nimgrade:");
});

test("it grades JavaScript with its helpers, and Python", async (context) => {
  const { commit, push, git, hook } = await withHook(context);
  await commit({ "nim.js": '// Pat Example\nexport * from "./lib/é b.ts";\n', "lib/é b.ts": RIGHT });
  expect(await push()).toEqual(went("scores 10/10"));
  await git("rm", "nim.js");
  const config = JSON.stringify({ python: need(context, "python") });
  await commit({
    "nim.py": edited(reference("lab02/nim.py"), "not any", "any"),
    "nimgrade.config.json": config,
  });
  await hook("install", "--config", "nimgrade.config.json");
  expect(await push()).toEqual(stopped("is_over"));
});

test("no fault of the grader stops a push", async (context) => {
  const { commit, push, git, write, root, hook } = await withHook(context);
  await commit({ "nim.py": "", "nimgrade.config.json": '{"python": "./no-such-python"}' });
  expect(await push(["main:first"])).toEqual(went("hook install --config"));
  await hook("install", "--config", "nimgrade.config.json");
  expect(await push()).toEqual(went("not a zero"));
  await commit({ "nimgrade.config.json": "{" });
  expect(await push()).toEqual(went("not valid JSON"));
  write("crash.js", "process.exit(1)");
  await git("config", "nimgrade../.checker", join(root, "crash.js"));
  await commit();
  expect((await push()).went).toBe(true);
});

test("it needs no Node on the PATH, and lets a push go where there is none at all", async (context) => {
  const { commit, push, git } = await withHook(context);
  const PATH = folderWith();
  symlinkSync((await execa("sh", ["-c", "command -v git"])).stdout, join(PATH, "git"));
  await commit({ "nim.ts": WRONG });
  expect(await push(["main"], { env: { PATH } })).toEqual(stopped("scores 0/10"));
  await git("config", "nimgrade.node", join(PATH, "node"));
  expect(await push(["main"], { env: { PATH } })).toEqual(went("Node.js was not found"));
});

test.for([
  ["a shell script", '#!/bin/sh\necho "$1 $(cat)" >> ../log\ntest ! -e ../veto\n'],
  [
    "one that goes by its own name",
    '#!/usr/bin/env sh\n[ "$(basename "$0")" = pre-push ] && echo "$1 $(cat)" >> ../log\ntest ! -e ../veto\n',
  ],
])("an existing hook, %s, keeps its input and its say, and comes back", async ([, own], context) => {
  const { commit, push, hook, write, root, home } = await withHook(context, (repo) =>
    repo.write(".git/hooks/pre-push", own, 0o755),
  );
  await hook("install");
  await commit({ "nim.ts": RIGHT });
  expect(await push()).toEqual(went("scores 10/10"));
  expect(readFileSync(join(home, "log"), "utf8")).toMatch(
    /^origin refs\/heads\/main \w+ refs\/heads\/main 0+\n$/,
  );
  write("../veto", "");
  await commit();
  expect((await push()).went).toBe(false);
  await hook("uninstall");
  await hook("uninstall");
  expect(readFileSync(join(root, ".git/hooks/pre-push"), "utf8")).toBe(own);
  expect(readdirSync(join(root, ".git/hooks")).filter((name) => name.includes("nimgrade"))).toEqual([]);
});

test("a second hook of one's own is never overwritten", async (context) => {
  const { hook, write, root } = await withHook(context, (repo) => repo.write(".git/hooks/pre-push", "first"));
  write(".git/hooks/pre-push", "second");
  expect((await hook("install")).exitCode).toBe(2);
  expect(readFileSync(join(root, ".git/hooks/pre-push.before-nimgrade"), "utf8")).toBe("first");
  expect(readFileSync(join(root, ".git/hooks/pre-push"), "utf8")).toBe("second");
});

test("it follows core.hooksPath, leaves alone others who share that folder, and is removable", async (context) => {
  const shared = join(folderWith(), "all hooks");
  const { commit, push, hook, root } = await withHook(context, (repo) =>
    repo.git("config", "core.hooksPath", shared),
  );
  expect(existsSync(join(root, ".git/hooks/pre-push"))).toBe(false);
  await commit({ "nim.ts": WRONG });
  expect(await push()).toEqual(stopped("scores 0/10"));

  const other = await repository(context);
  await other.git("config", "core.hooksPath", shared);
  await other.commit();
  expect((await other.push()).went).toBe(true);

  await hook("uninstall");
  expect(readdirSync(shared)).toEqual([]);
  expect((await push()).went).toBe(true);
});

test("work in a subfolder is graded alone, from wherever the push is made", async (context) => {
  const { commit, push, git, write, root, home, env } = await repository(context);
  await git("config", "core.hooksPath", "tools/hooks");
  await commit({ "nim.ts": RIGHT });
  write("lab 02/nim.ts", WRONG);
  await nimgrade(["hook", "install"], { cwd: join(root, "lab 02"), env });
  expect(await push()).toEqual(went("does not hold ./lab 02/"));
  await commit();
  expect(await push(["main"], { cwd: join(root, "lab 02") })).toEqual(stopped("./lab 02/ in commit"));
  await git("worktree", "add", "../second");
  expect(await push(["second"], { cwd: join(home, "second") })).toEqual(stopped("scores 0/10"));
});

test("outside a repository it says so", async (context) => {
  need(context, "git");
  const { stderr, exitCode } = await nimgrade(["hook", "install", folderWith()], { env: { LC_ALL: "C" } });
  expect(stderr).toContain("not a git repository");
  expect(exitCode).toBe(2);
});
