import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/cli.ts";
import { loadAndCall, sessionOf } from "../../../tests/support/javascript.ts";
import { load } from "../../../tests/support/scenarios.ts";
import { TS } from "../../../tests/support/submissions.ts";
import { grade } from "../../index.ts";
import { withoutMachine } from "./engine/instance.ts";

const loop = (turns) => `let s = 0; for (let i = 0; i < ${turns}; i++) s = (s + i) % 1000003;`;

test("a ladder of ever slower files gives the same reports in any order, alone or all at once", async () => {
  const rungs = Array.from({ length: 5 }, (_, rung) =>
    folderWith({ "nim.ts": TS + loop(3 ** rung * 400_000) }),
  );
  const report = async (folder) => JSON.stringify(await grade(folder, { limits: { loadMs: 100 } }));
  const inTurn = [];
  for (const folder of rungs) inTurn.push(await report(folder));
  expect(inTurn.map((it) => JSON.parse(it).score).join()).toMatch(/^(10,)+(0,)*0$/);
  expect((await Promise.all(rungs.toReversed().map(report))).reverse()).toEqual(inTurn);
});

test("the same work counts the same after any other submission", async () => {
  async function spent(code) {
    const session = await sessionOf(code);
    await load(session, 100);
    await session.close();
    return session.spentMs;
  }
  const work = `${loop(1000)} console.log([Math.random(), new Date()]);`;
  const first = await spent(work);
  expect(first).toBeGreaterThan(0);
  for (const other of [
    "for (;;);",
    "Array.prototype.join = 0;",
    "new Uint8Array(2e7);",
    "(function f() { f(); })();",
  ]) {
    await spent(other);
    expect(await spent(work), other).toBe(first);
  }
});

test("an engine whose imports are not the known ones is refused", () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  expect(() => withoutMachine({ a: () => Date.now() }, memory)).toThrow("QuickJS's imports have changed");
});

test("nothing passes from one submission to the next", async () => {
  const code = 'export const f = () => [typeof kept, "kept" in [], require("fs").existsSync("kept")];';
  const spoiler = await sessionOf(
    'globalThis.kept = Array.prototype.kept = 1; require("fs").writeFileSync("kept", "");',
  );
  expect((await load(spoiler, 100)).problem).toBeUndefined();
  await spoiler.close();
  expect((await loadAndCall(code)).returned).toEqual(["undefined", false, false]);
});

test.for([
  ["a slow built-in", 'for (const a = "a".repeat(1e6); ; ) a.indexOf("b");', "timeout"],
  ["work that the host does", "for (;;) (1).toLocaleString();", "timeout"],
  ["many small objects", "for (let list = null; ; ) list = [list, {}];", "memory"],
  [
    "a caught lack of memory",
    "for (const all = []; ; ) try { all.push(new Uint8Array(1e6)); } catch {}",
    "memory",
  ],
])("%s is stopped, with its cause", async ([, code, kind]) => {
  const session = await sessionOf(code, { memoryMiB: 8 });
  expect((await load(session, kind === "memory" ? 1000 : 20)).problem.kind).toBe(kind);
});
