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
`;

const NAMES = ["data", "echo", "shout", "grow", "share", "fail", "hang", "flip", "run", "absent"];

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
  async function start(context, seed = 0) {
    const source = { kind: "memory", files: new Map([[entry, Buffer.from(code)]]) };
    const wanted = Object.fromEntries(NAMES.map((name) => [name, [name]]));
    const job = { source, entry, format, moduleName: "module", wanted, seed, memoryMiB: 64, outputKiB: 64 };
    const session = await open(job, context);
    onTestFinished(() => session.close());
    const { outline } = await session.inspect();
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
