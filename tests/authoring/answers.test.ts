// Small labs whose answers are easily compared wrongly. Each lists work that is right, and work that is wrong.
import { expect, test } from "vitest";
import { scoresOf } from "./support.ts";

const def = (args: string, result: string, above = "") => `${above}\ndef f(${args}): return ${result}\n`;
const arrow = (args: string, result: string) => `export const f = (${args}) => ${result};\n`;
const LOOP = "def f(xs):\n    total = 0\n    for x in xs: total += x\n    return total\n";

test.for(
  Object.entries({
    "a bigint is a whole number": {
      cases: "[[1], [64]]",
      reference: def("n", "2**n - 1"),
      right: [arrow("n", "2n ** BigInt(n) - 1n")],
      wrong: [arrow("n", "2 ** n - 1"), def("n", "2.0**n - 1")],
    },
    "a whole number may have any size": {
      cases: "[[2], [9000], [10n ** 5000n]]",
      reference: def("n", "-(7**n) if n < 10**4 else n + 1"),
      right: [arrow("n", "(n < 1e4 ? -(7n ** BigInt(n)) : n + 1n)")],
      wrong: [def("n", "(n > 2) - 7**n if n < 10**4 else n + 1"), def("n", "-(7**n) if n < 10**4 else n")],
    },
    "an int is exact": {
      cases: "[[1000]]",
      reference: def("n", "round(n ** (1 / 3))"),
      right: [arrow("n", "Math.cbrt(n)"), def("n", "round(n ** (1 / 3), 0)")],
      wrong: [def("n", "n ** (1 / 3)")],
    },
    "JavaScript's whole result may have been rounded, but not by a half": {
      cases: "[[0.1, 0.5], [1700000000, 1700000003]]",
      reference: arrow("a, b", "(a < 1 ? 6 : Math.floor((a + b) / 2))"),
      right: [def("a, b", "(a + 0.2) * 20 if a < 1 else (a + b) // 2")],
      wrong: [def("a, b", "6 if a < 1 else (a + b) / 2")],
    },
    "a tolerance is the whole allowance": {
      cases: "[[10], [20000000]], { tolerance: 0.001 }",
      reference: def("n", "n * 1.25 + 0.01"),
      right: [
        def("n", "Decimal(n) * Decimal('1.25') + Decimal('0.01')", "from decimal import Decimal"),
        def("n", "Fraction(125 * n + 1, 100)", "from fractions import Fraction"),
      ],
      wrong: [def("n", "n * 1.25 + (0.01 if n < 1000 else 0)"), def("n", "float('nan')")],
    },
    "tiny answers are told apart, also beside huge ones": {
      cases: '[["electron"], ["earth"]]',
      reference: def("it", "9.109e-31 if it == 'electron' else 5.972e24"),
      right: [def("it", "9.109 / 10**31 if it == 'electron' else 5972 * 10**21")],
      wrong: [def("it", "0.0 if it == 'electron' else 5.972e24")],
    },
    "a sum may cancel, with no other answer to give a scale": {
      cases: "[[[25000.1, 18000.2, -43000.3]], [[25000.1, 18000.2, -43000.2999]]]",
      reference: def("xs", "sum(xs)"),
      right: [LOOP],
      wrong: [def("xs", "round(sum(xs), 2)")],
    },
    "a sine may be all noise": {
      cases: "[[180], [30]]",
      reference: def("angle", "math.sin(math.radians(angle))", "import math"),
      right: [def("angle", "math.cos(math.radians(90 - angle))", "import math")],
      wrong: [def("angle", "math.sin(angle * 3.14159 / 180)", "import math")],
    },
    "a reference that counts down is not moved off its count": {
      cases: "[[40]]",
      reference: "def f(n):\n    left = 1.0\n    while n != 0: left, n = left / 3, n - 1\n    return left\n",
      right: [def("n", "3.0**-n")],
      wrong: [def("n", "0.0")],
    },
    "inOrder demands the order of keys": {
      cases: "[[{ pear: 1, fig: 2 }]], { inOrder: true }",
      reference: def("stock", "OrderedDict(sorted(stock.items()))", "from collections import OrderedDict"),
      right: [
        def("stock", "dict(sorted(stock.items()))"),
        arrow("stock", "new Map(Object.entries(stock).sort())"),
      ],
      wrong: [def("stock", "stock")],
    },
    "a slip inside a raise is not the error that is asked for": {
      cases: "[[-1]], { throws: true }",
      reference: "def f(x): raise ValueError('negative')",
      right: [
        "def f(x): raise TypeError(f'{x} is negative')",
        "export function f() { throw new TypeError('no'); }",
      ],
      wrong: [
        "def f(x): raise 'negative'",
        "def f(x): raise ValueError('too small: ' + x)",
        "export function f(x) { throw new Error(x.toUpperCase()); }",
      ],
    },
    "an error that the reference does not raise itself will do": {
      cases: '[["a"]], { throws: true }',
      reference: def("x", "x - 1"),
      right: [def("x", "-1 + x"), "def f(x): raise ValueError"],
      wrong: [def("x", "x.less(1)")],
    },
    "an error's message may be compared": {
      cases: '[[-1]], { throws: { python: "ValueError", message: true } }',
      reference: "def f(x): raise ValueError(f'too small: {x}')",
      right: [
        "def f(x): raise ValueError('too small: ' + str(x))",
        "export function f(x) { throw new RangeError('too small: ' + x); }",
      ],
      wrong: ["def f(x): raise ValueError('too small')", "def f(x): raise Exception(f'too small: {x}')"],
    },
    "accept passes any right result": {
      cases: "[[[3, 9, 9]]], { accept: (at, list) => list[at] === Math.max(...list) }",
      reference: def("xs", "xs.index(max(xs))"),
      right: [arrow("xs", "xs.lastIndexOf(Math.max(...xs))")],
      wrong: [def("xs", "max(xs)"), def("xs", "'1'")],
    },
    "repeat finds a rare wrong result": {
      cases: "[[]], { repeat: 200, accept: (n) => Number.isInteger(n) && n >= 1 && n <= 6 }",
      reference: def("", "random.randint(1, 6)", "import random"),
      right: [arrow("", "1 + Math.floor(6 * Math.random())")],
      wrong: [def("", "random.randint(1, 7)", "import random")],
    },
    "each call has its input, and prompts of its own": {
      cases: '[{ args: [2], input: ["x", "4"] }, [3]], { input: ["5"] }',
      reference:
        "def f(k):\n    while not (it := input('Number: ')).isdigit(): print('Again')\n    print(k * int(it))\n",
      right: [
        "def f(k):\n    it = input('n? ')\n    if it.isdigit(): return print(k * int(it))\n    print('Again')\n    f(k)\n",
        'import open from "prompt-sync";\nconst ask = open();\nexport function f(k) { let it; while (isNaN(it = ask("> "))) console.log("Again"); console.log(k * it); }',
      ],
      wrong: ["def f(k):\n    input()\n    print('Again')\n    print(k * int(input()))\n"],
    },
    "each call has its files, and what it writes is compared": {
      cases:
        '[["in.txt"], { args: ["in.txt"], files: { "out.txt": "old" } }], { files: { "in.txt": "a\\nb\\n" } }',
      reference: "def f(name):\n    with open('out.txt', 'w') as out: out.write(open(name).read().upper())\n",
      right: [
        'import fs from "node:fs";\nexport function f(name) { fs.writeFileSync("out.txt", fs.readFileSync(name, "utf8").toUpperCase()); }',
      ],
      wrong: [
        "def f(name):\n    with open('out.txt', 'a') as out: out.write(open(name).read().upper())\n",
        "def f(name): pass",
      ],
    },
  }),
)("%s", async ([, { cases, reference, right, wrong }]) => {
  const scores = await scoresOf(`calls("f", "works", ${cases})`, reference, [...right, ...wrong]);
  expect(scores).toEqual([...right.map(() => 10), ...wrong.map(() => 0)]);
});
