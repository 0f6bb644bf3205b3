import { expect, test } from "vitest";
import { notebookOf, parse } from "../../tests/support/syntax.ts";
import { definitionsNamed } from "./definitions.ts";
import { reach } from "./reach.ts";
import { bindingsOf, namesAt } from "./scopes.ts";
import { walk } from "./syntax.ts";

/** The name and line of each function that `f` reaches. */
async function reached(files) {
  const definitions = reach(definitionsNamed(await parse(files), "f"));
  const names = [...definitions.keys()]
    .filter((it) => it.kind === "function")
    .map((it) => `${it.name}:${it.line}`);
  return names.sort().join(" ");
}

test.for([
  [{ "a.py": "def g(): h()\ndef h(): 1\ndef k(): 1\ndef f(k): return g(k)" }, "f:4 g:1 h:2"],
  [{ "a.py": "def g(): 1\ndef f(): g()\ndef f(): 2" }, "f:3"],
  [{ "a.py": "def wrap(x): 1\ndef f(): 1\nf = wrap(f)" }, "f:2 wrap:1"],
  [
    {
      "a.py":
        "class A:\n def __init__(s): s.p()\n def m(s): s.n()\n def n(s): 1\n def o(s): 1\n def p(s): 1\ndef f(): A().m()",
    },
    "__init__:2 f:7 m:3 n:4 p:6",
  ],
  [{ "a.py": "class A:\n def sort(s): 1\ndef f(xs): xs.sort()" }, "f:3"],
  [
    {
      "a.py": "import b as c\nfrom b import h as i\ndef f(): c.g(i)",
      "b.py": "def g(): 1\ndef h(): 1\ndef k(): 1",
    },
    "f:3 g:1 h:2",
  ],
  [{ "a.py": "from b import *", "b.py": "def f(): 1" }, "f:1"],
  [{ "a.ipynb": notebookOf("def g(): 1", "\ndef g(): 2", "def f(): g()") }, "f:1 g:2"],
  [{ "a.ts": "function g() { h(); }\nfunction h() {}\nexport { g as f };" }, "g:1 h:2"],
  [
    {
      "a.ts": 'import { g as h } from "./b.js";\nexport function f() { h(); }',
      "b.ts": "export function g() {}",
    },
    "f:2 g:1",
  ],
  [
    {
      "a.js": 'const { g } = require("./b");\nexports.f = function e() { g(); };',
      "b.js": "function g() {}\nfunction k() {}\nmodule.exports = { g, k };",
    },
    "g:1",
  ],
  [{ "a.js": "function g() {}\nfunction f() { { const g = 1; return g; } }" }, "f:2"],
])("f reaches its helpers in %j", async ([files, expected]) => {
  expect(await reached(files)).toBe(expected);
});

test.for([
  ["a.py", "x = 1\ndef f():\n  x = 2\n  return x", [3]],
  ["a.py", "x = 1\ndef f():\n  global x\n  x = 2\n  return x", [1, 4]],
  ["a.py", "def f():\n  x = 1\n  def g():\n    nonlocal x\n    x = 2\n  return x", [2, 5]],
  ["a.py", "def f():\n  [x for x in y]\n  return x", []],
  ["a.py", "class A:\n  x = 1\n  def f(s): return x", []],
  ["a.js", "function f() {\n  x = 2;\n  { let x; }\n  return x; }", [2]],
  ["a.js", "function f([{ a: x }]) {\n  for (let x of y);\n  return x; }", [1]],
  ["a.js", "function f() {\n  if (y) { var x; }\n  return x; }", [2]],
])("in %s, the x at the end of %j has its value from lines %j", async ([name, text, lines]) => {
  const use = walk(await parse({ [name]: text })).findLast((it) => it.name === "x");
  expect(bindingsOf(use).map((it) => it.line)).toEqual(lines);
  expect(namesAt(use).includes("x")).toBe(lines.length > 0);
});
