import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { BIN, folderWith, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { batch, newOut, RIGHT, saved, UNDOCUMENTED, WRONG } from "./support.ts";

const PATIENCE = { timeout: 60_000, interval: 10 };

test("regrades only what changed, with the stored seed, and lists the scores that changed", async () => {
  const root = folderWith({ "ada.ts": RIGHT, "bo.ts": WRONG, "cy.ts": UNDOCUMENTED, "dee.ts": RIGHT });
  const out = join(root, "results");
  mkdirSync(out);
  const first = await batch(root, [], { out });
  const writtenAt = () => statSync(join(out, "reports/ada.json")).mtimeMs;
  const before = writtenAt();

  writeFileSync(join(root, "bo.ts"), RIGHT);
  rmSync(join(root, "dee.ts"));
  const second = await batch(root, [], { out });
  expect(second.stdout).toContain(/seed \d+/.exec(first.stdout)?.[0]);
  expect(second.stdout).toMatch(
    /1 graded now, 2 unchanged.*changed:\n {2}bo: 0 -> 10\nNo longer.*\n {2}dee\n/s,
  );
  expect(writtenAt()).toBe(before);
  expect(existsSync(join(out, "reports/dee.txt"))).toBe(false);

  const lenient = ["--config", saved("c.json", '{"advice": ["documentation"]}')];
  expect((await batch(root, lenient, { out })).stdout).toContain("changed:\n  cy: 0 -> 10\n\n");
  const reseeded = await batch(root, [...lenient, "--seed", "7"], { out });
  expect(JSON.parse(reseeded.read("reports/ada.json")).seed).toBe(7);
  expect(reseeded.stdout).toContain("No score changed.");

  expect((await batch(root, ["-a", "activity8"], { out })).stderr).toContain("holds the grades for lab02");
  expect((await batch(root, ["--overrides", join(out, "grades.csv")], { out })).stderr).toContain(
    "would be overwritten",
  );
});

test("a fault of the grader leaves an earlier verdict standing, and is no zero for a newcomer", async (context) => {
  need(context, "bubblewrap");
  const python = reference("lab02/nim.py");
  const root = folderWith({ "ada.py": python, "bo.ts": RIGHT });
  const { out, exitCode } = await batch(root, ["--python", need(context, "python")]);
  expect(exitCode).toBe(0);
  writeFileSync(join(root, "cy.py"), python);
  const run = await batch(root, ["--python", join(root, "no-python")], { out });
  expect(run.exitCode).toBe(2);
  expect(run.column("score")).toEqual({ ada: "10", bo: "10", cy: "" });
  expect(run.column("reason").ada).toContain("Kept from an earlier run");
  expect(JSON.parse(run.read("reports/ada.json")).status).toBe("passed");
});

/** Starts on a class whose last student loops for ever, and waits until the first two are graded. */
async function startAndWait() {
  const root = folderWith({ "a.ts": RIGHT, "b.ts": WRONG, "c.ts": "while (true) {}" });
  const out = newOut();
  const args = ["--jobs", "1", "--config", saved("c.json", '{"limits": {"loadMs": 90000}}')];
  const child = execaNode(BIN, ["batch", root, "-a", "lab02", "--out", out, ...args], {
    reject: false,
    timeout: 100_000,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  await vi.waitUntil(() => existsSync(join(out, "reports/b.txt")), PATIENCE);
  const parentOf = (pid: string) => statusOf(pid).match(/^PPid:\s*(\d+)/m)?.[1];
  const workers = readdirSync("/proc").filter((pid) => parentOf(pid) === String(child.pid));
  expect(workers).toHaveLength(1);
  const mend = () => writeFileSync(join(root, "c.ts"), RIGHT);
  return { child, worker: String(workers[0]), out, mend, again: () => batch(root, args, { out }) };
}

function statusOf(pid: string) {
  try {
    return readFileSync(`/proc/${pid}/status`, "utf8");
  } catch {
    return "";
  }
}

const onLinux = test.runIf(process.platform === "linux");

onLinux.for(["SIGKILL", "SIGINT"] as const)(
  "after %s no worker lives on, and the same command resumes",
  async (signal) => {
    const { child, worker, out, mend, again } = await startAndWait();
    child.kill(signal);
    await child;
    await vi.waitUntil(() => !/^State:\s*[RSD]/m.test(statusOf(worker)), PATIENCE);
    expect(existsSync(join(out, "grades.csv"))).toBe(false);
    mend();
    const run = await again();
    expect(run.stdout).toContain("1 graded now, 2 unchanged");
    expect(run.column("score")).toEqual({ a: "10", b: "0", c: "10" });
  },
);

onLinux("a worker that is killed costs its student nothing", async () => {
  const { child, worker, out, mend } = await startAndWait();
  process.kill(Number(worker), "SIGSTOP");
  mend();
  process.kill(Number(worker), "SIGKILL");
  expect((await child).exitCode).toBe(0);
  expect(readFileSync(join(out, "grades.csv"), "utf8")).toContain("c,c,10,passed");
});
