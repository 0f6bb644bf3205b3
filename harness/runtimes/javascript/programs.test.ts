// Programs and statements, in the styles that only JavaScript has. `contract.test.ts` has what every runtime shares.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../tests/support/cli.ts";
import { sessionOf } from "../../../tests/support/javascript.ts";
import { load } from "../../../tests/support/scenarios.ts";
import { runOne } from "../../execution/open.ts";

async function main(files, more = {}, job = {}) {
  const session = await sessionOf(files, job);
  const { observations } = await runOne(session, { do: "main", args: [], input: [], ...more }, 200);
  return observations[0];
}

async function evaluate(files, statements, more = {}) {
  const session = await sessionOf(files);
  expect((await load(session)).problem).toBeUndefined();
  return (await runOne(session, { do: "evaluate", statements, ...more }, 200)).observations;
}

describe("a program prints and ends as under Node", () => {
  const LINES = 'const rl = require("readline").createInterface({ input: process.stdin });';
  const FS = 'const fs = require("fs");';
  test.for([
    "if (require.main === module && !module.parent) console.log(process.argv.slice(2));",
    `import { pathToFileURL } from "node:url"; console.log(import.meta.url === pathToFileURL(process.argv[1]).href);`,
    `setTimeout(() => console.log("late"), 900); setTimeout(() => { console.log("timer"); setTimeout(() => console.log("again"));
      setImmediate(() => console.log("immediate")); }); Promise.resolve().then(() => console.log("promise"));
      process.nextTick(() => console.log("tick")); setTimeout(() => console.log("never"), 9e6).unref();`,
    'import "fs"; process.nextTick(() => console.log("tick")); queueMicrotask(() => console.log("task"));',
    "let n = 0; const id = +setInterval(() => { console.log(n); if (++n === 3) clearInterval(id); }, 1);",
    'import { setTimeout } from "node:timers/promises"; console.log(await setTimeout(5, "slept"));',
    'process.on("exit", (code) => console.log("bye", code)); process.exitCode = 3;',
    'async function f() { process.exit(2); } f().catch(() => console.log("caught")); console.log("after");',
    'process.on("uncaughtException", (e) => console.log(e.message)); setTimeout(() => { throw new Error("x"); }); Promise.reject(new Error("y"));',
    'const p = Promise.reject(1); (async () => { try { await p; } catch { console.log("handled"); } })();',
    "function f() { f(); } try { f(); } catch (e) { console.log(e instanceof RangeError, String(e)); }",
    `${LINES} rl.on("line", (l) => console.log("<" + l)).on("close", () => console.log("end"));`,
    `${LINES} (async () => { for await (const line of rl) console.log(line.length); console.log("end"); })();`,
    'let all = ""; process.stdin.on("data", (d) => (all += d)).on("end", () => console.log([all]));',
    'process.stdin.on("data", (d) => console.log(d.toString().split("\\n")));',
    'let all = ""; process.stdin.on("readable", () => { for (let c; (c = process.stdin.read()); ) all += c; }).on("end", () => console.log([all]));',
    'import "fs"; let all = ""; for await (const chunk of process.stdin) all += chunk; console.log([all]);',
    "process.stdin.pipe(process.stdout);",
    "process.openStdin().pipe(process.stdout);",
    'import { text } from "node:stream/consumers"; console.log([await text(process.stdin)]);',
    `${FS} console.log([fs.readFileSync(0, "utf8"), fs.readFileSync(0, "utf8")]);`,
    `${FS} const b = Buffer.alloc(1); while (fs.readSync(0, b, 0, 1)) console.log(b[0]);`,
    `${FS} try { fs.readFileSync("no.txt"); } catch (e) { console.log(e.code, e.message); }`,
    `${FS} fs.readFile("rows.txt", "utf8", (e, text) => fs.writeFile("b", text, () => console.log(e, fs.statSync("b").size)));`,
    `${FS} fs.mkdirSync("d"); fs.writeFileSync("d/a", "1"); fs.writeFileSync("d/a", "2", { flag: "a" }); fs.renameSync("d/a", "d/b");
      console.log(fs.readdirSync("d"), fs.readFileSync("d/b")[1]); fs.rmSync("d", { recursive: true }); console.log(fs.existsSync("d/b"));`,
    `${FS} require("readline").createInterface({ input: fs.createReadStream("rows.txt") }).on("line", console.log).on("close", () => console.log("end"));`,
    `${FS} fs.createReadStream("no.txt").on("data", () => {}).on("error", (e) => console.log(e.code));`,
    `${FS} const out = fs.createWriteStream("o"); out.write("a"); out.end("b", () => console.log(fs.readFileSync("o", "utf8")));`,
    `import * as fs from "node:fs/promises"; const file = await fs.open("rows.txt"); for await (const l of file.readLines()) console.log(l);`,
    'console.table([{ a: 1, b: "x" }, { a: 22 }]); console.table([[1, 2], 3]); console.table({ k: { v: [1] } }, ["v"]);',
    'console.log(require("util").parseArgs({ args: ["-vn", "3", "--tag=a", "--tag", "b", "rest"], allowPositionals: true, options: { v: { type: "boolean" }, num: { type: "string", short: "n" }, tag: { type: "string", multiple: true }, d: { type: "string", default: "x" } } }));',
  ])("%s", async (code) => {
    const files = { [code.startsWith("import") ? "lab.mjs" : "lab.cjs"]: code, "rows.txt": "é,1\r\nb,2\n" };
    const [args, input] = [
      ["x", "y z"],
      ["añ", "", "3"],
    ];
    const real = spawnSync(process.execPath, [Object.keys(files)[0], ...args], {
      cwd: folderWith(files),
      input: `${input.join("\n")}\n`,
      encoding: "utf8",
    });
    expect(real.stderr).toBe("");
    const { stdout = "", exitCode, problem } = await main(files, { args, input });
    expect({ stdout, exitCode, problem }).toEqual({ stdout: real.stdout, exitCode: real.status });
  });
});

describe("each way to ask a question", () => {
  const OPEN = "createInterface({ input: process.stdin, output: process.stdout })";
  const WAYS = [
    `const rl = require("readline").${OPEN};\nconst ask = (q) => new Promise((done) => rl.question(q, done));`,
    `const rl = require("node:readline/promises").${OPEN};\nconst ask = (q) => rl.question(q);`,
    `const rl = require("readline").${OPEN};\nconst ask = require("util").promisify(rl.question).bind(rl);`,
    `const ask = (q) => { const rl = require("readline").${OPEN};\nreturn new Promise((done) => rl.question(q, (a) => { rl.close(); done(a); })); };`,
    'const ask = require("prompt-sync")();\n',
    'import sync from "readline-sync";\nconst ask = sync.question;',
    "const ask = (q) => prompt(q.trim());\n",
  ].map(
    (way) =>
      `${way}\n(async () => { const a = await ask("A? "); console.log(a); console.log(await ask("B? ")); })();`,
  );

  test.for(WAYS)("%s", async (code) => {
    expect(await main(code, { input: ["x", "y", "unread"] })).toEqual({
      stdout: "A? x\nB? y\n",
      reads: [
        { line: "x", at: 3, prompt: "A? " },
        { line: "y", at: 8, prompt: "B? " },
      ],
      exitCode: 0,
    });
    expect(await main(code, { input: ["x"] })).toMatchObject({
      stdout: "A? x\nB? ",
      problem: { kind: "input", location: { file: "lab.ts" } },
    });
  });
});

test("a program that takes each chunk for a line gets one at a time", async () => {
  const code = 'process.stdin.on("data", (typed) => console.log(2 * typed));';
  expect((await main(code, { input: ["1", "2"] })).stdout).toBe("2\n4\n");
});

test.for([
  'async function main() {\n  throw new TypeError("no");\n}\nmain();',
  'setTimeout(() => {\n  throw new TypeError("no");\n}, 50);',
  'await 0;\nPromise.reject(new TypeError("no"));\nexport {};',
])("what nobody catches is a problem at its line: %s", async (code) => {
  expect((await main(code)).problem).toMatchObject({ detail: "TypeError: no", location: { line: 2 } });
});

test.for(["setInterval(() => {}, 10);", "(async () => { for (;;) try { await 0; } catch {} })();"])(
  "%s never ends",
  async (code) => expect((await main(code)).problem.kind).toBe("timeout"),
);

test("a data file is read whatever it holds, and however its name is made", async () => {
  const code = 'console.log([...require("fs").readFileSync(["da", "ta"].join("") + ".bin")]);';
  expect((await main({ "lab.js": code, "data.bin": "\0\x01" })).stdout).toBe("[ 0, 1 ]\n");
});

test("a call with input or files is awaited", async () => {
  const code = `import { readFile, writeFile } from "fs/promises";
    export async function f() { await writeFile("b", await readFile("a")); return require("./c.json"); }`;
  const session = await sessionOf(code);
  await load(session);
  const scenario = { do: "call", calls: [{ name: "f", args: [] }], files: { a: "1", "c.json": "[2]" } };
  expect((await runOne(session, scenario, 200)).observations).toEqual([
    { returned: [2], written: { b: "1" } },
  ]);
});

describe("statements", () => {
  const values = (seen) => seen.map((it) => it.problem?.detail ?? it.returned);

  test("share their declarations, and see the file's own names", async () => {
    const code = "let count = 0;\nclass Hidden { n = 4 }\nexport function bump() { return ++count; }";
    const statements = [
      ...["const a: number = 1, { b } = { b: 2 }", "let c = () => a + b + d;", "let d = 3", "d = 4", "c();"],
      ...[
        "class Sub extends Hidden {}",
        "new Sub().n // Inherited.",
        "count = 5",
        "bump()",
        "count",
        '"text"',
      ],
      ...["const e = await new Promise((done) => setTimeout(done, 9000, 8))", "await e", "a = 2", "a"],
    ];
    const none = undefined;
    expect(values(await evaluate(code, statements, { survivesErrors: true }))).toEqual([
      ...[none, none, none, none, 7, none, 4, none, 6, 6, "text", none, 8],
      ...[expect.stringMatching(/^TypeError/), 1],
    ]);
  });

  test.for(["export default class Line { n = 1 }", "module.exports = { Line: class { n = 1 } }"])(
    "find a class in %s",
    async (code) => expect(values(await evaluate(code, ["new Line().n"]))).toEqual([1]),
  );

  test("import the files themselves", async () => {
    const session = await sessionOf({
      "lab.ts": "export const one = 1;",
      "tools/two.js": "module.exports = 2;",
    });
    const statements = [
      'import { one, type T } from "./lab"',
      'import two from "./tools/two.js"',
      "one + two",
    ];
    const { observations } = await runOne(session, { do: "evaluate", statements }, 200);
    expect(observations).toEqual([{}, {}, { returned: 3 }]);
  });

  test("that cannot be read say so", async () => {
    expect((await evaluate("", ["1 +", "2"])).map((it) => it.problem.kind)).toEqual(["syntax-error"]);
  });
});

test.for([
  ['throw new TypeError("no")', undefined],
  ['throw new TypeError("no " + x.y.z)', true],
  ['throw new ValueError("no")', true],
  ['throw (() => { throw new TypeError("meant") })()', undefined],
  ["try { throw new TypeError(x.y.z) } catch (error) { throw error }", true],
  ["x.y.z", undefined],
])("whether %s is an accident", async ([code, isAccident]) => {
  const { problem } = await main(`const x = {}; ${code}`);
  expect([problem.kind, problem.isAccident]).toEqual(["exception", isAccident]);
});
