// Temporary copies of the platforms' folders, with a real bundle in them.
import { chmodSync, cpSync, existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { folderWith, nimgrade } from "../support/cli.ts";
import { need } from "../support/needs.ts";

const FOLDERS = {
  gradescope: { bundle: "source", work: "submission", result: "results/results.json" },
  prairielearn: { bundle: "tests", work: "student", result: "results/results.json" },
  classroom50: { bundle: "runtime/lab02", work: "checkout", result: "checkout/result.json" },
};

export const CLASSROOM50_VARIABLES = {
  CLASSROOM: "cs1",
  ASSIGNMENT: "nim-lab",
  OWNER: "ada-example",
  ASSIGNMENT_TYPE: "group",
  SUBMISSION_TAG: "submit/2030-01-02T03-04-05Z-abc1234",
  COMMIT_URL: "https://example.test/commit",
  RELEASE_URL: "https://example.test/release",
};

/** A folder of shell scripts, to be put first on the PATH. */
export function programs(scripts) {
  const entries = Object.entries(scripts).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`]);
  const folder = folderWith(Object.fromEntries(entries));
  for (const [name] of entries) chmodSync(join(folder, name), 0o755);
  return folder;
}

export function pathWith(...folders) {
  return [...folders, dirname(process.execPath), process.env.PATH].join(delimiter);
}

const packed = new Map();

/** Runs `package`, once for the same arguments. Gives what the platform would be handed. */
export function pack(platform, args = ["-a", "lab02"]) {
  const key = [platform, ...args].join(" ");
  const make = async () => {
    const cwd = folderWith();
    const out = join(cwd, platform === "gradescope" ? "autograder.zip" : "bundle");
    expect(await nimgrade(["package", platform, "--out", out, ...args], { cwd })).toMatchObject({
      exitCode: 0,
    });
    return out;
  };
  if (!packed.has(key)) packed.set(key, make());
  return packed.get(key);
}

const unpacked = new Map();

/** The folder of the bundle that holds the grader. */
function homeOf(platform, out, python) {
  const unzip = async () => {
    const folder = folderWith();
    await execa(python, ["-m", "zipfile", "-e", out, folder]);
    return folder;
  };
  if (platform !== "gradescope") return platform === "prairielearn" ? join(out, "tests") : out;
  if (!unpacked.has(out)) unpacked.set(out, unzip());
  return unpacked.get(out);
}

/** Puts a bundle and a submission where the platform would. Paths in `files` are relative to the submission. */
export async function layOut(context, platform, files, args) {
  const python = need(context, "python");
  const names = FOLDERS[platform];
  const [root, out] = [folderWith(), await pack(platform, args)];
  const [bundle, work, result] = [names.bundle, names.work, names.result].map((name) => join(root, name));
  cpSync(folderWith(files), work, { recursive: true });
  const home = await homeOf(platform, out, python);
  // The grader is large and no test changes it, so it is linked.
  cpSync(home, bundle, { recursive: true, filter: (path) => path !== join(home, "nimgrade") });
  await execa("cp", ["-Rl", join(home, "nimgrade"), bundle]);
  let command = [python, join(bundle, "autograder.py")];
  if (platform === "gradescope") {
    command = [join(root, "run_autograder")];
    cpSync(join(bundle, "run_autograder"), command[0]);
    chmodSync(command[0], 0o755);
  } else if (platform === "prairielearn") {
    const { entrypoint } = JSON.parse(readFileSync(join(out, "info.json"), "utf8")).externalGradingOptions;
    command = [entrypoint.replace(/^\/grade/, () => root)];
  }
  // As open as the platforms leave them.
  for (const folder of [root, bundle, work]) chmodSync(folder, 0o755);

  /** Runs the entry script. `wrapper` is a command to run it under. */
  async function enter({ env = {}, wrapper = [] } = {}) {
    const [file, ...rest] = [...wrapper, ...command];
    const { exitCode, all } = await execa(file, rest, {
      cwd: platform === "classroom50" ? work : root,
      env: { PATH: pathWith(), ...CLASSROOM50_VARIABLES, ...env },
      extendEnv: false,
      all: true,
      reject: false,
      timeout: 100_000,
    });
    return { exitCode, log: all, json: existsSync(result) ? readFileSync(result, "utf8") : undefined };
  }
  return { root, bundle, work, result, enter };
}
