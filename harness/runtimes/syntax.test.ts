import { expect, test } from "vitest";
import { need } from "../../tests/support/needs.ts";
import { notebookOf, parse, setup } from "../../tests/support/syntax.ts";
import { parseText } from "../execution/syntax.ts";
import { operatorRange, textOf, walk } from "../source/syntax.ts";

const PYTHON = `def total(items, start=0):
    é = "😀" + f"{start}"
    for item in items:
        if item.size <= limit[0]:
            start += 1
        elif not item:
            break
        else:
            return [g(item), {"a": None}]
    while (a) and (b) and c:
        continue
`;
const SCRIPT = `function total(items: Item[], start = 0): number {
  é = "😀" + \`\${start}\`;
  for (const item of items as Item[])
    if (item.size <= limit[0]!) start += 1;
    else if (!item) { break; }
    else return [g(item), { ["a" as string]: null }];
  while ((a) && (b) && c) continue;
}`;

const outlineOf = (roots) => walk(roots).map((it) => [it.role, it.kind, it.name ?? it.value].join(" "));
const textsOf = (roots, kind) => walk(roots).flatMap((it) => (it.kind === kind ? textOf(it) : []));

test("the same code is the same tree in both languages", async () => {
  const [python, script] = [await parse({ "a.py": PYTHON }), await parse({ "a.ts": SCRIPT })];
  const withoutKeys = (roots) =>
    outlineOf(roots).filter((it) => !/^key|entry/.test(it.replace(/^item /, "")));
  expect(withoutKeys(python)).toEqual(withoutKeys(script));
  expect(outlineOf(python)).toContain("else if ");
});

test.for([
  ["a.py", PYTHON],
  ["a.ts", SCRIPT],
])("in %s each range holds its own text, within its parent's", async ([name, text]) => {
  const nodes = walk(await parse({ [name]: text }));
  for (const node of nodes) {
    if (node.kind === "name") expect(textOf(node)).toBe(node.name);
    if (node.operator) expect(textOf({ ...node, ...operatorRange(node) })).toBe(node.operator);
    expect(node.line).toBe(text.slice(0, node.start).split("\n").length);
    expect(node.start >= (node.parent?.start ?? 0) && node.end <= (node.parent?.end ?? text.length)).toBe(
      true,
    );
  }
  expect(textsOf(nodes[0], "logical")[1]).toMatch(/^\(a\) \S+ \(b\)$/);
});

test("the machine's Python gives the same tree", async (context) => {
  const ranges = (roots) => walk(roots).map(({ kind, start, end }) => [kind, start, end]);
  const own = await parse({ "a.py": PYTHON }, need(context, "python"));
  expect(ranges(own)).toEqual(ranges(await parse({ "a.py": PYTHON })));
});

test("a notebook has a tree for each cell that parses, with ranges in what was typed", async () => {
  const cells = ["%time a = one()", "  b = two()\n  !ls", "def (", "%%time\nc = three()", ">>> d = four()"];
  const roots = await parse({ "a.ipynb": notebookOf(...cells) });
  expect(roots.map((it) => it.file.place.cell)).toEqual([1, 2, 4, 5]);
  expect(textsOf(roots, "assign")).toEqual(["a = one()", "b = two()", "c = three()", "d = four()"]);
});

test("helpers have trees, broken code has none, and what is nested too deeply is cut", async () => {
  const keysOf = async (files) => (await parse(files)).map((it) => it.file.key);
  expect(await keysOf({ "a.py": "import b, c", "b.py": "x = 1e999", "c.py": "(" })).toEqual(["a.py", "b.py"]);
  expect(await keysOf({ "a.js": 'require("./b")', "b.js": "x = 1n" })).toEqual(["a.js", "b.js"]);
  expect(await keysOf({ "a.js": "(" })).toEqual([]);
  expect(textsOf(await parse({ "a.py": `x = 1${" + 1".repeat(450)}` }), "cut")).toHaveLength(2);
});

test("any text can be parsed, and is not run", async () => {
  expect(textsOf(await parseText(setup, "while True: f(1)", "python"), "call")).toEqual(["f(1)"]);
  expect(textsOf(await parseText(setup, "for (;;) f(1);", "javascript"), "call")).toEqual(["f(1)"]);
});
