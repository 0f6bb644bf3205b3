import type { Problem } from "../model/observation.ts";
import type { Files } from "../model/source.ts";
import { byteLength } from "../model/text.ts";
import { MAX_CODE_BYTES, MAX_NOTEBOOK_BYTES, TOO_MUCH_CODE } from "./code.ts";
import { decodeText } from "./decode.ts";

/** A text cell can hold a whole picture. */
const MAX_ABOVE_CHARACTERS = 2000;

export interface Cell {
  /** Counted from 1 over all cells, text cells too, as a student counts them on the page. */
  number: number;
  text: string;
}

export interface CodeCell extends Cell {
  /** What the text cells between it and the code cell before it say. A header may stand there. */
  above: string;
  /** The number that Jupyter shows beside it, which tells when it was last run. */
  runAs?: number;
}

export type Notebook =
  | {
      cells: CodeCell[];
      textCells: Cell[];
      /** Its metadata says that it was last run with Python 2. */
      isPython2: boolean;
    }
  | { problem: Problem };

/** Reads a Jupyter notebook in format 3 or 4. */
export function readNotebook(files: Files, path: string): Notebook {
  if (files.size(path) > MAX_NOTEBOOK_BYTES) return { problem: TOO_MUCH_CODE };
  const text = decodeText(files.read(path)) ?? "";
  const notebook = parseJson(text);
  const all = cellsOf(notebook);
  if (all === undefined) {
    const cause = /^<{7} /m.test(text)
      ? "it holds git conflict markers"
      : "it is not in Jupyter's JSON format";
    const detail = `${path} is not a notebook: ${cause}. Save it from Jupyter as an .ipynb file`;
    return { problem: { kind: "unreadable-file", detail } };
  }
  const cells: CodeCell[] = [];
  const textCells: Cell[] = [];
  let above = "";
  for (const [index, cell] of all.entries()) {
    const read = { number: index + 1, text: sourceOf(cell) };
    const isCode = field(cell, "cell_type") === "code";
    const count = field(cell, "execution_count") ?? field(cell, "prompt_number");
    if (isCode) cells.push({ ...read, above, ...(typeof count === "number" && { runAs: count }) });
    else textCells.push(read);
    above = isCode ? "" : `${above}${read.text}\n`.slice(0, MAX_ABOVE_CHARACTERS);
  }
  const size = cells.reduce((sum, cell) => sum + byteLength(cell.text), 0);
  if (size > MAX_CODE_BYTES) return { problem: TOO_MUCH_CODE };
  return { cells, textCells, isPython2: namesPython2(field(notebook, "metadata")) };
}

/** The cells that were run before the notebook was saved, in the order in which they last were. */
export function asLastRun(cells: CodeCell[]): CodeCell[] {
  return cells.filter(({ runAs }) => runAs !== undefined).sort((a, b) => (a.runAs ?? 0) - (b.runAs ?? 0));
}

function sourceOf(cell: unknown): string {
  const lines = [field(cell, "source") ?? field(cell, "input")].flat();
  return lines
    .filter((line) => typeof line === "string")
    .join("")
    .replace(/\r\n?/g, "\n");
}

/** The version is written by the kernel that last ran, so it outweighs the kernel's name. */
function namesPython2(metadata: unknown): boolean {
  const version = field(field(metadata, "language_info"), "version");
  if (typeof version === "string" && version !== "") return /^2(\.|$)/.test(version);
  return field(field(metadata, "kernelspec"), "name") === "python2";
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function field(holder: unknown, key: string): unknown {
  return typeof holder === "object" && holder !== null ? Reflect.get(holder, key) : undefined;
}

function cellsOf(notebook: unknown): unknown[] | undefined {
  const cells = field(notebook, "cells") ?? field(field(field(notebook, "worksheets"), "0"), "cells");
  return Array.isArray(cells) ? cells : undefined;
}
