import { expect, test } from "vitest";
import { needsJupyter } from "./cells.ts";
import { edited, filesOf, sheetOf, workOf } from "./work.ts";

const CELLS = [
  { cell_type: "markdown", id: "a", metadata: {}, source: ["# Title\n", "\n", "%% [code]"] },
  { cell_type: "code", id: "cell-1", metadata: {}, source: "x = 1\n", execution_count: 4, outputs: ["kept"] },
  { cell_type: "code", id: "c", metadata: {}, source: ["y = 2"], execution_count: 5, outputs: ["stale"] },
];
const NOTEBOOK = { cells: CELLS, metadata: { colab: {} }, nbformat: 4, nbformat_minor: 5 };

function after(change, cells = CELLS.slice(1)) {
  const work = workOf(new Map([["a.ipynb", Buffer.from(JSON.stringify({ ...NOTEBOOK, cells }))]]), "a.ipynb");
  return JSON.parse(Buffer.from(filesOf(edited(work, change(sheetOf(work).text))).get("a.ipynb")));
}

test("an edit changes only its own cell", () => {
  const changed = { ...CELLS[2], id: "cell-2", source: ["y = 3"], execution_count: null, outputs: [] };
  expect(after((it) => it.replace("y = 2", "y = 3"), CELLS)).toEqual({
    ...NOTEBOOK,
    cells: [...CELLS.slice(0, 2), changed],
  });
});

test("code counts wherever it is typed", () => {
  const { cells } = after((it) => `a = 0\n${it}# %% [markdown]\n# Words\n# %% [markdown]\nb = 0`);
  expect(cells.map((it) => [it.cell_type, [it.source].flat().join("")])).toEqual([
    ["code", "a = 0"],
    ["code", "x = 1\n"],
    ["code", "y = 2"],
    ["markdown", "Words"],
    ["code", "b = 0"],
  ]);
});

test("only a line for Jupyter makes a notebook of code", () => {
  expect(["%time f()", "x = 1\n!pip install a", "%%time\nf()"].map(needsJupyter)).toEqual([true, true, true]);
  expect(['s = """\n%d rows\n"""', "x = (a\n  %b)", "x = (a\n!= b)"].map(needsJupyter)).toEqual([
    false,
    false,
    false,
  ]);
});
