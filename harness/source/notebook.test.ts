import { expect, test } from "vitest";
import { memoryFiles } from "./files.ts";
import { readNotebook } from "./notebook.ts";

function read(notebook: object) {
  return readNotebook(memoryFiles(new Map([["a.ipynb", Buffer.from(JSON.stringify(notebook))]])), "a.ipynb");
}

test("text cells and code cells are numbered together", () => {
  const cells = [
    { cell_type: "markdown", source: ["# Lab\r\n", "Pat"] },
    { cell_type: "raw", source: "x = 0" },
    { cell_type: "code", source: "x = 1" },
    { cell_type: "code", source: null },
  ];
  expect(read({ cells })).toEqual({
    cells: [
      { number: 3, text: "x = 1", above: "# Lab\nPat\nx = 0\n" },
      { number: 4, text: "", above: "" },
    ],
    textCells: [
      { number: 1, text: "# Lab\nPat" },
      { number: 2, text: "x = 0" },
    ],
    isPython2: false,
  });
});

test("format 3 keeps its cells in a worksheet", () => {
  const worksheets = [{ cells: [{ cell_type: "code", input: ["x = 1"] }] }];
  expect(read({ worksheets })).toMatchObject({ cells: [{ number: 1, text: "x = 1" }] });
});
