import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { jobOf, sessionOf } from "../../../tests/support/javascript.ts";
import { load, observe } from "../../../tests/support/scenarios.ts";
import { gradeFiles, inUpdate } from "../../../tests/support/submissions.ts";
import { openFiles } from "../node/disk.ts";
import { quickJSSessions } from "./serve.ts";

async function called(body, limitMs) {
  const session = await sessionOf(`export function f(rows: number[]) {\n${body}\n}`);
  await load(session);
  const [seen] = await observe(session, [{ name: "f", args: [[1, 2]] }], limitMs);
  return { ...seen, spentMs: session.spentMs };
}

test.for([
  ["let i = 0; while (i < rows.length) if (rows[i] === 9) return true;", ["i", "rows"]],
  [
    "const queue = [...rows]; while (queue.length > 0) { const copy = queue.map((it) => ({ it })); copy.pop(); }",
    ["queue"],
  ],
  ["while (rows.length > 0) rows[0] = 0;", ["rows"]],
  [
    "let n = 10, low = 0; again: do { for (let i = 0; i < 9; i++) String(i); continue again; } while (low < n);",
    ["low", "n"],
  ],
  ["let i = 0; while (i < 5) i = (i + 1) % 3;", []],
  ["for (var i = 0; i < 9; i++) for (i = 0; i < 3; i++);", ["i"]],
  ["rows.forEach(() => { for (;;) try { null.x; } catch {} });", []],
])("%s is proved endless long before its limit", async ([body, unchanged]) => {
  const { problem, spentMs } = await called(body, 1000);
  expect(problem).toEqual({
    kind: "timeout",
    detail: "call",
    repeats: { unchanged },
    location: { file: "lab.ts", line: 2 },
  });
  expect(spentMs).toBeLessThan(100);
});

test.for([
  "const count = { n: 0 }; while (true) if (++count.n > 4e6) return 1;",
  "let n = 0; const isDone = () => ++n > 3e6; while (!isDone()); return 1;",
  "const end = Date.now() + 8e5; while (Date.now() < end); return 1;",
  "function* ones() { while (true) yield 1; } const it = ones(); new Uint8Array(1e6).forEach(() => it.next()); return 1;",
  "new Uint8Array(2e5).forEach(() => { for (let i = 0; i < 20; i++); }); return 1;",
])("%s only seems to stand still, and ends", async (body) => {
  const { returned, spentMs } = await called(body, 1000);
  expect([returned, spentMs > 41]).toEqual([1, true]);
});

test("the student is told which variable never changes, and where", async () => {
  const report = await gradeFiles({ "nim.ts": inUpdate("let i = 0; while (i < 3) {}") });
  const { failure } = report.checks.find((it) => it.status === "failed");
  expect([report.score, failure.message, failure.frame]).toEqual([
    0,
    "The call is stuck in a loop that never ends: its condition stays true, because i never changes.",
    expect.stringContaining("while (i < 3)"),
  ]);
});

test("a call that is begun again on the optimised engine gives the same result and the same count", async () => {
  const code = `let calls = 0; console.log(Math.random());
    export function f(n) { const all = []; for (let i = 0; i < n; i++) all.push(Math.random()); return [++calls, all.at(-1)]; }`;
  async function run(home) {
    let begun = 0;
    const wasm = WebAssembly.compile(readFileSync("dist/quickjs.wasm"));
    const read = (name) => readFileSync(`dist/${name}`, "utf8");
    const open = quickJSSessions(
      { wasm, read, openFiles, hasSmallStack: false, ...home },
      { beginCall: () => begun++ },
    );
    const session = await open(jobOf(code, { memoryMiB: 64 }));
    const budget = { limitMs: 1000, totalMs: 1000 };
    const calls = [1, 1e6].map((n) => ({ name: "f", args: [n] }));
    const results = [session.run({ do: "import" }, budget), session.run({ do: "call", calls }, budget)];
    return { results, spentMs: session.spentMs, begun };
  }
  let time = 0;
  const plain = await run({});
  expect(plain.results[1].observations[1].returned[0]).toBe(2);
  expect(await run({ processorMs: () => (time += 100) })).toEqual({ ...plain, begun: 2 * plain.begun });
});
