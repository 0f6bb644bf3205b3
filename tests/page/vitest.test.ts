import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { extract } from "tar";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { check, edited, folderWith, nimgrade, reference } from "../support/cli.ts";

const RIGHT = reference("lab02/nim.ts");
const MISTAKE = '  throw new Error("mistake");';
const WRONG = RIGHT.replace(/^export function isOver.*\n/m, (head) => `${head}${MISTAKE}\n`);
const LINE = WRONG.split("\n").indexOf(MISTAKE) + 1;

const kit = folderWith();
beforeAll(() => nimgrade(["kit", "lab02", "--out", kit]));

/** A student's project, with a kit's copy of nimgrade and Vitest installed. */
function project(files, ...submissions) {
  const calls = submissions.map((it) => `testSubmission(${JSON.stringify(it)}, { assignment: "lab02" });`);
  const cwd = folderWith({
    ...files,
    "package.json": '{ "type": "module" }',
    "lab.test.js": `import { testSubmission } from "nimgrade/vitest";\n${calls.join("\n")}`,
  });
  const installed = join(cwd, "node_modules/nimgrade");
  mkdirSync(installed, { recursive: true });
  extract({ file: join(kit, ".nimgrade/nimgrade.tgz"), cwd: installed, strip: 1, sync: true });
  symlinkSync(packagePath("node_modules/vitest"), join(cwd, "node_modules/vitest"), "junction");
  const options = { cwd, reject: false, all: true, env: { NO_COLOR: "1", FORCE_COLOR: undefined } };
  const vitest = (...args) =>
    execa(process.execPath, [packagePath("node_modules/vitest/vitest.mjs"), ...args], options);
  return { cwd, vitest };
}

test("each check is a test, graded in the sandbox, and a grader's fault fails as such", async () => {
  const canary = "globalThis.process?.env?.VITEST && (() => { throw new Error('ran inside Vitest'); })();";
  const files = { "right/nim.ts": `${RIGHT}\n${canary}`, "wrong/nim.ts": WRONG };
  const { cwd, vitest } = project(files, "right", "wrong", "absent");
  const { stdout, exitCode } = await vitest("run", "--reporter=json");
  const tests = JSON.parse(stdout).testResults[0].assertionResults;
  const of = (name) => tests.filter(({ ancestorTitles }) => ancestorTitles[0] === name);
  const { checks } = await check(join(cwd, "wrong"));
  const rows = (list) => list.map(({ title, status }) => `${status} ${title}`).sort();

  expect(rows(of("wrong"))).toEqual(rows(checks));
  expect(of("right").map(({ status }) => status)).toEqual(checks.map(() => "passed"));
  const [failed] = of("wrong").filter(({ status }) => status === "failed");
  expect(failed.failureMessages[0]).toContain(`${join(cwd, "wrong/nim.ts")}:${LINE}:`);
  expect(failed.failureMessages[0]).toContain("mistake");
  expect(rows(of("absent"))).toEqual(["failed nimgrade can grade it"]);
  expect(of("absent")[0].failureMessages[0]).toMatch(/GraderFault.*not a zero.*No such file/s);
  expect(exitCode).toBe(1);
});

test("watch mode shows expected, actual and the line, and runs again when the file is saved", async () => {
  const { cwd, vitest } = project({ "nim.ts": edited(WRONG, MISTAKE, "  return false;") }, "nim.ts");
  const watcher = vitest("watch");
  onTestFinished(() => void watcher.kill());
  let output = "";
  watcher.all.on("data", (chunk) => {
    output += chunk;
  });
  const sees = (pattern) => vi.waitFor(() => expect(output).toMatch(pattern), { timeout: 60_000 });
  await sees(/Watching for file changes/);
  expect(output).toMatch(/expected +true\s+actual +false/);
  expect(output).toMatch(/❯ nim\.ts:\d+:\d+\n.*\d+\| +return false;/s);
  writeFileSync(join(cwd, "nim.ts"), RIGHT);
  await sees(/RERUN.*Tests +\d+ passed \(\d+\)/s);
});
