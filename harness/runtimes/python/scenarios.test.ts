// The many ways in which Python code reads, writes and ends, in both runtimes.
import { describe, expect, test } from "vitest";
import { pythonRuntimes } from "../../../tests/support/python.ts";

const main = (more = {}) => ({ do: "main", args: [], ...more });
const call = (name, more = {}) => ({ do: "call", calls: [{ name, args: [] }], ...more });
const IMPORT = { do: "import" };

describe.for(pythonRuntimes)("$name", ({ run, observe }) => {
  test("a program has its arguments, its dialogue and its status", async (context) => {
    const code = `import atexit, sys
if __name__ == "__main__":
    atexit.register(print, "bye")
    print(sys.argv, "😀")
    print(input("Name? ") + input())
    sys.exit("no")`;
    const start = "['lab.py', '-n'] 😀\nName? ";
    expect(await observe(context, code, main({ args: ["-n"], input: ["é", "b", "unread"] }))).toEqual([
      {
        stdout: `${start}éb\nbye\n`,
        stderr: "no\n",
        exitCode: 1,
        reads: [
          { line: "é", at: start.length, prompt: "Name? " },
          { line: "b", at: start.length, prompt: "" },
        ],
      },
    ]);
  });

  test.for([
    ["pass", 0],
    ["exit()", 0],
    ["raise SystemExit(3)", 3],
    ["import os; os._exit(4)", 4],
    ["import argparse; argparse.ArgumentParser().error('x')", 2],
  ])("%s ends with %i", async ([code, exitCode], context) => {
    expect(await observe(context, `print(1)\n${code}`, main())).toMatchObject([{ stdout: "1\n", exitCode }]);
  });

  test("every way of reading gets the lines", async (context) => {
    const ways = [
      "[input(), input()]",
      "sys.stdin.read().split()",
      "[line.strip() for line in sys.stdin]",
      "[sys.stdin.readline().strip(), input()]",
      "sys.stdin.buffer.read().decode().split()",
      "[line.strip() for line in fileinput.input()]",
      "open(0).read().split()",
      "open('/dev/stdin').read().split()",
      "os.read(0, os.fstat(0).st_size).decode().split()",
      "[getpass.getpass(), input()]",
    ];
    const scenarios = ways.map((way) => ({ do: "evaluate", statements: [way], input: ["a", "b"] }));
    const seen = await observe(context, "import fileinput, getpass, os, sys", IMPORT, ...scenarios);
    expect(seen.map(({ returned, reads }) => [returned, reads.map(({ line }) => line)].join())).toEqual(
      ways.map(() => "a,b,a,b"),
    );
  });

  test.for([
    ["is not caught", "input('a')\ninput('b')", "input", 2],
    ["is caught without end", "while True:\n  try: input('ab'[1])\n  except: pass", "input", 2],
    ["is caught", "try:\n  while True: input()\nexcept EOFError: pass", undefined, undefined],
    ["comes before another error", "import sys\nsys.stdin.read()\n1 / 0", "exception", 3],
  ])("the end of the input that %s", async ([, code, kind, line], context) => {
    const [{ problem, stdout = "" }] = await observe(context, code, main({ input: ["x"] }));
    expect([problem?.kind, problem?.location.line]).toEqual([kind, line]);
    expect(stdout).toHaveLength(kind === "input" ? 2 : 0);
  });

  test("a program finds the rest of Python as usual", async (context) => {
    const code = `import __main__, dataclasses, io, pathlib, pickle, sys, tempfile, time, unittest
sys.stdin.reconfigure(encoding="utf-8")
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
@dataclasses.dataclass
class Point: x: int
class Test(unittest.TestCase):
    ask = input
    def test(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "point")
            path.write_bytes(pickle.dumps(__main__.Point(self.ask("x? "))))
            time.sleep(2)
            print(pickle.loads(path.read_bytes()), input)
unittest.main()`;
    expect(await observe(context, code, main({ input: ["1"] }))).toMatchObject([
      {
        stdout: "x? Point(x='1') <built-in function input>\n",
        exitCode: 0,
        reads: [{ at: 3, prompt: "x? " }],
      },
    ]);
  });

  test("an import may be given input", async (context) => {
    const code = "n = input()\ndef f(): return n";
    expect(await observe(context, code, { ...IMPORT, input: ["7"] }, call("f"))).toEqual([{ returned: "7" }]);
  });

  test("files lie there for one scenario, and what is written is seen", async (context) => {
    const code = `import os, pathlib
def f():
    global left_open
    left_open = open("out/new.txt", "w")
    left_open.write(open("in.txt").read() + open("own.txt").read())
    pathlib.Path("same.txt").write_text("same")
    pathlib.Path("stale.txt").write_text("stale")
    os.remove("own.txt")
    os.chdir("out")
def g(): return {name: open(name).read() for name in sorted(os.listdir()) if name != "lab.py"}`;
    const files = { "lab.py": code, "own.txt": "own", "in.txt": "mine", "stale.txt": "stale" };
    const laid = { files: { "in.txt": "given ", "same.txt": "same" } };
    const [before, during, after] = await observe(
      context,
      files,
      IMPORT,
      call("g"),
      call("f", laid),
      call("g"),
    );
    expect(during.written).toEqual({ "out/new.txt": "given own", "own.txt": null, "stale.txt": "stale" });
    expect(before.returned.entries).toHaveLength(3);
    expect(after).toEqual(before);
  });

  test("a data file is read however its name reaches the code, and no path of the sandbox shows", async (context) => {
    const files = {
      "lab.py": "import os\ndef f(name): print(os.getcwd(), __file__); return len(open(name, 'rb').read())",
      "data/Two.txt": "ab",
      "large.bin": new Uint8Array(2e6),
      "huge.bin": new Uint8Array(17e6),
    };
    const calls = ["data/Two.txt", "data\\two.txt", "large.bin", "huge.bin"].map((it) => ({
      name: "f",
      args: [it],
    }));
    const seen = await observe(context, files, IMPORT, { do: "call", calls });
    expect(seen.map(({ returned, problem }) => returned ?? problem.kind)).toEqual([2, 2, 2e6, "unsupported"]);
    expect(seen[0].stdout).toBe(". lab.py\n");
  });

  test("statements share a scope, and go on after an error", async (context) => {
    const code = "class Line:\n  def serve(self):\n    print('next')\n    return [][0]\nf = Line";
    const statements = ["line = Line()", "line.serve()", "f = 1", "f + 1", "None"];
    const scenario = { do: "evaluate", statements, survivesErrors: true };
    const [{ loaded }, first, second] = await run(context, code, IMPORT, scenario, {
      do: "evaluate",
      statements: ["f is Line", "line", "1"],
    });
    expect(loaded.exports.f.isClass).toBe(true);
    const problem = expect.objectContaining({ kind: "exception", location: { file: "lab.py", line: 4 } });
    expect(first.observations).toEqual([
      {},
      { problem, stdout: "next\n" },
      {},
      { returned: 2 },
      { returned: null },
    ]);
    expect(second.observations).toMatchObject([{ returned: true }, { problem: { kind: "exception" } }]);
  });

  test("with no import, statements import the files themselves", async (context) => {
    const files = { "lab.py": "print('in')\ndef f(): return 1 / 0", "tests/other.py": "import work\nN = 2" };
    const statements = ["from tests.other import N", "N", "import lab, work", "lab is work", "work.f()"];
    expect(await observe(context, files, { do: "evaluate", statements })).toMatchObject([
      { stdout: "in\n" },
      { returned: 2 },
      {},
      { returned: true },
      { problem: { location: { file: "lab.py", line: 2 } } },
    ]);
  });

  test("a notebook is a program too", async (context) => {
    const cells = ["n = int(input())", "%time print(n + 1)"].map((source) => ({ cell_type: "code", source }));
    const seen = await observe(context, { "lab.ipynb": JSON.stringify({ cells }) }, main({ input: ["1"] }));
    expect(seen).toMatchObject([{ stdout: "2\n", exitCode: 0 }]);
  });

  test("a program and a last statement can be recorded", async (context) => {
    const record = {};
    const told = ({ steps }) => steps.map(({ location, printed = "" }) => location.line + printed);
    const [program] = await run(context, "n = input('?')\nprint(n)", main({ input: ["1"], record }));
    expect(told(program)).toEqual(["1?", "21\n"]);
    expect(program.observations).toMatchObject([{ stdout: "?1\n", reads: [{ at: 1 }], exitCode: 0 }]);
    const code = "def f(): return 1\ndef g(): return 2";
    const [, last] = await run(context, code, IMPORT, { do: "evaluate", statements: ["f()", "g()"], record });
    expect([told(last), last.observations]).toEqual([
      ["2", "2"],
      [{ returned: 1 }, { returned: 2 }],
    ]);
  });

  test("an error is an accident only if it arose while a raise made its own", async (context) => {
    const bodies = {
      "raise ValueError('few: ' + 1)": true,
      "raise 'negative'": true,
      "raise NotImplemented": true,
      "raise Misspelt()": true,
      "raise Picky": true,
      "raise ValueError(str(broken()))": true,
      raise: true,
      "if 1: raise ValueError('few: ' + 1)": true,
      "raise TypeError('meant')": undefined,
      "raise refuse()": undefined,
      "if 'a' < 0: raise ValueError": undefined,
      "broken()": undefined,
    };
    const helpers = `class Picky(Exception):
  def __init__(self, why): pass
def broken(): return 1 / 0
def refuse(): raise ValueError
`;
    const code =
      helpers +
      Object.keys(bodies)
        .map((it, n) => `def f${n}():\n  ${it}\n`)
        .join("");
    const statements = Object.keys(bodies).map((_, n) => `f${n}()`);
    const seen = await observe(context, code, IMPORT, { do: "evaluate", statements, survivesErrors: true });
    expect(seen.map(({ problem }) => problem.isAccident)).toEqual(Object.values(bodies));
  });
});

test("counted steps follow the function's own work, and leave out its imports", async (context) => {
  const code = "def f(n):\n  import csv\n  for _ in range(n): pass";
  const calls = [1000, 1000, 10_000].map((n) => ({ name: "f", args: [n] }));
  const seen = await pythonRuntimes[0].observe(context, code, IMPORT, { do: "call", calls, counts: true });
  const [first, again, longer] = seen.map(({ steps }) => steps);
  expect(first / again).toBeLessThan(1.5);
  expect(longer / again).toBeGreaterThan(7);
});
