// A notebook as one text to edit, in the "percent" format of Jupytext and VS Code, and back.
import { decodeText } from "../../../source/decode.ts";
import type { Cell } from "../../../source/notebook.ts";

/** The line that begins a cell. */
const CELL_MARK = /^# %% \[(code|markdown)\]$/;

interface TypedCell {
  type: "code" | "markdown";
  text: string;
}

export function cellsAsText({ cells, textCells }: { cells: Cell[]; textCells: Cell[] }): string {
  const shown = (type: TypedCell["type"], { number, text }: Cell): Cell => {
    const lines = text.split("\n").map((line) => (type === "code" ? line : `#${line && ` ${line}`}`));
    // A space keeps a line of the student's from beginning a cell.
    const unmarked = lines.map((line) => (CELL_MARK.test(line) ? `${line} ` : line));
    return { number, text: `# %% [${type}]\n${unmarked.join("\n")}\n` };
  };
  return [...cells.map((it) => shown("code", it)), ...textCells.map((it) => shown("markdown", it))]
    .sort((a, b) => a.number - b.number)
    .map(({ text }) => text)
    .join("\n");
}

/** For each cell, the number of the line above its first. Text above the first mark is a cell too. */
export function cellStarts(lines: string[]): number[] {
  const marks = lines.flatMap((line, index) => (CELL_MARK.test(line) ? index + 1 : []));
  const isLoose = lines.slice(0, (marks[0] ?? lines.length + 1) - 1).some((line) => line.trim() !== "");
  return isLoose ? [0, ...marks] : marks;
}

function cellsIn(text: string): TypedCell[] {
  const lines = text.split("\n");
  const starts = cellStarts(lines);
  return starts.map((start, index) => {
    const own = lines.slice(start, (starts[index + 1] ?? lines.length + 1) - 1);
    // Code that is typed into a text cell looks as if it would run, so it does.
    const isText = lines[start - 1]?.endsWith("[markdown]") && own.every((line) => /^(#|\s*$)/.test(line));
    const source = isText ? own.map((line) => line.replace(/^# ?/, "")) : own;
    return { type: isText ? "markdown" : "code", text: source.join("\n").trimEnd() };
  });
}

const BLANK_NOTEBOOK = {
  cells: [],
  metadata: { kernelspec: { display_name: "Python 3", language: "python", name: "python3" } },
  nbformat: 4,
  nbformat_minor: 4,
};

/** The notebook that a text stands for. It keeps the metadata of the `original`, and each cell that is unchanged. */
export function textAsNotebook(text: string, original?: Uint8Array): string {
  const parsed = original && JSON.parse(decodeText(original) ?? "");
  const notebook = Array.isArray(parsed?.cells) ? parsed : BLANK_NOTEBOOK;
  const unchanged = new Map<string, unknown>();
  for (const cell of notebook.cells)
    unchanged.set(`${cell?.cell_type} ${[cell?.source].flat().join("").trimEnd()}`, cell);
  const ids = new Set(notebook.cells.map((cell: { id?: string } | null) => cell?.id));
  let count = 0;
  const newId = (): string => {
    while (ids.has(`cell-${++count}`));
    return `cell-${count}`;
  };
  const cells = cellsIn(text).map(({ type, text }) => {
    const kept = unchanged.get(`${type} ${text}`);
    unchanged.delete(`${type} ${text}`);
    return (
      kept ?? {
        cell_type: type,
        ...(notebook.nbformat_minor >= 5 && { id: newId() }),
        metadata: {},
        source: text.match(/[^\n]*\n|[^\n]+/g) ?? [],
        ...(type === "code" && { execution_count: null, outputs: [] }),
      }
    );
  });
  return `${JSON.stringify({ ...notebook, cells }, null, 1)}\n`;
}

/** Whether code has a line for Jupyter itself, such as `%matplotlib inline` or `!pip install`, outside its strings. */
export function needsJupyter(code: string): boolean {
  return /^(%%?|! ?)[a-z]/m.test(code.replace(/("""|''')[\s\S]*?(\1|$)/g, ""));
}
