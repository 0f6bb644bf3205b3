// What the embedded Python promises beyond the contract that all runtimes share.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { load, observe } from "../../../../tests/support/scenarios.ts";
import { DEFAULT_LIMITS, resolveSettings } from "../../../model/settings.ts";
import { packagePath } from "../../node/installation.ts";
import { images } from "../node/images.ts";
import { openPython } from "../node/index.ts";
import { compiledEngine, pathOf, plainRecipe } from "../node/making.ts";
import { makeSnapshot } from "./boot.ts";
import { device, libraryOf } from "./disk.ts";
import { Halt, importsFor } from "./imports.ts";
import { Machine } from "./machine.ts";

/** Runs the body of a function in a session of its own. */
async function run(body, limitMs = 1000) {
  const files = new Map([["work.py", Buffer.from(`def work():\n${body.replace(/^/gm, "  ")}`)]]);
  const job = { ...DEFAULT_LIMITS, source: { kind: "memory", files }, entry: "work.py", format: "python" };
  const wanted = { work: ["work"] };
  const session = await openPython({ ...job, moduleName: "work", wanted, seed: 0 }, resolveSettings({}));
  try {
    const { problem } = await session.inspect();
    if (problem !== undefined) return { problem };
    await load(session, 1000);
    return (await observe(session, [{ name: "work", args: [] }], limitMs, limitMs))[0];
  } finally {
    await session.close();
  }
}

test("the imports that lead to JavaScript, to libraries and to the network all halt the engine", async () => {
  const { env } = importsFor(await compiledEngine(), () => expect.unreachable());
  const ways =
    /^Js|js2python|python2js|asm_const|raw_call|ffi_|dl(open|sym)|_(connect|bind|listen|sendto|sendmsg)$/;
  const names = Object.keys(env).filter((name) => ways.test(name) && typeof env[name] === "function");
  expect(names.length).toBeGreaterThan(50);
  for (const name of names) expect(env[name], name).toThrow(new Halt({ refused: name }));
});

test("nothing that one submission does can be seen by the next", async () => {
  const look = `import builtins, os, random, sys, time
found = [getattr(it, "left", 0) for it in (builtins, os)] + [os.listdir(it) for it in ("/tmp", "/submission")]
return [found, os.getcwd(), os.open("/dev/null", 0), len(sys.modules), id([]), random.random(), time.time_ns()]`;
  const before = await run(look);
  const spoil = `import builtins, csv, os
builtins.left = os.left = 1
for path in ("/tmp/left", "/submission/left"): os.write(os.open(path, os.O_CREAT | os.O_WRONLY), b"x")
os.chdir("/tmp")
os.open(os.path.dirname(csv.__file__) + "/left.py", os.O_CREAT | os.O_WRONLY)`;
  expect((await run(spoil)).problem.detail).toContain("Read-only file system");
  expect(before.returned).toHaveLength(7);
  expect(await run(look)).toEqual(before);
});

test("the count of steps owes nothing to the random key of a request", async () => {
  const times = new Set();
  for (let turn = 0; turn < 100; turn++)
    times.add(JSON.stringify(await run("import time\nreturn time.time_ns()")));
  expect([...times]).toEqual([expect.stringContaining("digits")]);
});

test("a new start overwrites every byte of memory", async () => {
  const { snapshot } = await images.plain();
  const machine = await Machine.create(await compiledEngine());
  const silent = device(() => 0);
  const start = {
    snapshot,
    library: libraryOf([]),
    terminal: [silent, silent],
    memoryBytes: 0,
    diskBytes: 1e6,
  };
  const clean = Buffer.from(machine.start(start).memory.bytes);
  machine.start(start).memory.bytes.fill(0xff);
  expect(machine.suits(snapshot)).toBe(true);
  expect(clean.equals(machine.start(start).memory.bytes)).toBe(true);
});

test("a snapshot that the build had to leave out is made again to the byte", async () => {
  // Such a build leaves the engine whole.
  const kept = packagePath("dist/tools/python/engine.wasm");
  const module = new WebAssembly.Module(readFileSync(join(kept, readdirSync(kept)[0])));
  const made = await makeSnapshot({ ...plainRecipe(readFileSync(pathOf("library"))), module });
  expect(readFileSync(pathOf("snapshot")).equals(made)).toBe(true);
});

test.for([
  [
    "a loop that catches everything",
    "while True:\n  try:\n    for _ in iter(int, 1): pass\n  except BaseException: pass",
  ],
  ["a lock that never opens", "import queue\nqueue.Queue().get()"],
  ["a long sleep", "import time\ntime.sleep(1000)"],
  [
    "code that turns the ticks off",
    "import signal, time\nsignal.signal(14, signal.SIG_IGN)\ntime.sleep(1000)",
  ],
])("%s runs out of time", async ([, body]) => {
  expect((await run(body, 25)).problem.kind).toBe("timeout");
});

test.for([
  ["data", "kept = []\nfor _ in range(10**9): kept.append([0] * 10**5)", "memory"],
  ["small pieces of data", "kept = []\nfor _ in range(10**9): kept.append('x' * 999 + str(_))", "memory"],
  ["one large value", "return [0] * 10**10", "memory"],
  [
    "the stack",
    "import sys\nsys.setrecursionlimit(10**6)\nf = lambda: [*map(lambda _: f(), [0])]\nf()",
    "stack-overflow",
  ],
])("there is a cap on %s", async ([, body, kind]) => {
  expect((await run(body)).problem.kind).toBe(kind);
});

test("there is a cap on the memory for parsing", async () => {
  expect((await run("a\n".repeat(250_000))).problem.detail).toContain("too long");
});

test("there is a cap on files", async () => {
  const { problem } = await run('for name in range(200): open(f"/tmp/{name}", "wb").write(bytes(10**6))');
  expect(problem.detail).toContain("No space left");
});

test.for([
  ["threads", "import threading\nthreading.Thread(target=print).start()"],
  ["a size over 2**31", "import random\nrandom.sample(range(10**12), 2)"],
  ["signal.alarm", "import signal\nsignal.alarm(1)"],
  ["pipes", "import os\nos.pipe()"],
])("%s is named as a lack, and not as the student's fault", async ([detail, body]) => {
  expect((await run(body)).problem).toMatchObject({ kind: "unsupported", detail });
});

test("files, dates and asyncio work as they do on any machine", async () => {
  const { returned } = await run(`import asyncio, datetime, os, pathlib, shutil, time
os.makedirs("a/b")
pathlib.Path("a/b/c").write_text("one")
with open("a/b/c", "a") as file: file.write(" two")
os.rename("a/b", "a/d")
shutil.copy("a/d/c", "a/e")
seen = [sorted(map(str, pathlib.Path("a").rglob("*"))), open("a/e").read()]
shutil.rmtree("a")
day = datetime.datetime(2024, 2, 29, 13)
seen += [os.path.exists("a"), time.strftime("%a %j %H", time.localtime(day.timestamp()))]
return [*seen, asyncio.run(asyncio.sleep(0.01, "woken"))]`);
  expect(returned).toEqual([["a/d", "a/d/c", "a/e"], "one two", false, "Thu 060 13", "woken"]);
});
