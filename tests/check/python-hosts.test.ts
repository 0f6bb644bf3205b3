// Which Python runs a submission, and that nothing about the machine decides its report.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { grade } from "../../harness/index.ts";
import { isBlockedByAppArmor } from "../../harness/runtimes/python/native/bubblewrap.ts";
import { check, folderWith, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { inPythonUpdate, PY, verdictOf } from "../support/submissions.ts";

// The machine that runs the tests may have networkx in a place that no variable can hide.
vi.mock("../../harness/runtimes/python/node/installed.ts", () => ({ findInstalled: async () => undefined }));
afterEach(() => vi.unstubAllEnvs());

const gradeCode = (code, options = {}) => grade(folderWith({ "nim.py": code }), options);
const THREADED = inPythonUpdate("import threading\nif row == 3: threading.Thread(target=int).start()");

test("a ladder of ever slower correct files gives the same bytes in any order, alone or all at once", async () => {
  // The report shows the engine's clock, so that a difference of one step would be seen.
  const clock = "import time\nraise Exception(time.perf_counter_ns())";
  const rungs = [1, 3e6, 12e6, 30e6].map((turns) => `${PY}\nfor _ in range(${turns}): pass`);
  const folders = [...rungs, `${rungs[1]}\n${clock}`].map((code) => folderWith({ "nim.py": code }));
  const limits = { loadMs: 100 };
  const together = await Promise.all(folders.map((folder) => grade(folder, { limits })));
  const alone = [];
  for (const folder of folders.toReversed()) alone.unshift(await grade(folder, { limits }));

  expect(JSON.stringify(alone)).toBe(JSON.stringify(together));
  expect(together.map(({ score }) => score).join()).toMatch(/^(10,)+(0,)+0$/);
  expect(verdictOf(together.at(-1))).toMatch(/Exception: \d+/);
  const config = join(folderWith({ "config.json": JSON.stringify({ limits }) }), "config.json");
  expect(await check(folders.at(-1), ["--config", config], { isAlone: true })).toEqual(together.at(-1));
});

describe("on a machine with no Python", () => {
  const hidePython = () => void vi.stubEnv("PATH", folderWith()).stubEnv("VIRTUAL_ENV", undefined);

  test("Python is graded, even with an import that it never uses", async () => {
    hidePython();
    const report = await gradeCode(`${PY}\nimport ctypes, numpy`, { requireSandbox: true });
    expect(report).toMatchObject({ score: 10, isolation: "wasm" });
  });

  test("work that needs threads has no grade, and is told why", async () => {
    hidePython();
    const { score, error } = await gradeCode(THREADED);
    expect([score, error.message]).toEqual([
      null,
      expect.stringMatching(/^nim.py:\d+ uses threads.*install python3/),
    ]);
  });

  test("work that needs networkx has no grade, and is told how to install it", async () => {
    hidePython();
    const { score, error } = await gradeCode(
      `import networkx\n${reference("activity8/nim.py")}\nG = networkx.DiGraph(G)`,
    );
    expect([score, error.message]).toEqual([null, expect.stringContaining("pip install networkx")]);
  });
});

describe("the machine's Python", () => {
  test("takes work that needs threads", async (context) => {
    need(context, "python");
    need(context, "bubblewrap");
    expect(await gradeCode(THREADED, { requireSandbox: true })).toMatchObject({
      score: 10,
      isolation: "bubblewrap",
    });
  });

  test("is not given other people's code without a sandbox", async (context) => {
    need(context, "python");
    // The interpreter that the last test found is remembered, so only bubblewrap goes missing.
    vi.stubEnv("PATH", folderWith());
    const { score, error } = await gradeCode(THREADED);
    expect([score, error.message]).toEqual([
      null,
      expect.stringMatching(/uses threads.*not run without a sandbox.*--no-sandbox/s),
    ]);
  });

  test("has a cap on the memory for parsing", async (context) => {
    const report = await gradeCode(PY + "a\n".repeat(500_000), { python: need(context, "python") });
    expect(verdictOf(report)).toContain("too long");
  });

  test.for(["SIGTERM", "SIGHUP"])("is started again after a %s from outside", async (signal, context) => {
    // Without bubblewrap, the child can tell the test its id, and wait for the signal.
    const python = need(context, "python").replace(/^python3$/, "/usr/bin/python3");
    vi.stubEnv("PATH", folderWith());
    const note = join(folderWith(), "pid");
    const wait = `import os, select
if not os.path.exists("${note}"):
    with open("${note}.part", "w") as file: file.write(str(os.getpid()))
    os.rename("${note}.part", "${note}")
    select.select([], [], [], 60)`;
    const grading = gradeCode(`${PY}\n${wait}`, {
      python,
      limits: { loadMs: 60_000 },
      requireSandbox: false,
    });
    while (!existsSync(note)) await pause(20);
    process.kill(Number(readFileSync(note, "utf8")), signal);
    expect(verdictOf(await grading)).toBe(10);
  });

  test("gives no grade if it is ended each time", async (context) => {
    const code = `${PY}\nimport os\nos.kill(os.getpid(), 15)`;
    const { score, error } = await gradeCode(code, { python: need(context, "python") });
    expect([score, error.message]).toEqual([null, "Python was ended from outside, by SIGTERM."]);
  });

  test("AppArmor is blamed only where its rule binds the user", () => {
    const folder = folderWith({ on: "1\n", off: "0\n" });
    const cases = [
      ["on", 1000],
      ["on", 0],
      ["off", 1000],
      ["absent", 1000],
    ];
    expect(cases.map(([file, uid]) => isBlockedByAppArmor(join(folder, file), uid))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });
});
