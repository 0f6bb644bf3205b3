import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { Disturbance } from "../../harness/model/fault.ts";
import { nodeHost } from "../../harness/runtimes/node/host.ts";
import { BIN, edited, folderWith, reference } from "../support/cli.ts";
import { graded, newOut, RIGHT, saved, UNDOCUMENTED, WRONG } from "./support.ts";

test("regrades only what changed, with the stored seed, and lists the scores that changed", async () => {
  const root = folderWith({ "ada.ts": RIGHT, "bo.ts": WRONG, "cy.ts": UNDOCUMENTED, "dee.ts": RIGHT });
  const out = join(root, "results");
  mkdirSync(out);
  const first = await graded(root, { out });
  const writtenAt = () => statSync(join(out, "reports/ada.json")).mtimeMs;
  const before = writtenAt();

  writeFileSync(join(root, "bo.ts"), RIGHT);
  rmSync(join(root, "dee.ts"));
  const second = await graded(root, { out });
  expect(second.stdout).toContain(/seed \d+/.exec(first.stdout)?.[0]);
  expect(second.stdout).toMatch(
    /1 graded now, 3 unchanged.*input counts for dee.*changed:\n {2}bo: 0 -> 10\n\n/s,
  );
  expect(writtenAt()).toBe(before);
  expect(second.read("reports/dee.txt")).toContain("10/10");
  const roster = saved("roster.csv", "student\nada\nbo\ncy");
  expect((await graded(root, { out, roster })).stdout).toContain("No longer in the class:\n  dee\n");
  expect(existsSync(join(out, "reports/dee.txt"))).toBe(false);

  const lenient = { out, roster, advice: ["documentation"] };
  expect((await graded(root, lenient)).stdout).toContain("changed:\n  cy: 0 -> 10\n\n");
  const reseeded = await graded(root, { ...lenient, seed: 7 });
  expect(JSON.parse(reseeded.read("reports/ada.json")).seed).toBe(7);
  expect(reseeded.stdout).toContain("No score changed.");

  await expect(graded(root, { out, assignment: "activity8" })).rejects.toThrow("holds the grades for lab02");
  await expect(graded(root, { out, roster: join(out, "grades.csv") })).rejects.toThrow(
    "would be overwritten",
  );
});

test("a changed reference, option or entry pattern makes it regrade", async () => {
  const root = folderWith({
    "ada/nim.ts": RIGHT,
    "bo/nim.ts": edited(RIGHT, "MOST_TAKES = 3", "MOST_TAKES = 4"),
  });
  const flags = { out: newOut(), reference: saved("nim.ts", RIGHT) };
  await graded(root, flags);
  expect((await graded(root, flags)).stdout).toContain("2 unchanged");
  writeFileSync(flags.reference, edited(RIGHT, '"=".repeat', '"-".repeat'));
  expect((await graded(root, flags)).column("score").ada).toBe("0");
  const { out } = flags;
  expect((await graded(root, { out, options: { maxTake: 4 } })).column("score")).toEqual({
    ada: "0",
    bo: "10",
  });
  expect((await graded(root, { out, options: { maxTake: 4 }, entry: "*.ts" })).stdout).not.toContain(
    "unchanged",
  );
});

test.for([
  ["an impossible score", (text: string) => text.replace('"score":0', '"score":11')],
  [
    "a zero made into a pass",
    (text: string) => text.replace('"score":0', '"score":10').replaceAll('"failed"', '"passed"'),
  ],
  ["half a file", (text: string) => text.slice(0, 500)],
])("a stored verdict with %s is graded again", async ([, damage]) => {
  const root = folderWith({ "bo.ts": WRONG });
  const { out } = await graded(root);
  const path = join(out, ".nimgrade/verdicts", readdirSync(join(out, ".nimgrade/verdicts"))[0]);
  writeFileSync(path, damage(readFileSync(path, "utf8")));
  const run = await graded(root, { out });
  expect([run.column("score"), run.stdout.includes("unchanged")]).toEqual([{ bo: "0" }, false]);
});

test("a fault of the grader leaves an earlier verdict standing, is no zero for a newcomer, and is not stored", async () => {
  const python = reference("lab02/nim.py");
  const root = folderWith({ "ada.py": python, "bo.ts": RIGHT });
  const { out, exitCode } = await graded(root);
  expect(exitCode).toBe(0);
  writeFileSync(join(root, "cy.py"), python);
  const run = await graded(root, { python: join(root, "no-python"), out });
  expect(run.exitCode).toBe(2);
  expect(run.column("score")).toEqual({ ada: "10", bo: "10", cy: "" });
  expect(run.column("reason").ada).toContain("Kept from an earlier run");
  expect(run.review()).toEqual(["no-grade ada", "no-grade cy"]);
  expect(JSON.parse(run.read("reports/ada.json")).status).toBe("passed");
  expect(readdirSync(join(out, ".nimgrade/verdicts"))).toHaveLength(2);
});

test("work that something outside spoils is tried again after the others, and is never a zero", async () => {
  const { openSession } = nodeHost;
  let isAdaGraded = false;
  const spy = vi.spyOn(nodeHost, "openSession").mockImplementation(async (job, settings) => {
    isAdaGraded ||= job.entry === "c-ada.ts";
    if (job.entry === "b-always.ts" || (job.entry === "a-briefly.ts" && !isAdaGraded))
      throw new Disturbance("Killed.");
    return openSession(job, settings);
  });
  onTestFinished(() => spy.mockRestore());
  const run = await graded(folderWith({ "a-briefly.ts": RIGHT, "b-always.ts": RIGHT, "c-ada.ts": RIGHT }), {
    jobs: 1,
  });
  expect(run.column("score")).toEqual({ "a-briefly": "10", "b-always": "", "c-ada": "10" });
  expect(readdirSync(join(run.out, ".nimgrade/verdicts"))).toHaveLength(2);
});

test.runIf(process.platform !== "win32").for(["SIGKILL", "SIGINT"] as const)(
  "a second run is kept out, and after %s the same command resumes",
  async (signal) => {
    const root = folderWith({ "a.ts": RIGHT, "b.ts": WRONG, "c.ts": "while (true) {}" });
    const flags = { out: newOut(), config: saved("c.json", '{"jobs": 1, "limits": {"loadMs": 90000}}') };
    const { out, config } = flags;
    const child = execaNode(BIN, ["batch", root, "-a", "lab02", "--out", out, "--config", config], {
      reject: false,
      timeout: 100_000,
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    await vi.waitUntil(() => existsSync(join(out, "reports/b.txt")), { timeout: 60_000, interval: 10 });
    await expect(graded(root, flags)).rejects.toThrow("Another run");

    child.kill(signal);
    await child;
    expect(existsSync(join(out, "grades.csv"))).toBe(false);
    if (signal === "SIGINT")
      expect(readdirSync(join(out, ".nimgrade"))).toEqual(["run.bak", "run.json", "verdicts", "work"]);
    writeFileSync(join(root, "c.ts"), RIGHT);
    const run = await graded(root, flags);
    expect(run.stdout).toContain("1 graded now, 2 unchanged");
    expect(run.column("score")).toEqual({ a: "10", b: "0", c: "10" });
  },
);
