import { describe, expect, test } from "vitest";
import { sessionOf } from "../../../tests/support/javascript.ts";
import { load, observe, record } from "../../../tests/support/scenarios.ts";
import { MAX_STEPS } from "../../model/trace.ts";

/** Each step in a few words: its line, indented by its depth, and what it did. */
function told({ steps }) {
  return steps.map(({ location, depth, entered, test, set = [], ...rest }) =>
    [
      " ".repeat(depth) + location.line,
      ...(entered ? ["entered"] : []),
      ...(test ? [`${test.of}:${test.outcome}`] : []),
      ...[...set, ...Object.entries(rest)].map(([name, value]) => `${name}=${JSON.stringify(value)}`),
    ].join(" "),
  );
}

async function traceCall(code, ...args) {
  const session = await sessionOf(code, { traced: true });
  expect((await load(session, 1000)).problem).toBeUndefined();
  return record(session, { do: "call", calls: [{ name: "f", args }] });
}

test("branches, loops and results", async () => {
  const code = `export function f(rows: number[]) {
    let total = 0;
    for (const row of rows)
      if (row === 0) continue;
      else total += row;
    for (let i = 0; i < 1; i++) {}
    return total;
  }`;
  expect(told(await traceCall(code, [0, 2]))).toEqual([
    ...[" 1 entered rows=[0,2]", " 2 total=0"],
    ...[" 3 loop:true row=0", " 4 if:true", " 4", " 3 loop:true row=2", " 4 if:false", " 5 total=2"],
    ...[" 3 loop:false", " 6 loop:true i=0", " 6 loop:false i=1", " 7 returned=2"],
  ]);
});

test("the innermost step has the output and the change", async () => {
  const code = `function helper(items) {
    items.pop();
    console.log("in");
  }
  export const f = (rows) => console.log("out", helper(rows));`;
  const recording = await traceCall(code, [1]);
  expect(told(recording)).toEqual([
    ...[" 5 entered rows=[1]", "  1 entered items=[1]", "  2 items=[] changedArgument=true"],
    ...['  3 printed="in\\n"', ' 5 rows=[] printed="out undefined\\n" returned={"is":"undefined"}'],
  ]);
  expect(recording.observation).toMatchObject({ stdout: "in\nout undefined\n", changed: [[]] });
});

test("a statement that throws is the last step", async () => {
  const recording = await traceCall("export function f() {\n  const a = null;\n  return a.b;\n}");
  expect(told(recording)).toEqual([" 1 entered", " 2 a=null", " 3"]);
  expect(recording.observation.problem).toMatchObject({ kind: "exception", location: { line: 3 } });
});

test("a loop that catches everything is cut", async () => {
  const { steps, isCut, observation } = await traceCall(
    "export function f() { for (;;) try { f.x; } catch {} }",
  );
  expect([steps.length, isCut, observation]).toEqual([MAX_STEPS, true, undefined]);
});

test("a step that takes long ends the recording", async () => {
  const session = await sessionOf('export const f = () => /^(a+)+$/.test("a".repeat(99) + "b");', {
    traced: true,
  });
  await load(session, 1000);
  const { steps, isCut } = await record(session, { do: "call", calls: [{ name: "f", args: [] }] });
  expect([steps.length, isCut, session.spentMs < 30]).toEqual([2, true, true]);
});

test("a watched export is followed through helpers, and a simulation after it is cut", async () => {
  const code = `let G = [];
    const add = (graph) => { graph[0] = "a"; };
    add(G);
    add(G);
    G = [];
    for (;;);
    module.exports = { G };`;
  const { steps, isCut } = await record(await sessionOf(code, { traced: true }), { do: "import" }, "G");
  const changes = steps.filter((it) => "watched" in it).map((it) => [it.location.line, it.watched]);
  expect([changes, isCut]).toEqual([
    [
      [1, []],
      [2, ["a"]],
      [5, []],
    ],
    true,
  ]);
});

describe("being traced changes nothing", () => {
  test.for([
    "outer: for (const a of [1, 2]) for (const b in [1, 2]) { if (a === 1) continue outer; r += a + b; break outer; }",
    "let i = 0; do r += i++; while (i < 2)\nwhile (i--) r += i",
    "switch (2) { case 1: r += 1; case 2: { r += 2 } default: r += 3; }",
    "function* g() { yield* [1, 2]; return } for (var x of g()) r += x",
    "class A { #x = 1; constructor(public y = 2) {} get x() { return this.#x } } class B extends A { z = 3; constructor(public w = 4) { super() } } const b = new B; r = [b.x, b.y, b.z, b.w].join()",
    "const o = (a, { b = 2, ...c } = {}, ...d) => ({ a, b }), p = (a) => (b) => (a, b); r = JSON.stringify([o(1), p(1)(2)])",
    "function g(a) { var a; function a() {} return typeof a } r = g(1) + h(); function h() { 'use strict'; return`x` }",
    "try { if (r) ; else throw 1 } catch (e) { r += e } finally { r += 2 }",
    "enum E { A = 1 } type T = 1; declare const d: T; const n = <number>E.A!; (r as any) += n satisfies number",
    "namespace N { export const a = 1; export function g() { return a } } r += N.g()",
    "let [a, b] = [1, 2];[a, b] = [b, a]\nr += a; (async () => { for await (const x of []) r += x })()",
  ])("%s", async (body) => {
    const [before, inside] = body.startsWith("namespace") ? body.split(/(?=r \+=)/) : ["", body];
    const code = `${before}\nexport function f() { let r = "";\n${inside}\nreturn r; }`;
    const plain = await sessionOf(code);
    await load(plain);
    const [seen] = await observe(plain, [{ name: "f", args: [] }]);
    expect(seen.returned).toMatch(/./);
    expect((await traceCall(code)).observation).toEqual(seen);
  });
});
