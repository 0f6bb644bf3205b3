// Whatever the real Node offers either works in the sandbox or gives no grade.
import { execFileSync } from "node:child_process";
import { builtinModules } from "node:module";
import { expect, test } from "vitest";
import { loadAndCall } from "../../../tests/support/javascript.ts";
import { gradeFiles, inUpdate, TS } from "../../../tests/support/submissions.ts";

const PRINT = ["--no-warnings", "tools/run.js", "tools/node-names.ts", "--print"];
const names = JSON.parse(execFileSync(process.execPath, PRINT, { encoding: "utf8" }));

/** How to make each object that has no name. */
const MADE = `{
  require, module,
  "crypto.Hash": require("crypto").createHash("md5"),
  "fs.Dirent": fs.readdirSync(".", { withFileTypes: true })[0],
  "fs.FileHandle": await fs.promises.open("lab.js"),
  "fs.ReadStream": fs.createReadStream("lab.js"),
  "fs.Stats": fs.statSync("."),
  "fs.WriteStream": fs.createWriteStream("out"),
  "readline.Interface": require("readline").createInterface(process.stdin),
  "tty.ReadStream": process.stdin,
  "tty.WriteStream": process.stdout,
  Timeout: setTimeout(() => {}),
}`;

test("every public name of this Node is there, if only as a gap", async () => {
  const code = `const fs = require("fs"), made = ${MADE}, names = ${JSON.stringify(names)};
    const isGap = (it) => typeof it === "function" && it.nonsense === it;
    const lost = [];
    let found = 0;
    for (const [path, given] of Object.entries(names)) {
      const [first, ...rest] = path in made ? [path] : path.split(".");
      const root = made[first] ?? (first.startsWith("node:") ? require(first) : globalThis[first]);
      const holder = rest.reduce((it, name) => (isGap(it) ? it : it?.[name]), root);
      if (isGap(holder)) continue;
      for (const listed of (given[0] === "=" ? names[given.slice(1)] : given).split(" ")) {
        const name = listed.replace("(", "");
        if (name in Object(holder) && (name === listed || typeof holder[name] === "function")) found++;
        else lost.push(path + "." + name);
      }
    }
    export const f = () => [found > 2000, lost.join(" ")];`;
  expect((await loadAndCall({ "lab.js": code })).returned).toEqual([true, ""]);
});

test("every other module is a gap as a whole", async () => {
  const others = builtinModules.filter((name) => !(`node:${name.replace("node:", "")}` in names));
  const code = `const texts = ${JSON.stringify(others)}.map((name) => String(require(name).anything));
    export const f = () => texts.filter((text) => !text.includes("is not available"));`;
  expect((await loadAndCall(code)).returned).toEqual([]);
});

test.for([
  ['require("os").loadavg()', "os.loadavg"],
  ['require("fs").statSync(".").mtimeMs === 0', "fs.Stats.mtimeMs"],
  ["process.ppid", "process.ppid"],
  ["[] instanceof Blob", "Blob"],
  ['new URL("https://example.invalid/?a")', "a URL that is not a file's path"],
  ['require("zlib").gzipSync("")', "node:zlib"],
])("%s stops the call, and names the gap", async ([code, detail]) => {
  const { problem } = await loadAndCall(`export const f = () => ${code};`);
  expect(problem).toEqual({ kind: "unsupported", detail, location: { file: "lab.ts", line: 1 } });
});

test.for([
  'import os from "node:os"; console.log(os.release(), os.arch(), os.loadavg());',
  "const timer = setTimeout(() => {}, 10); timer.refresh(); timer.hasRef(); clearTimeout(timer);",
  "function f() { f(); } try { f(); } catch (error) { if (!(error instanceof RangeError)) throw error; }",
])("right work gets 10 beside %s", async (code) => {
  expect((await gradeFiles({ "nim.ts": `${TS}\n${code}` })).score).toBe(10);
});

test("a graded call that needs a package has no grade, and the student is told how to go on", async () => {
  const report = await gradeFiles({ "nim.ts": `${inUpdate("_.clone([]);")}\nimport _ from "lodash";` });
  expect([report.score, report.error?.message]).toEqual([
    null,
    expect.stringMatching(/"lodash".*do without it/),
  ]);
});

test.for([
  ['import chalk from "chalk"; console.log(chalk.bold("Nim") + "!");', 0],
  ['import { test } from "vitest"; test("it", () => {}); describe("f", () => {});', 0],
  ['import _ from "lodash"; const rows = _.range(3);\nconsole.log(rows);', null],
])("wrong work beside %s scores %s", async ([code, score]) => {
  expect((await gradeFiles({ "nim.ts": `${inUpdate("return [];")}\n${code}` })).score).toBe(score);
});

test("a gap is no field of a result", async () => {
  expect((await loadAndCall("export const f = () => new Uint8Array(0);")).returned.entries).toEqual([]);
});

test("no report shows a path of the sandbox", async () => {
  const code = `try { null.x; } catch (error) { console.log(error, error.stack, import.meta.url, process.cwd()); }
    require("fs").readFileSync(__dirname + "/absent.txt");`;
  const report = JSON.stringify(await gradeFiles({ "nim.ts": inUpdate(code) }));
  expect(report).toContain("open 'absent.txt'");
  expect(report).not.toMatch(/\/submission|driver:/);
});
