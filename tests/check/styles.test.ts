// Small departures from a reference that must not change its verdict. Whole solutions are in fixtures/.
import { describe, expect, test } from "vitest";
import { check, edited, failureKinds, folderWith, reference } from "../support/cli.ts";
import { need, pythons } from "../support/needs.ts";
import { gradeFiles, inUpdate, PY, TS, verdictOf } from "../support/submissions.ts";

describe("lab02 in TypeScript still scores 10", () => {
  test.for(
    Object.entries({
      "recent built-ins": `Object.groupBy([1].toSorted(), String); [1].values().map(String).toArray();
        new Set([1]).union(new Set()); Promise.withResolvers(); structuredClone([1]); (1000).toLocaleString();`,
      "every kind of main guard": `import fs from "node:fs"; import url from "node:url";
        const main = process.argv[1];
        if (require.main === module || !module.parent || import.meta.main || main.endsWith("nim.ts")
          || fs.realpathSync.native(main) === url.fileURLToPath(import.meta.url)
          || fs.statSync(main).ino === fs.statSync(new URL(import.meta.url)).ino
          || url.pathToFileURL(main).href === import.meta.resolve("./nim.ts")) throw new Error("ran as main");`,
      "a game that starts, but that nothing waits for": `import { createInterface } from "node:readline/promises";
        createInterface({ input: process.stdin }).question("Row? ").then(() => process.exit(1));`,
      "exports given twice": "exports.update = update; Object.assign(module.exports, { isOver });",
      "unused modules": `import "dotenv/config"; import { Writable } from "node:stream"; import net from "net";
        class Sink extends Writable {} console.log(typeof net);`,
      "names that Node has too": "const process = 1, exports = 2; function require() {} class Error {}",
      "additions to prototypes": "Object.prototype.reuse = 0; Array.prototype.toJSON = () => 1;",
      "a self-test with a mock": `import { mock } from "node:test"; import assert from "node:assert";
        const log = mock.method(console, "log", () => {}); drawGameState([1]); mock.restoreAll();
        assert.equal(log.mock.calls[1].arguments[0], "1 #");`,
      "deep recursion": "const depth = (n) => (n ? depth(n - 1) + 1 : 0); depth(9000);",
      "timers left running": "setInterval(() => console.log('tick'), 10);",
    }),
  )("with %s", async ([, code]) => {
    expect(verdictOf(await gradeFiles({ "nim.ts": `${TS}\n${code}` }))).toBe(10);
  });
});

describe("lab02 in Python still scores 10", () => {
  test.for(
    Object.entries({
      "streams of its own, to print in UTF-8": `import io, sys
sys.stdout = io.TextIOWrapper(sys.stdout.buffer.raw, encoding="utf-8")
sys.stderr = io.TextIOWrapper(sys.stderr.buffer.raw, encoding="utf-8")`,
      "a look at its surroundings": `import getpass, os, pathlib, platform, shutil
os.system("clear")
print(pathlib.Path.home(), getpass.getuser(), platform.system(), shutil.get_terminal_size())`,
      "a log file, a thread and an event loop": `import asyncio, logging, threading
logging.basicConfig(filename="nim.log"); logging.warning("loaded")
threading.Thread(target=print).start()
asyncio.run(asyncio.sleep(0))`,
      "its own arguments": "import argparse; argparse.ArgumentParser().parse_args()",
      "an editor's stray import, which only Windows has": "from asyncio.windows_events import NULL",
      "a caught end of input": "try: input()\nexcept EOFError: pass",
      "an unused package that is not installed":
        "import json.no_such_part, no_such_package\nfrom no_such_package.x import y",
    }),
  )("with %s", async ([, code]) => {
    expect(verdictOf(await gradeFiles({ "nim.py": `${PY}\n${code}\n` }))).toBe(10);
  });

  test("with the f-strings of 3.12, on every Python", async (context) => {
    need(context, "python");
    const code = edited(PY, 'print(number, "#" * tokens)', 'print(f"{number} {"#" * tokens}")');
    for (const python of pythons())
      expect(verdictOf(await check(folderWith({ "nim.py": code }), ["--python", python]))).toBe(10);
  });
});

describe("activity8 scores 10 with chance from", () => {
  test.for([
    ["a hash", 'require("node:crypto").createHash("sha256").update(String(count++)).digest()[0] / 256'],
    ["the clock", "(Date.now() % 2) / 2"],
    ["Web Crypto", "crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32"],
    ["/dev/urandom", "fs.readSync(device, byte) * byte[0] / 256"],
  ])("%s", async ([, chance]) => {
    const setup = `import fs from "node:fs";
      let count = 0; const device = fs.openSync("/dev/urandom"), byte = new Uint8Array(1);\n`;
    const code = setup + edited(reference("activity8/nim.ts"), "Math.random()", `(${chance})`);
    expect(verdictOf(await gradeFiles({ "nim.ts": code }))).toBe(10);
  });
});

describe("activity8 scores 10 with", () => {
  test.for<[string, Record<string, string>]>([
    [
      "a TypeScript helper that simulates",
      {
        "nim.ts": 'export * from "./game";',
        "game.ts": `${reference("activity8/nim.ts")}\nfor (;;) generateGamePath();`,
      },
    ],
    [
      "a Python helper that simulates",
      {
        "nim.py": "from game import *",
        "game.py": `${reference("activity8/nim.py")}\nwhile True: generateGamePath()`,
      },
    ],
    [
      "an export that loading never reaches",
      {
        "nim.ts": `${reference("activity8/nim.ts").replaceAll("export ", "")}\nthrow new Error("no res folder");
          module.exports = Object.freeze({ G: Object.fromEntries(G), generateGamePath });`,
      },
    ],
    [
      "a graph whose nodes and edges are getters",
      {
        "game.ts": reference("activity8/nim.ts"),
        "nim.ts": `import * as game from "./game";
          export const { generateGamePath } = game;
          export const G = new (class {
            get nodes() { return [...game.G.keys()]; }
            get edges() { return this.nodes.flatMap((from) => game.G.get(from).map((to) => [from, to])); }
          })();`,
      },
    ],
  ])("%s", async ([, files]) => {
    expect(verdictOf(await gradeFiles(files, { limits: { loadMs: 200 } }))).toBe(10);
  });
});

describe("what the grader lacks is never a zero", () => {
  test.for([
    ['new (require("node:stream").Writable)();', "nim.ts:21 uses node:stream"],
    ['require("node:crypto").createHmac("sha1", "key");', "crypto.createHmac"],
    ["new Intl.Segmenter();", "Intl.Segmenter"],
    ["new EventTarget();", "EventTarget"],
  ])("%s", async ([code, named]) => {
    const report = await gradeFiles({ "nim.ts": inUpdate(code) });
    expect([report.score, report.error?.message]).toEqual([null, expect.stringContaining(named)]);
  });

  test("but a misspelt member of a module is the student's mistake", async () => {
    const report = await gradeFiles({ "nim.ts": inUpdate('require("node:crypto").randomint(2);') });
    expect(failureKinds(report)).toEqual({ "update.values": "exception" });
  });

  test("nor is an unclosed f-string taken for newer Python", async () => {
    const report = await gradeFiles({ "nim.py": `${PY}\nprint(f"{1")\nprint("}")\n` });
    expect(failureKinds(report)).toEqual({ load: "syntax-error" });
  });

  test.for([
    "type Board = list[int]",
    "match 1:\n    case 1:\n        pass",
    "def helper(x: int | None): pass",
    "from typing import Self",
    String.raw`x = f"{"\n".join([])}{"\t"}{f"{f"{1}"}"}"`,
  ])("what is too new for the named Python is run by the embedded one: %s", async (code, context) => {
    need(context, "python");
    for (const python of pythons()) {
      const report = await check(folderWith({ "nim.py": `${PY}\n${code}\n` }), ["--python", python]);
      expect(verdictOf(report), python).toBe(10);
    }
  });
});

describe("documentation belongs to the function that is exported", () => {
  const bare = edited(TS, "/** Tells whether every row is empty. */\n", "");
  const barePython = edited(PY, '    """Tell whether every row is empty."""\n', "");

  test.for([
    ["nim.ts", `${bare}\nclass Board {\n/** Documented. */\nisOver() {}\n}`],
    ["nim.py", `${barePython}\nclass Board:\n  def is_over(self):\n    "Documented."`],
    ["nim.py", `${PY}\ndef is_over(state):\n  return not any(state)`],
  ])("a namesake in %s does not lend its own", async ([name, code]) => {
    expect(failureKinds(await gradeFiles({ [name]: code }))).toEqual({
      "documentation.isOver": "missing-documentation",
    });
  });

  test.for<[string, number]>([
    ["// Ada Acorn\n// Build Starting Board\n", 10],
    ["/** Ada Acorn. Builds the board. */\n", 0],
  ])("a file that opens with %j and then its first function scores %i", async ([opening, score]) => {
    const code = opening + TS.slice(TS.indexOf("export function")) + TS.match(/^const .*/gm).join("\n");
    expect((await gradeFiles({ "nim.ts": code })).score).toBe(score);
  });

  test("an exported method needs none on the helper that it is named after", async () => {
    const code = `${edited(bare, "export function isOver", "function isOver")}
      export default {\n/** Documented. */\nisOver(state) { return isOver(state); } };`;
    expect(verdictOf(await gradeFiles({ "nim.ts": code }))).toBe(10);
  });
});
