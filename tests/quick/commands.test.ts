// Each command once, from end to end. The slow tests try each of them in depth.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { GRAPH_SCHEMA } from "../../specs/activity8/learning.ts";
import { check, edited, folderWith, nimgrade, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";

const RIGHT = reference("lab02/nim.ts");
const STARTER = readFileSync(packagePath("specs/lab02/starter/nim.ts"), "utf8");

/** Runs a command that must succeed, in a new folder with these files. */
async function ran(args: string[], files: Record<string, string> = {}, input = "") {
  const cwd = folderWith(files);
  const { stdout, stderr, exitCode } = await nimgrade(args, { cwd, input });
  expect(exitCode, stdout + stderr).toBe(0);
  return { cwd, stdout, read: (path: string) => readFileSync(join(cwd, path), "utf8") };
}

test("check gives right work 10 and a starter 0, in a process of its own", async () => {
  const cwd = folderWith({ "right/nim.ts": RIGHT, "wrong/nim.ts": STARTER });
  expect((await check("right", [], { cwd, isAlone: true })).score).toBe(10);
  expect((await check("wrong", [], { cwd, isAlone: true })).score).toBe(0);
});

test("new writes a Python lab that verify proves", async () => {
  const { cwd } = await ran(["new", "lab03"]);
  const { stdout, exitCode } = await nimgrade(["verify", "-a", "./lab03"], { cwd });
  expect(stdout).toContain("0 different, 0 skipped");
  expect(exitCode).toBe(0);
});

test("batch grades a class", async () => {
  const files = { "class/ada/nim.ts": RIGHT, "class/bo/nim.ts": STARTER };
  const { read } = await ran(["batch", "class", "-a", "lab02", "--out", "out", "--seed", "0"], files);
  expect(read("out/grades.csv")).toMatch(/^ada,.*\b10\b.*\r?\nbo,.*\b0\b/m);
});

test("play runs a game on the student's functions", async () => {
  const { stdout } = await ran(["play", "nim.ts", "--rows", "2"], { "nim.ts": RIGHT });
  expect(stdout).toMatch(/row/i);
});

test("simulate writes what it learnt", async () => {
  const { read } = await ran(["simulate", "--out", "graph", "--games", "20"]);
  expect(JSON.parse(read("graph/graph.json"))).toMatchObject({ schema: GRAPH_SCHEMA });
  expect(read("graph/index.html")).toContain("<svg");
});

test("page writes one file", async () => {
  const { read } = await ran(["page", "lab02", "--out", "check.html"]);
  expect(read("check.html")).toMatch(/^<!doctype html>/i);
});

test("a kit's own checker grades its starter", async () => {
  const { cwd } = await ran(["kit", "lab02", "--out", "."]);
  await execa("npm", ["ci", "--offline", "--ignore-scripts"], { cwd });
  const { stdout, exitCode } = await execa("npm", ["test"], { cwd, reject: false });
  expect(stdout).toContain("0/10");
  expect(exitCode).toBe(1);
});

test("a bundle grades a submission", async () => {
  const { cwd, read } = await ran(["package", "gradescope", "-a", "lab02", "--out", "source"], {
    "submission/nim.ts": RIGHT,
  });
  await execa("bash", ["source/run_autograder"], { cwd });
  expect(JSON.parse(read("results/results.json")).score).toBe(10);
});

test("the hook stops a push that scores 0", async (context) => {
  need(context, "git");
  const cwd = folderWith({ "nim.ts": edited(RIGHT, "export function isOver", "function isOver") });
  const git = (...args: string[]) =>
    execa("git", ["-c", "user.name=Ada", "-c", "user.email=ada@example.test", ...args], { cwd });
  const remote = folderWith();
  await git("init", "--bare", remote);
  await git("init");
  await git("add", ".");
  await git("commit", "-m", "Work");
  expect((await nimgrade(["hook", "install"], { cwd })).exitCode).toBe(0);
  await expect(git("push", remote, "HEAD:refs/heads/main")).rejects.toThrow("The push was stopped");
});
