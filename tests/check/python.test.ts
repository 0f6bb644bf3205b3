// Python submissions whose packages, files and folders are unusual.
import { describe, expect, test } from "vitest";
import { edited, failureKinds, reference } from "../support/cli.ts";
import { need, pythons } from "../support/needs.ts";
import { gradeFiles, inPythonUpdate, PY, verdictOf } from "../support/submissions.ts";

const lab02 = (code: string, python?: string) =>
  gradeFiles({ "nim.py": `${code}\n` }, { assignment: "lab02", python });
const CHANGES_BOARD = edited(PY, "list(game_state)", "game_state");
const NIM = reference("activity8/nim.py");
const [GRAPH, PLAY] = NIM.split(/(?=^def )/m);

const HARMLESS = {
  "a call": "import absent\nabsent.init(autoreset=True)",
  "a text that is made from it": 'from absent import Fore\nBANNER = f"{Fore.RED}Nim" + Fore.RESET',
  "a built-in that refuses it": 'from absent import Fore\nBANNER = "".join([Fore.RED, "Nim"])',
  "decorators of tests": 'import absent\n@absent.mark.parametrize("a", [1])\ndef test_it(a): pass',
  "a base class": "import absent\nclass Token(absent.Sprite, size=1): pass\nTOKEN = Token(3)",
  "a star and unpacking": "from absent import *\nfigure, axes = subplots(RESIZABLE)",
  "checks of the graded functions": "from absent import check\nBOARD = [1]\ncheck(is_over(BOARD), BOARD)",
  "an editor's import of a name that is gone":
    "from re import T, escape\nfrom os import O_BINARY as B\nescape('')",
  "a part of Windows": "from ctypes import windll\nwindll.kernel32.SetConsoleMode(7)",
};

test("a misspelt import that is used is the student's mistake", async () => {
  expect(verdictOf(await lab02(`${PY}\nfrom random import choise as pick\npick([1])`))).toContain(
    "ImportError",
  );
});

describe("an absent package", () => {
  test.for(Object.entries(HARMLESS))("used in %s changes neither verdict", async ([, code]) => {
    expect(verdictOf(await lab02(`${PY}\n${code}`))).toBe(10);
    expect((await lab02(`${CHANGES_BOARD}\n${code}`)).score).toBe(0);
  });

  test("is as harmless on each of the machine's Pythons", async (context) => {
    need(context, "python");
    const code = [PY, ...Object.values(HARMLESS)].join("\n");
    for (const python of pythons()) expect(verdictOf(await lab02(code, python)), python).toBe(10);
  });

  const colouredBar = (code: string) =>
    edited(code, 'BAR = "="', 'import absent\nBAR = f"{absent.RED}" + "="');

  test.for(
    Object.entries({
      "a graded function uses it": inPythonUpdate("import absent\nabsent.log()"),
      "a graded function catches its failure": inPythonUpdate(
        "import absent\ntry: absent.log()\nexcept: pass",
      ),
      "the drawing has a text that was made from it": colouredBar(PY),
    }),
  )("gives no grade when %s", async ([, code]) => {
    const { score, error } = await lab02(code);
    expect([score, error?.message]).toEqual([null, expect.stringContaining('"absent"')]);
  });

  test("gives no grade when it was handed the graph to fill", async () => {
    const report = await gradeFiles(
      {
        "nim.py": `${NIM}\nimport absent\nG = {}\nabsent.fill(G)`,
      },
      { assignment: "activity8" },
    );
    expect([report.score, report.error?.message]).toEqual([null, expect.stringContaining('"absent"')]);
  });

  test.for(
    Object.entries({
      "another function uses it": edited(
        CHANGES_BOARD,
        "return not any",
        "import absent; absent.x()\n    return any",
      ),
      "the drawing depends on it": colouredBar(CHANGES_BOARD),
      "a game starts on import": `${PY}\nimport absent\nBANNER = f"{absent.RED}"\ninput(BANNER)`,
    }),
  )("leaves a zero that it has no part in, when %s", async ([, code]) => {
    expect((await lab02(code)).score).toBe(0);
  });

  test("is not what a misspelt name in a module that exists is taken for", async () => {
    expect(failureKinds(await lab02(`${PY}\nfrom random import randInt`))).toEqual({ load: "exception" });
  });
});

describe("a submission's own files", () => {
  test.for(
    Object.entries({
      "a package as the entry": {
        "nim/__init__.py": '"""Pat Pine"""\nfrom .rules import *',
        "nim/rules.py": PY,
      },
      "the entry inside a package of its name": {
        "nim/nim.py": `${PY}\nfrom nim.h import A\nfrom .h import A\nfrom h import A\nassert A == 1 and type(A) is int`,
        "nim/h.py": "A = 1",
      },
      "data beside the entry, named from two folders": {
        "lab/nim.py": edited(PY, '"=" * 20', 'open("bar.txt").read() + open("lab/Bar.txt").read()'),
        "lab/bar.txt": "=".repeat(10),
      },
      "binary data": {
        "nim.py": edited(PY, '"=" * 20', '"=" * sum(open("bar.bin", "rb").read()[:2])'),
        "bar.bin": new Uint8Array([0, 20, 255]),
      },
      "a binary helper that is never imported": {
        "nim.py": `${PY}\ndef main():\n    import play`,
        "play.py": new Uint8Array([0, 1]),
      },
      "names that the module makes on demand": {
        "nim.py": '"""Pat Pine"""\nimport rules\ndef __getattr__(name):\n    return getattr(rules, name)',
        "rules.py": PY,
      },
      "files saved in folders that are not there": {
        "nim.py": `${PY}\nwith open("../res/a", "w") as file: file.write("a")
assert open("../res/a").read() == "a"\nopen("/no/such/folder/a", "w").write("a")`,
      },
    }),
  )("score 10 with %s", async ([, files]) => {
    expect(verdictOf(await gradeFiles(files, { assignment: "lab02" }))).toBe(10);
  });

  test("a file that is read must exist", async () => {
    expect(failureKinds(await lab02(`${PY}\nopen("res/none.txt")`))).toEqual({ load: "exception" });
  });
});

describe("activity8", () => {
  test.for(["exit()", 'input("Press Enter")'])("forgives %s only once both names exist", async (code) => {
    expect(verdictOf(await gradeFiles({ "nim.py": `${NIM}\n${code}` }, { assignment: "activity8" }))).toBe(
      10,
    );
    expect(
      (await gradeFiles({ "nim.py": `${GRAPH}${code}\n${PLAY}` }, { assignment: "activity8" })).score,
    ).toBe(0);
  });

  test.for([
    "{state: collections.deque(after) for state, after in G.items()}",
    'collections.namedtuple("Graph", "nodes edges")([*G], [(a, b) for a in G for b in G[a]])',
  ])("takes %s for a graph", async (graph) => {
    const code = `${GRAPH}import collections\nM, G = G, ${graph}\n${PLAY.replaceAll("G[", "M[")}`;
    expect(verdictOf(await gradeFiles({ "nim.py": code }, { assignment: "activity8" }))).toBe(10);
  });
});

describe("what is no zero, and no quiet 10", () => {
  test.for([
    [
      "a call that an older Python allowed",
      inPythonUpdate("import random\nrandom.randint(0, 2 / 1)"),
      /randint\(\).*Python 3\.11/,
    ],
    [
      "a package that no Python has",
      inPythonUpdate("import absent\nabsent.f()"),
      /absent\.py is a file of your own/,
    ],
    ["tampering", `${CHANGES_BOARD}\n__import__.__code__ = __import__.__code__`, /A person must look/],
  ])("%s", async ([, code, message]) => {
    const { score, error } = await lab02(code);
    expect([score, error?.message]).toEqual([null, expect.stringMatching(message)]);
  });

  test("a locale that is set while loading costs right work nothing, and leaves a failure in doubt", async () => {
    const code = 'import locale\nlocale.setlocale(locale.LC_ALL, "xx_XX")';
    expect([(await lab02(`${PY}\n${code}`)).score, (await lab02(`${CHANGES_BOARD}\n${code}`)).score]).toEqual(
      [10, null],
    );
  });
});
