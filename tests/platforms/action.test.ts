import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { edited, folderWith } from "../support/cli.ts";
import { need } from "../support/needs.ts";
import { pathWith } from "./layout.ts";
import { RIGHT } from "./submissions.ts";

const ACTION = readFileSync(packagePath("action.yml"), "utf8");
const WORKFLOW = readFileSync(packagePath("docs/ci/workflow.yml"), "utf8");

test("actionlint accepts the example workflow, and its use of the action", async (context) => {
  const actionlint = need(context, "actionlint");
  const local = edited(WORKFLOW, "YOUR-ORG/nimgrade@main", "./");
  const lint = (workflow) => {
    const cwd = folderWith({
      ".git/HEAD": "",
      "action.yml": ACTION,
      ".github/workflows/grade.yml": workflow,
    });
    return execa(actionlint, ["-no-color"], { cwd, reject: false });
  };
  expect(await lint(WORKFLOW)).toMatchObject({ exitCode: 0, stdout: "" });
  expect(await lint(local)).toMatchObject({ exitCode: 0, stdout: "" });
  expect((await lint(edited(local, "outputs.score }}", "outputs.points }}"))).stdout).toContain('"points"');
});

test.for([
  [{}, "score=0\n", 1],
  [{ config: "nimgrade.config.json", seed: "7", assignment: "lab02" }, "score=10\n", 0],
])("the action's grading step, given %j", async ([given, score, exitCode]) => {
  const { inputs, runs } = load(ACTION);
  const step = runs.steps.find(({ id }) => id === "check");
  const values = { path: "my lab", ...given };
  const fill = (text) =>
    text
      .replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => values[name] ?? inputs[name].default)
      .replace(/\$\{\{ github\.action_path \}\}/, () => packagePath());
  const workspace = folderWith({
    "my lab/nim.ts": RIGHT["nim.ts"].replace(/\/\*\*.*?\*\//gs, ""),
    "nimgrade.config.json": '{ "advice": ["documentation"] }',
  });
  const output = join(folderWith(), "output");
  const result = await execa("bash", ["-eo", "pipefail", "-c", step.run], {
    cwd: fill(step["working-directory"]),
    env: {
      ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, fill(value)])),
      PATH: pathWith(),
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: output,
    },
    extendEnv: false,
    reject: false,
  });
  expect([readFileSync(output, "utf8"), result.exitCode]).toEqual([
    expect.stringContaining(`\n${score}`),
    exitCode,
  ]);
  expect(result.stdout).toMatch(/^::(error|warning) file=my lab\/nim\.ts,/m);
});
