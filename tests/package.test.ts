import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { packagePath } from "../harness/runtimes/node/installation.ts";
import { folderWith } from "./support/cli.ts";
import { follow } from "./support/docs.ts";
import { TS } from "./support/submissions.ts";

const cwd = folderWith({ "package.json": '{ "type": "module" }', "class/student1/nim.ts": TS });
const inFolder = execa({ cwd });
const installed = (...args: string[]) => inFolder(join(cwd, "node_modules/.bin/nimgrade"), args);

beforeAll(async () => {
  // From a copy without scripts: some releases of npm would rebuild `dist` under the other tests.
  const copy = folderWith();
  const manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  for (const name of [
    "README.md",
    "dist",
    "docs",
    "fixtures",
    "harness",
    "reference",
    "specs",
    "templates",
    "tests",
    "tools",
  ])
    cpSync(packagePath(name), join(copy, name), { recursive: true });
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  const { stdout } = await execa("npm", ["pack", "--silent"], { cwd: copy });
  await inFolder("npm", ["install", "--offline", "--no-audit", join(copy, stdout)]);
});

test("the tarball installs alone, and holds no source, test or tool", () => {
  expect(readdirSync(join(cwd, "node_modules")).filter((name) => !name.startsWith("."))).toEqual([
    "nimgrade",
  ]);
  const paths = readdirSync(join(cwd, "node_modules/nimgrade"), { recursive: true }).map(String);
  expect(paths.filter((path) => /^harness\/.*\./.test(path))).toEqual(["harness/cli/nimgrade.js"]);
  expect(paths.filter((path) => /^(tests|tools|dist\/tools)\b|\.map$|^specs.*\.test\./.test(path))).toEqual(
    [],
  );
});

test.for([
  ["check class/student1", "Score: 10/10"],
  ["batch class -a lab02 --out grades", "grades.csv"],
  ["kit lab02 --out kit", "Made the lab02 kit"],
  ["simulate node_modules/nimgrade/reference/activity8/nim.ts --out graph --games 100", "graph.json"],
  ["package gradescope -a activity8 --out autograder.zip", "Wrote autograder.zip"],
])("installed, it runs: %s", async ([command, said]) => {
  expect((await installed(...command.split(" "))).stdout).toContain(said);
});

test("the tutorial works in an empty folder, as it is written", { timeout: 300_000 }, async () => {
  const folder = folderWith();
  const env = { PATH: join(cwd, "node_modules/.bin") + delimiter + process.env.PATH, FORCE_COLOR: undefined };
  const shell = (script) => execa("sh", ["-ec", script], { cwd: folder, env, reject: false, all: true });
  await follow("docs/authoring.md", folder, shell);
  const scores = () =>
    ["ada", "bo"].map(
      (id) => JSON.parse(readFileSync(join(folder, `grades/reports/${id}.json`), "utf8")).score,
    );
  expect(scores()).toEqual([10, 0]);

  const inKit = await shell("cd lab03-kit; npm install --offline; cp ../class/bo/words.py .; npm test");
  expect([inKit.exitCode, inKit.all]).toEqual([1, expect.stringContaining("a capital A?")]);
  expect((await shell("grep -rl 'letter in text.lower' lab03 lab03-kit")).stdout).toBe("lab03/solution.py");

  await shell("cp class/bo/words.py lab03/solution.py; nimgrade batch class -a ./lab03 --out grades");
  expect(scores()).toEqual([0, 10]);
});

test("the API and the schemas can be imported, and have types", async () => {
  writeFileSync(
    join(cwd, "use.ts"),
    `import { calls, grade, type Report } from "nimgrade";
     // @ts-expect-error: a tolerance is a number
     () => calls("mean", "averages", [[[1]]], { tolerance: "1" });
     import schema from "nimgrade/schemas/report.schema.json" with { type: "json" };
     const report: Report = await grade("class/student1", { seed: 3 });
     // @ts-expect-error: there is no partial credit
     console.log(report.score, report.seed, report.score === 5, schema.properties.schema.const === report.schema);`,
  );
  const options = "--strict --module nodenext --target es2022 --resolveJsonModule".split(" ");
  await inFolder(process.execPath, [packagePath("node_modules/typescript/bin/tsc"), "use.ts", ...options]);
  expect((await inFolder(process.execPath, ["use.js"])).stdout).toBe("10 3 false true");
});
