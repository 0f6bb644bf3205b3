import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { check, folderWith, nimgrade } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { solutionLinesIn } from "../support/solutions.ts";
import { layOut, pack } from "./layout.ts";

const CONFIG = {
  assignment: "lab02",
  seed: 987654321,
  advice: ["documentation"],
  limits: { callMs: 2000 },
  python: "/home/teacher/venv/bin/python",
  overrides: "grades-of-ada.csv",
};

async function zipped(platform, config, ...args) {
  const cwd = folderWith({ "nimgrade.config.json": JSON.stringify(config) });
  const { stdout } = await nimgrade(["package", platform, "--out", "bundle.zip", ...args], { cwd });
  const files = unzipSync(readFileSync(join(cwd, "bundle.zip")));
  const json = (path) => JSON.parse(strFromU8(files[path]));
  return { stdout, files, json, everything: Buffer.concat(Object.values(files)).toString() };
}

test("Gradescope's scripts are executable, at the root of the zip", async (context) => {
  const list =
    "import sys, zipfile\nfor it in zipfile.ZipFile(sys.argv[1]).infolist(): print(it.filename, oct(it.external_attr >> 16))";
  const { stdout } = await execa(need(context, "python"), ["-c", list, await pack("gradescope")], {
    lines: true,
  });
  expect(stdout).toEqual(expect.arrayContaining(["setup.sh 0o100755", "run_autograder 0o100755"]));
});

test("a private bundle holds the seed and what decides a verdict, and no more of the config", async () => {
  const { json, stdout } = await zipped("gradescope", CONFIG);
  const { python: _, overrides: __, ...kept } = CONFIG;
  expect(json("nimgrade.config.json")).toEqual({ schema: "nimgrade/config/1", ...kept });
  expect(json("nimgrade/dist/plan.json").seed).toBe(CONFIG.seed);
  expect(stdout).toMatch(/Left out.*python, overrides/);
});

test("a private bundle makes its own seed, and says it", async () => {
  const make = () => zipped("prairielearn", {}, "-a", "lab02");
  const bundles = [await make(), await make()];
  const seeds = bundles.map(({ json }) => json("tests/nimgrade.config.json").seed);
  expect(new Set([0, ...seeds]).size).toBe(3);
  expect(bundles[0].stdout).toContain(`Its seed is ${seeds[0]}.`);
});

test("the public bundle holds no secret seed, and says so", async () => {
  const { everything, stdout, json } = await zipped("classroom50", CONFIG, "--seed", "123459876");
  expect(everything).not.toMatch(/987654321|123459876|grades-of-ada/);
  expect(json("nimgrade/dist/plan.json").seed).toBe(0);
  expect(stdout).toContain("Your own seed was left out.");
});

test("the public bundle holds no solution", async (context) => {
  const { bundle, enter } = await layOut(context, "classroom50", {});
  await enter();
  expect(existsSync(join(bundle, "nimgrade/dist/main.cjs"))).toBe(true);
  expect(solutionLinesIn(bundle)).toEqual([]);
  expect((await check(bundle)).submission.entry).toBe(null);
});

test.for(["lab02", "activity8"])(
  "the %s bundle fits Classroom 50, and grades Python",
  async (id, context) => {
    need(context, "networkx");
    const bundle = await pack("classroom50", ["-a", id]);
    const { stdout } = await execa("tar", ["-czf", "-", "."], { cwd: bundle, encoding: "buffer" });
    expect(stdout.length).toBeLessThan(10 * 1024 * 1024);
    const work = id === "lab02" ? "reference/lab02/nim.py" : "fixtures/activity8/right/networkx-py/nim.py";
    const { enter } = await layOut(context, "classroom50", { "nim.py": readFileSync(work) }, ["-a", id]);
    const { json, log } = await enter({ env: { XDG_CACHE_HOME: folderWith() } });
    expect(JSON.parse(json).score, log).toBe(10);
  },
);

test("a bundle that would not fit is refused", async () => {
  const names = [1, 2, 3, 4].map((number) => `data-${number}.bin`);
  const cwd = folderWith({
    ...Object.fromEntries(names.map((name) => [name, randomBytes(1_000_000)])),
    "solution.js": "export const double = (n) => 2 * n;",
    "assignment.ts": `import { calls, defineAssignment } from "nimgrade";
      export default defineAssignment({ id: "big", title: "Big", file: "lab", reference: "solution.js",
        provided: ${JSON.stringify(names)}, checks: [calls("double", "doubles", [[2]])] });`,
  });
  const { stderr, exitCode } = await nimgrade(["package", "classroom50", "-a", ".", "--out", "out"], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("runs none over 10 MiB")]);
  expect(existsSync(join(cwd, "out"))).toBe(false);
});

test("packaging again renews the grader and keeps the instructor's question", async () => {
  const cwd = folderWith();
  const again = (seed) =>
    nimgrade(["package", "prairielearn", "-a", "lab02", "--out", "q", "--seed", seed], { cwd });
  const read = (path) => readFileSync(join(cwd, "q", path), "utf8");
  await again("1");
  const info = read("info.json");
  writeFileSync(join(cwd, "q/question.html"), "Mine");
  writeFileSync(join(cwd, "q/tests/nimgrade/dist/stale.js"), "");
  writeFileSync(join(cwd, "q/tests/requirements.txt"), "numpy");
  expect((await again("2")).stdout).toContain("Kept your info.json, question.html");
  expect([read("info.json"), read("question.html")]).toEqual([info, "Mine"]);
  expect(JSON.parse(read("tests/nimgrade.config.json")).seed).toBe(2);
  expect(existsSync(join(cwd, "q/tests/nimgrade/dist/stale.js"))).toBe(false);
  expect(read("tests/requirements.txt")).toBe("numpy\n");
});

test("a zip file is replaced only if it is a bundle and no more", async () => {
  const out = join(folderWith(), "bundle.zip");
  const again = async () => (await nimgrade(["package", "gradescope", "-a", "lab02", "--out", out])).exitCode;
  const earlier = { "setup.sh": strToU8(""), "nimgrade/dist/plan.json": strToU8("{}") };
  writeFileSync(out, zipSync({ ...earlier, "notes.txt": strToU8("Mine") }));
  expect(await again()).toBe(2);
  writeFileSync(out, zipSync(earlier));
  expect(await again()).toBe(0);
});

test("a course's .gitignore drops nothing from a committed bundle", async (context) => {
  const git = need(context, "git");
  const cwd = folderWith({ ".gitignore": "dist/\n*.wasm\n" });
  await nimgrade(["package", "classroom50", "-a", "lab02", "--out", "lab02"], { cwd });
  await execa(git, ["init", "--quiet"], { cwd });
  const { stdout } = await execa(git, ["ls-files", "--others", "--exclude-standard"], { cwd });
  expect(stdout).toContain("lab02/nimgrade/dist/large-files.zip.br");
});

test.for([
  [["gradescope", "--out", "a.zip"], "Name the assignment"],
  [["gradescope", "-a", "lab02"], "Missing required argument: out"],
  [["classroom50", "-a", "lab02", "--out", "a.zip", "--points", "2.5"], "only whole points"],
  [["moodle", "-a", "lab02", "--out", "a.zip"], "gradescope"],
  [["classroom50", "-a", "lab02", "--out", "."], "not an earlier bundle"],
  [["classroom50", "-a", "lab02", "--out", "mine"], "not an earlier bundle"],
  [["classroom50", "-a", "lab02", "--out", "mine/below"], "Could not write"],
])("package %j is refused, and changes nothing", async ([args, cause]) => {
  const cwd = folderWith({ mine: "Mine" });
  const { stderr, exitCode } = await nimgrade(["package", ...args], { cwd });
  expect([stderr, exitCode]).toEqual([expect.stringContaining(cause), 2]);
  expect([readdirSync(cwd), readFileSync(join(cwd, "mine"), "utf8")]).toEqual([["mine"], "Mine"]);
});
