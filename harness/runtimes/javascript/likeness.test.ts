// Code that works under Node must work alike in the sandbox.

import fc from "fast-check";
import { expect, test } from "vitest";
import { loadAndCall, sessionOf } from "../../../tests/support/javascript.ts";
import { load, observe } from "../../../tests/support/scenarios.ts";
import { seededRandom } from "../../model/random.ts";

test.for([
  "[BigInt.asUintN(64, -1n), BigInt.asUintN(32, 2n ** 31n), BigInt.asIntN(8, 255n)]",
  '["b", "A", "a", "é", "Z"].sort((a, b) => a.localeCompare(b, "en"))',
  '["a10", "a9"].sort(new Intl.Collator("en", { numeric: true }).compare)',
  '[1234.5.toLocaleString("en"), 1234n.toLocaleString("de"), Intl.NumberFormat("en", { style: "percent" }).format(0.5)]',
  '[new Intl.ListFormat("en").format(["a", "b", "c"]), new Intl.PluralRules("en", { type: "ordinal" }).select(2)]',
  'new Date(0).toLocaleDateString("en", { weekday: "long", timeZone: "UTC" })',
  '["toLocaleString", "toLocaleDateString", "toLocaleTimeString"].flatMap((method) => [{}, { hour: "2-digit" }, { month: "long" }, { hour12: false }].flatMap((options) => [9e10, NaN].map((time) => new Date(time)[method]("en", { ...options, timeZone: "UTC" }))))',
  '[/p(\\d)-(\\d+)/.test("p1-10"), RegExp.$1, RegExp.$2, RegExp.$3]',
  "[new Date(0).constructor === Date, [3, undefined, 1].sort((a, b) => a - b), [10, 9].sort()]",
])("%s", async (expression) => {
  const { returned } = await loadAndCall(`export const f = () => String(${expression});`);
  expect(returned).toBe(String(new Function(`return ${expression}`)()));
});

test("the default language and time zone are not the machine's", async () => {
  const code =
    "export const f = () => [1234.5.toLocaleString(), Intl.DateTimeFormat('zz').resolvedOptions().timeZone];";
  expect((await loadAndCall(code)).returned).toEqual(["1,234.5", "UTC"]);
});

test("a careless comparison sorts a short list as it does under Node", async () => {
  const sorts = `(list) => [(a, b) => (a[0] > b[0] ? 1 : -1), (a, b) => a[0] > b[0], (a, b) => -(a[0] < b[0])]
    .map((compare) => list.map((key, index) => [key, index]).sort(compare).join())`;
  const session = await sessionOf(`export const f = ${sorts};`);
  await load(session, 1000);
  const property = fc.asyncProperty(fc.array(fc.nat(5), { maxLength: 63, size: "max" }), async (list) => {
    const [seen] = await observe(session, [{ name: "f", args: [list] }], 1000, 1000);
    expect(seen.returned).toEqual(new Function(`return ${sorts}`)()(list));
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test.for([
  ["@/one", { "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } } // Mine.' }],
  ["one", { "jsconfig.json": '{ "compilerOptions": { "baseUrl": "src" } }' }],
  ["#one", { "package.json": '{ "imports": { "#one": "./src/one.ts" } }' }],
])("the project's own alias %s is followed", async ([alias, config]) => {
  const files = { "src/lab.ts": `export { f } from "${alias}";`, "src/one.ts": "export const f = () => 1;" };
  expect((await loadAndCall({ ...files, ...config })).returned).toBe(1);
});

test("files and folders beside the entry can be read, and none above the submission", async () => {
  const code = `const fs = require("fs");
    exports.f = () => [fs.readdirSync(__dirname + "/art"), fs.readFileSync("art/bar.txt", "utf8"),
      fs.statSync("art").isDirectory(), fs.existsSync("/"), fs.existsSync("../..")];`;
  const { returned } = await loadAndCall({ "lab/lab.js": code, "lab/art/bar.txt": "==" });
  expect(returned).toEqual([["bar.txt"], "==", true, false, false]);
});

test.for([
  'const prompt = require("prompt-sync")({ sigint: true });',
  'import chalk from "chalk"; const banner = chalk.bold.red("Nim") + "\\n";',
  'import { describe, it } from "vitest"; describe.each([1])("f", () => it("is", () => {}));',
  'describe("f", () => { test("is", () => expect(1).toBe(2)); });',
  'process.stdout.setMaxListeners(20).clearLine(0); process.chdir(__dirname); process.on("exit", f);',
])("%s costs nothing while loading", async (code) => {
  expect((await loadAndCall(`export function f() { return 1; }\n${code}`)).returned).toBe(1);
});

test.for([
  ['const red = require("chalk").bold(); export const f = () => red("x");', "missing-package"],
  ['const prompt = require("prompt-sync")(); export const f = () => prompt("x");', "input"],
  ["export const f = () => it;", "exception"],
  ['export function f() { try { return require("os").loadavg(); } catch { return 0; } }', "unsupported"],
])("but a graded call may not need it: %s", async ([code, kind]) => {
  expect((await loadAndCall(code)).problem.kind).toBe(kind);
});

test.for([
  ["new EventTarget();", undefined],
  ["new URLSearchParams('a=1').has('a');", "unsupported"],
  ["new (class extends EventTarget {})();", "unsupported"],
])("a gap of the sandbox is suspected only where it may have changed a result: %s", async ([code, kind]) => {
  expect((await loadAndCall(`export function f() {}\n${code}`)).suspect?.kind).toBe(kind);
});

test("loading finishes its reads of files and its ticks, but runs no timer", async () => {
  const code = `const seen = []; export const f = () => seen;
    setTimeout(() => seen.push("timer"), 50); process.nextTick(() => seen.push("tick"));
    require("fs").readFile("a.txt", "utf8", (error, text) => { seen.push(text); throw new Error("late"); });`;
  expect((await loadAndCall({ "lab.js": code, "a.txt": "read" })).returned).toEqual(["tick", "read"]);
});

test("Math.random gives the seed's numbers in order, across the lots in which they arrive", async () => {
  const code = "export const f = () => Array.from({ length: 2500 }, Math.random);";
  expect((await loadAndCall(code)).returned).toEqual(Array.from({ length: 2500 }, seededRandom(0)));
});
