// One suite for every runtime: the same behaviour in student code must give the same observations.

import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { need } from "../../tests/support/needs.ts";
import { load, observe } from "../../tests/support/scenarios.ts";
import { runOne } from "../execution/open.ts";
import { resolveSettings } from "../model/settings.ts";
import { openJavaScript } from "./javascript/node/index.ts";
import { openPython } from "./python/node/index.ts";

const SCRIPT = `// A header.
export const data = new Map([["a", ["b"]]]);
const kept = [1];
/** Documented. */
export function echo(value) { return value; }
export function shout(text) { console.log(text, 1); console.error("aside"); }
export function grow(list) { list.push(0); return [...list]; }
export function share() { return kept; }
export function fail() { throw new TypeError("no"); }
export function hang() { for (;;); }
export function flip() { return Math.random() < 0.5 ? "heads" : "tails"; }
export function run(code) { return eval(code); }
import fs from "node:fs";
import keyboard from "prompt-sync";
export function ask() { return keyboard()("Name? "); }
export function move(from, to) { fs.writeFileSync(to, fs.readFileSync(from)); fs.unlinkSync(from); }
export function exists(name) { return fs.existsSync(name); }
export function slip() { throw new TypeError("no" + undeclared); }
export function count(n) { let total = 0; for (let i = 0; i < n; i++) total += i; return total; }
export class Line { items = []; join(name) { this.items.push(name); } serve() { return this.items.shift(); } }
if (import.meta.main) {
  console.log("Hi", ask());
  move(process.argv[2], "out.txt");
  process.exit(3);
}
`;

const PYTHON = `"""A header."""
import random, sys
data = {"a": ["b"]}
kept = [1]
def echo(value): "Documented."; return value
def shout(text): print(text, 1); print("aside", file=sys.stderr)
def grow(items): items.append(0); return list(items)
def share(): return kept
def fail(): raise TypeError("no")
def hang(): [0 for _ in iter(int, 1) if False]
def flip(): return random.choice(["heads", "tails"])
def run(code): return eval(code)
import os
def ask(): return input("Name? ")
def move(source, to): open(to, "w").write(open(source).read()); os.remove(source)
def exists(name): return os.path.exists(name)
def slip(): raise TypeError("no" + undeclared)
def count(n): return sum(i for i in range(n))
class Line:
    def __init__(self): self.items = []
    def join(self, name): self.items.append(name)
    def serve(self): return self.items.pop(0)
if __name__ == "__main__":
    print("Hi", ask())
    move(sys.argv[1], "out.txt")
    sys.exit(3)
`;

const NAMES = [
  "data",
  "echo",
  "shout",
  "grow",
  "share",
  "fail",
  "hang",
  "flip",
  "run",
  "ask",
  "move",
  "exists",
  "slip",
  "count",
  "Line",
  "absent",
];

const IN_PYTHON = {
  entry: "module.py",
  format: "python",
  code: PYTHON,
  exotic: {
    "[True, 1]": [true, 1],
    "(1,)": { is: "tuple", items: [1] },
    "float('nan')": { is: "other", type: "float", text: "nan" },
    "2**70": { is: "bigint", digits: "1180591620717411303424" },
    "{1}": { is: "set", items: [1] },
    "[a := [], a.append(a)][0]": [{ is: "cycle" }],
  },
};

const RUNTIMES = [
  {
    name: "QuickJS",
    entry: "module.ts",
    format: "typescript",
    code: SCRIPT,
    open: (job) => openJavaScript(job),
    exotic: {
      undefined: { is: "undefined" },
      "[1, , 2]": [1, { is: "hole" }, 2],
      NaN: { is: "other", type: "number", text: "NaN" },
      "2n ** 70n": { is: "bigint", digits: "1180591620717411303424" },
      "new Set([1])": { is: "set", items: [1] },
      "Promise.resolve(1)": { is: "other", type: "Promise", text: "[Promise]" },
      "new Boolean(true)": { is: "other", type: "Boolean", text: "new Boolean(true)" },
      "{ const a = []; a.push(a); a }": [{ is: "cycle" }],
    },
  },
  { ...IN_PYTHON, name: "embedded Python", open: (job) => openPython(job, resolveSettings({})) },
  {
    ...IN_PYTHON,
    name: "the machine's Python",
    open: (job, context) => openPython(job, resolveSettings({ python: need(context, "python") })),
  },
];

describe.for(RUNTIMES)("$name", ({ entry, format, code, open, exotic }) => {
  async function inspected(context, changes = {}) {
    const source = { kind: "memory", files: new Map([[entry, Buffer.from(code)]]) };
    const wanted = Object.fromEntries(NAMES.map((name) => [name, [name]]));
    const job = {
      source,
      entry,
      format,
      moduleName: "module",
      wanted,
      seed: 0,
      memoryMiB: 64,
      outputKiB: 64,
    };
    const session = await open({ ...job, ...changes }, context);
    onTestFinished(() => session.close());
    return { session, ...(await session.inspect()) };
  }

  async function start(context, seed = 0, changes = {}) {
    const { session, outline } = await inspected(context, { seed, ...changes });
    const loaded = await load(session, 5000);
    const call = (...calls) =>
      observe(
        session,
        calls.map(([name, ...args]) => ({ name, args })),
        // A millisecond of steps takes several of the clock.
        calls.some(([name]) => name === "hang") ? 50 : 500,
        20_000,
      );
    return { session, outline, loaded, call };
  }

  const observed = async (session, scenario) => (await runOne(session, scenario, 5000)).observations;
  const calling = (...calls) => ({ do: "call", calls: calls.map(([name, ...args]) => ({ name, args })) });
  const PROGRAM = { do: "main", args: ["in.txt"], input: ["Ada"], files: { "in.txt": "é\n" } };

  test("runs a program with its arguments, input and files", async (context) => {
    expect(await observed((await inspected(context)).session, PROGRAM)).toEqual([
      {
        stdout: "Name? Hi Ada\n",
        reads: [{ line: "Ada", at: 6, prompt: "Name? " }],
        written: { "in.txt": null, "out.txt": "é\n" },
        exitCode: 3,
      },
    ]);
  });

  test("stops a program that asks for more input than there is", async (context) => {
    expect(await observed((await inspected(context)).session, { ...PROGRAM, input: [] })).toMatchObject([
      { stdout: "Name? ", problem: { kind: "input", location: { file: entry } } },
    ]);
  });

  test("gives calls their input and files, and then puts the folder back", async (context) => {
    const { session, call } = await start(context);
    const staged = { ...calling(["ask"], ["move", "a", "b"], ["ask"]), input: ["x", "y"], files: { a: "1" } };
    const seen = await observed(session, staged);
    expect(seen.map((it) => it.written ?? it.returned)).toEqual(["x", { a: null, b: "1" }, "y"]);
    expect(await call(["exists", "a"], ["exists", "b"], ["ask"])).toMatchObject([
      { returned: false },
      { returned: false },
      { problem: { kind: "input" } },
    ]);
  });

  test("evaluates statements in one scope, with the file's names", async (context) => {
    const { session, loaded } = await start(context);
    expect([loaded.exports.Line.isClass, loaded.exports.echo.isClass]).toEqual([true, undefined]);
    const make = format === "python" ? "line = Line()" : "const line = new Line()";
    const statements = [make, 'line.join("x")', "fail()", "line.serve()", "kept"];
    const seen = await observed(session, { do: "evaluate", statements, survivesErrors: true });
    expect(seen[0]).toEqual({});
    expect(seen.slice(2)).toMatchObject([
      { problem: { location: { line: 9 } } },
      { returned: "x" },
      { returned: [1] },
    ]);
    expect(await observed(session, { do: "evaluate", statements: ["line", "1"] })).toMatchObject([
      { problem: { kind: "exception" } },
    ]);
  });

  test("goes on after errors when asked to, and tells an accident", async (context) => {
    const { session } = await start(context);
    const seen = await observed(session, {
      ...calling(["fail"], ["slip"], ["echo", 1]),
      survivesErrors: true,
    });
    expect(seen.map((it) => it.problem?.isAccident ?? it.returned)).toEqual([undefined, true, 1]);
  });

  test("counts the steps of a call, if it counts any", async (context) => {
    const { session } = await start(context);
    const [few, many] = await observed(session, {
      ...calling(["count", 1000], ["count", 10_000]),
      counts: true,
    });
    if (/quickjs|wasm/.test(session.isolation)) expect(many.steps / few.steps).toBeCloseTo(10, -0.7);
    else expect(many).toEqual({ returned: 49_995_000 });
  });

  test("repeats a call with its arguments", async (context) => {
    const { session } = await start(context);
    const { samples } = await runOne(session, { ...calling(["grow", [5]]), repeat: 3 }, 5000);
    expect(samples).toMatchObject([{ count: 3, observation: { returned: [5, 0] } }]);
  });

  test("records a program, and the last of some calls or statements", async (context) => {
    const lines = async (session, scenario) => {
      const { steps } = await runOne(session, { ...scenario, record: {} }, 5000);
      return [...new Set(steps.map((it) => it.location.line))];
    };
    const { session } = await start(context, 0, { traced: true });
    expect(await lines(session, { do: "evaluate", statements: ["echo(1)", "share()"] })).toEqual([8]);
    const calls = [...calling(["share"]).calls, { name: "grow", args: [[]], reuse: 0 }];
    expect(await lines(session, { do: "call", calls })).toEqual([7]);
    const program = await lines((await inspected(context, { traced: true })).session, PROGRAM);
    expect(program).toContain(code.split("\n").findIndex((line) => line.includes('"Hi"')) + 1);
  });

  test("reads the header and documentation, and finds the exports", async (context) => {
    const { outline, loaded } = await start(context);
    const documented = outline.definitions.filter((it) => it.documentation === "proper");
    expect([outline.header, documented.map((it) => it.name)]).toEqual([["A header."], ["echo"]]);
    expect(Object.keys(loaded.exports)).toEqual(NAMES.slice(0, -1));
    expect([loaded.exports.data.callable, loaded.exports.echo.callable]).toEqual([false, true]);
  });

  test("keeps the output of each call and each stream apart", async (context) => {
    const { call } = await start(context);
    const [first, second] = await call(["shout", "é"], ["echo", 1]);
    expect(first).toMatchObject({ stdout: "é 1\n", stderr: "aside\n" });
    expect(second).toEqual({ returned: 1 });
  });

  test("notices changed arguments and shared results", async (context) => {
    const { call } = await start(context);
    expect(await call(["grow", [5]], ["echo", [5]], ["share"], ["share"])).toEqual([
      { returned: [5, 0], changed: [[5, 0]] },
      { returned: [5], sameAs: "argument" },
      { returned: [1] },
      { returned: [1], sameAs: 2 },
    ]);
  });

  test("hands an earlier result back when asked to", async (context) => {
    const { session } = await start(context);
    const calls = [
      { name: "share", args: [] },
      { name: "grow", args: [[1]], reuse: 0 },
      { name: "share", args: [] },
    ];
    expect((await observe(session, calls, 500, 20_000))[2].returned).toEqual([1, 0]);
  });

  test("ends a batch at an error, which has the student's line, and can go on", async (context) => {
    const { call } = await start(context);
    const problem = {
      kind: "exception",
      detail: "TypeError: no",
      types: expect.arrayContaining(["TypeError"]),
      location: { file: entry, line: 9 },
    };
    expect(await call(["echo", 1], ["fail"], ["echo", 2])).toMatchObject([{ returned: 1 }, { problem }]);
    expect(await call(["echo", 3])).toEqual([{ returned: 3 }]);
  });

  test("stops a hang, and keeps what came before it", async (context) => {
    const { call } = await start(context);
    expect(await call(["echo", 1], ["hang"])).toMatchObject([
      { returned: 1 },
      { problem: { kind: "timeout" } },
    ]);
  });

  test("reads data", async (context) => {
    const { session } = await start(context);
    expect((await runOne(session, { do: "read", name: "data" }, 500)).observations[0].returned).toMatchObject(
      {
        is: "keyed",
        entries: [["a", ["b"]]],
      },
    );
  });

  test("counts samples, and its chance follows the seed", async (context) => {
    const sample = async (seed) =>
      (
        await runOne(
          (
            await start(context, seed)
          ).session,
          { do: "call", calls: [{ name: "flip", args: [] }], repeat: 5000 },
          500,
          20_000,
        )
      ).samples;
    const first = await sample(1);
    expect(first.map((it) => it.observation.returned).sort()).toEqual(["heads", "tails"]);
    expect(first[0].count + first[1].count).toBe(5000);
    expect(await sample(1)).toEqual(first);
    expect(await sample(2)).not.toEqual(first);
  });

  test("any plain value comes back as it went in", async (context) => {
    const { call } = await start(context);
    const text = fc.string({
      unit: fc.integer({ min: 0, max: 0xffff }).map(String.fromCharCode),
      maxLength: 30,
    });
    const fraction = fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((it) => it + 0);
    const leaf = fc.oneof(text, fraction, fc.maxSafeInteger(), fc.boolean(), fc.constant(null));
    const value = fc.oneof(leaf, fc.array(leaf), fc.array(fc.oneof(leaf, fc.array(leaf))));
    const property = fc.asyncProperty(value, async (sent) => {
      const [seen] = await call(["echo", sent]);
      expect([seen.returned, seen.changed]).toEqual([sent, undefined]);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("every other value comes back as what it is", async (context) => {
    const { call } = await start(context);
    const seen = await call(...Object.keys(exotic).map((expression) => ["run", expression]));
    expect(seen.map((it) => it.returned)).toEqual(Object.values(exotic));
  });
});
