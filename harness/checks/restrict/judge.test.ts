import { expect, test } from "vitest";
import { graderFor } from "../../../tests/authoring/support.ts";
import { folderWith } from "../../../tests/support/cli.ts";
import { notebookOf, parse } from "../../../tests/support/syntax.ts";
import { wantedAs } from "../names.ts";
import { restrict } from "./build.ts";
import { RESTRICT } from "./judge.ts";

/** The line that is marked, or 0 if the code passes. The reference is in Python, unless `dialect` says otherwise. */
async function markOf(code, restrictions) {
  const files =
    typeof code === "string" ? { [/\bdef |lambda|^f = /m.test(code) ? "a.py" : "a.ts"]: code } : code;
  const [entry] = Object.keys(files);
  const execution = {
    entry,
    language: /\.[jt]s$/.test(entry) ? "typescript" : "python",
    roots: await parse(files),
    assignment: {
      exports: [wantedAs("f", "function"), wantedAs("addUp", "function")],
      provided: { "tools.py": "" },
    },
    evidence: { parsed: true, loaded: { exports: { f: {} } }, outline: { texts: files, definitions: [] } },
  };
  const rule = {
    name: "f",
    forbid: [],
    require: [],
    most: {},
    helpers: [],
    dialect: "python",
    ...restrictions,
  };
  const outcome = RESTRICT.judge(execution, { rule });
  return outcome.is === "passed" ? 0 : (outcome.failure.location?.line ?? "lacks");
}

test.for([
  ["str", "def f(x):\n  return isinstance(x, (int, str)) or type(x) is not str or str == type(x)", 0],
  ["str", "def f(x):\n  return isinstance(str(x), int)", 2],
  ["loop", "def f(xs):\n  while xs: pass", 2],
  ["loop", "def f(xs):\n  return g(x\n    for x in xs)", 3],
  ["loop", "def g(xs):\n  for x in xs: pass\ndef f(xs): g(xs)", 2],
  ["loop", "def g(xs):\n  for x in xs: pass\ndef f(g): g() # for x in xs: while", 0],
  ["loop", "T = [i for i in range(9)]\ndef f(n): return T[n]\nfor x in T: f(x)", 0],
  ["loop", "class A:\n  def m(s):\n    for x in s: pass\ndef f(): A().m()", 3],
  ["loop", "class A:\n  def m(s):\n    for x in s: pass\ndef f(): A().n()", 0],
  ["loop", "class f:\n  def m(s):\n    for x in s: pass", 3],
  ["loop", { "a.py": "import b\ndef f(): b.g()", "b.py": "def g():\n\n  while 1: pass" }, 3],
  ["loop", { "a.ipynb": notebookOf("def f():\n  while 1: pass", "def f(): 1") }, 0],
  ["loop", "const g = () => {\n do {} while (0) };\nexport const f = () => g();", 2],
  [
    "loop",
    { "a.ts": 'import g from "./b";\nexport const f = g;', "b.ts": "export default () => {\n\nfor (;;); }" },
    3,
  ],
  [
    "loop",
    {
      "a.js": 'const { g, h } = require("./b");\nexports.f = () => g();',
      "b.js": "exports.g = () => 1;\nexports.h = () => { for (;;); };",
    },
    0,
  ],
  ["loop", "class A {\n f() { for (;;); } }\nexport default new A();", 2],
  ["loop", "class A {\n f() { for (;;); } }\nexport const { f } = new A();", 2],
  ["loop", "module.exports = (() => {\n function f() { for (;;); }\n return { f }; })();", 2],
  ["loop", 'exports["f"] = () => exports.g();\nmodule.exports.g = () => { for (;;); };', 2],
  [
    "loop",
    { "a.ts": 'export { default as f } from "./b";', "b.ts": "export default () => {\nfor (;;); }" },
    2,
  ],
  ["while", "def f(xs):\n  for x in xs: pass", 0],
  ["sum", "def f(xs):\n  return sum(xs)", 2],
  ["sum", 'def f(xs):\n  "sum(xs)"\n  sum = 0 # sum(xs)\n  return sum', 0],
  ["sum", "def sum(xs): return 1\ndef f(xs): return sum(xs)", 0],
  ["sum", "add = sum\ndef f(xs):\n  return add(xs)", 3],
  ["sum", "f = sum", 1],
  ["sum", "def f(xs):\n  return list(map(sum, [xs]))[0]", 2],
  ["sum", "def f(xs, sum=sum):\n  return sum(xs)", 1],
  ["sum", "from builtins import sum as s\ndef f(xs): return s(xs)", 2],
  ["sum", "OPS = {'+': sum}\ndef f(xs): return OPS['+'](xs)", 1],
  ["sum", "LIMIT = sum([1])\ndef f(xs): return LIMIT", 0],
  ["sum", "def f(xs): return sum(xs)\nif __name__ == '__main__':\n  sum = f([])", 1],
  ["sum", "def f(xs): return eval('sum(xs)')", 1],
  ["sum", "def f(xs): return f'{sum(xs)}'", 1],
  ["sum", "export const f = (xs) => xs.reduce((sum, x) => sum + x);", 0],
  ["math.sqrt", "import math as m\ndef f(x): return m.sqrt(x)", 2],
  ["math.sqrt", "from math import *\ndef f(x): return sqrt(x)", 2],
  ["math.sqrt", "const { sqrt: root } = Math;\nexport const f = (x) => root(x);", 2],
  ["math", "from math import sqrt\ndef f(x): return sqrt(x)", 2],
  [".sort", "def f(xs):\n  order = xs.sort\n  order()", 2],
  [".sort", "def f(xs): list.sort(xs)", 1],
  [".sort", "def f(xs): getattr(xs, 'sort')()", 1],
  [".sort", "def f(xs): return sorted(xs)", 0],
  [".sort", "class A:\n  def sort(s): pass\ndef f(xs): A().sort()", 0],
  [".sort", "export const f = (xs) => xs['sort']();", 1],
  ["sorted", "export const f = (xs) => xs.toSorted();", 1],
  ["sorted", "def f(xs): xs.sort()", 0],
  ["max", "export const f = (xs) => Math.max(...xs);", 1],
  ["max", "export function f(xs) { let max = xs[0]; return { max }.max; }", 0],
  ["import", "import math\ndef f(x):\n  return math.pi", 3],
  ["import", "import math\nfrom typing import List\ndef f(x: List): return len(x)", 0],
  ["import", "from math import *\ndef f(x):\n  len(x)\n  return pi", 4],
  ["import", { "a.py": "from b import g\ndef f(): g()", "b.py": "def g(): 1" }, 0],
  ["import", 'export const f = () => require("node:os").EOL;', 1],
  ["import", 'import * as io from "node:readline/promises";\nexport const f = () => io;', 0],
  ["import", "from tools import g\ndef f(): g()", 0],
  ["max", "export const f = (xs) => Math.max.apply(null, xs);", 1],
  ["str", "export const f = (n) => String.fromCharCode(n);", 0],
  ["sum", `${"if x: a = a\n".repeat(2000)}def f(): return a()`, 0],
  ["recursion", "def g(n): return f(n)\ndef f(n): return g(n)", 2],
  ["recursion", "def f(n):\n  def go(i): return go(i)\n  return go(n)", 2],
  ["recursion", "def f(n):\n  f.calls += 1\n  return [f for f in n]", 0],
  ["recursion", "class f:\n  def pop(self): return self.items.pop()\n  def copy(self): return f()", 0],
  ["*", "def f(n):\n  n *= 2", 2],
  ["*", "def f(*n): return g(*n) ** 2", 0],
  ["in", "export const f = (xs) => xs.includes(1);", 1],
  ["addUp", "def add_up(xs): return 1\ndef f(xs): return add_up(xs)", 2],
  [{ script: ".reduce", python: "sum" }, "export const f = (xs) => xs.reduce(g);", 1],
])("with %j forbidden, %j is marked at line %i", async ([word, code, line]) => {
  expect(await markOf(code, { forbid: [word] })).toBe(line);
});

test.for([
  ["recursion", "def f(n): return f(n - 1)", true],
  ["recursion", "def f(n):\n  def idle(): idle()\n  return n # f(n)", false],
  ["recursion", "def g(n): return g(n)\ndef f(n): return n", false],
  ["recursion", "def f(f): return f(1)", false],
  ["recursion", "def wrap(g): return g\ndef raw(n): return f(n)\nf = wrap(raw)", true],
  ["recursion", "class T:\n  def size(s): return s.left.size()\ndef f(): return T().size()", true],
  ["recursion", "export const f = function go(n) { return go(n); };", true],
  ["recursion", "export function f(n) { const go = (i) => go(i); return go(n); }", true],
  ["recursion", "export const f = (n) => n.map(f);", true],
  ["loop", "export const f = (xs) => xs.forEach(g);", true],
  ["comprehension", "def f(xs): return list(xs)", false],
  ["comprehension", "export const f = (xs) => xs;", true],
  ["sorted", "export const f = (xs) => [...xs].sort();", true],
  ["sorted", "export const f = (xs) => xs;", false],
  ["sorted", "def sorted(xs): return xs\ndef f(xs): return sorted(xs)", false],
  ["zip", "export const f = (xs) => xs;", true],
  ["add_up", "function addUp() {}\nexport const f = () => addUp();", true],
  ["add_up", "function addUp() {}\nexport const f = () => 1;", false],
])("with %j required, whether %j passes is %s", async ([word, code, passes]) => {
  expect(await markOf(code, { require: [word] })).toBe(passes ? 0 : "lacks");
});

test.for([
  [{ return: 1 }, "def f(n):\n  if n: return 1\n  return 2", 3],
  [{ return: 1 }, "def g(): return 1\ndef f(n): return g()", 0],
  [{ statement: 1 }, 'def f(n):\n  "Doubles."\n  return 2 * n', 0],
  [{ statement: 1 }, "export function f(n) {\n  const m = n;\n  return m; }", 3],
  [{ loop: 1 }, "def f(n):\n  for a in n:\n    for b in a: pass", 3],
])("with at most %j, %j is marked at line %i", async ([most, code, line]) => {
  expect(await markOf(code, { most })).toBe(line);
});

test("with no name, all the code is judged", async () => {
  expect(await markOf("def f(): 1\nimport os", { name: undefined, forbid: ["import"] })).toBe(2);
});

test("a name from JavaScript binds a student of Python", async () => {
  const restrictions = { dialect: "script", forbid: [".sort", "Math.max"] };
  expect(await markOf("def f(xs): return sorted(xs)", restrictions)).toBe(1);
  expect(await markOf("def f(xs): return max(xs)", restrictions)).toBe(1);
});

test.for(["exec('def f(): 1')\ndef g(): 1", `def f(): return 1${" + 1".repeat(450)}`])(
  "code that cannot be followed is left to a person",
  (code) => expect(markOf(code, { forbid: ["loop"] })).rejects.toThrow("a person must judge"),
);

test.for([
  [{}],
  [{ forbid: ["loops"] }],
  [{ forbid: ["sum()"] }],
  [{ forbid: "loop" }],
  [{ forbids: ["loop"] }],
])("%j is refused, since it would forbid nothing", ([options]) =>
  expect(() => restrict("f", options)).toThrow("has a mistake"),
);

test("a reference must meet its own restrictions", async () => {
  const folder = folderWith({
    "assignment.ts": `import { calls, defineAssignment, restrict } from "nimgrade";
export default defineAssignment({ id: "own", title: "Own", file: "own", reference: "./solution.py",
  checks: [calls("f", "adds", [[[1, 2]]]), restrict("f", { forbid: ["sum"] })] });`,
    "solution.py": "def f(xs):\n    return sum(xs)",
  });
  const { error } = await graderFor({ assignment: `${folder}/assignment.ts` })(
    "own.py",
    "def f(xs): return 3",
  );
  expect(error?.message).toMatch(/the reference itself fails it \(solution.py:2\)\. f uses sum/);
});
