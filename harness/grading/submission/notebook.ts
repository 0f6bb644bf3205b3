import type { Problem } from "../../model/observation.ts";
import type { Files } from "../../model/source.ts";
import { byteLength } from "../../model/text.ts";
import { MAX_CODE_BYTES, MAX_NOTEBOOK_BYTES, TOO_MUCH_CODE } from "./code.ts";
import { decodeText } from "./decode.ts";

export interface Cell {
  /** Counted from 1 over all cells, text cells too, as a student counts them on the page. */
  number: number;
  text: string;
}

export type Notebook = { cells: Cell[] } | { problem: Problem };

/** The code cells of a Jupyter notebook, in format 3 or 4. */
export function readNotebook(files: Files, path: string): Notebook {
  if (files.size(path) > MAX_NOTEBOOK_BYTES) return { problem: TOO_MUCH_CODE };
  const text = decodeText(files.read(path)) ?? "";
  const all = cellsOf(parseJson(text));
  if (all === undefined) {
    const cause = /^<{7} /m.test(text)
      ? "it holds git conflict markers"
      : "it is not in Jupyter's JSON format";
    const detail = `${path} is not a notebook: ${cause}. Save it from Jupyter as an .ipynb file`;
    return { problem: { kind: "unreadable-file", detail } };
  }
  const cells = all.flatMap((cell, index) => {
    if (field(cell, "cell_type") !== "code") return [];
    const lines = [field(cell, "source") ?? field(cell, "input")]
      .flat()
      .filter((line) => typeof line === "string");
    return [{ number: index + 1, text: lines.join("").replace(/\r\n?/g, "\n") }];
  });
  const size = cells.reduce((sum, cell) => sum + byteLength(cell.text), 0);
  return size > MAX_CODE_BYTES ? { problem: TOO_MUCH_CODE } : { cells };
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
