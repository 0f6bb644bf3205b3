import posix from "path-browserify";
import type { Language } from "../model/report.ts";
import type { Files, Format } from "../model/source.ts";
import { MAX_NOTEBOOK_BYTES, readData } from "./code.ts";
import { readNotebook } from "./notebook.ts";

const FORMATS = new Map<string, Format>([
  [".ts", "typescript"],
  [".mts", "typescript"],
  [".cts", "typescript"],
  [".js", "javascript"],
  [".mjs", "javascript"],
  [".cjs", "javascript"],
  [".py", "python"],
  [".ipynb", "notebook"],
]);

/** The end of a code file's name. */
export const CODE_EXTENSION: RegExp = /\.([cm]?[jt]s|py|ipynb)$/;

/** An extension, with the one that a browser or Notepad may have put after it. */
export function extensionOf(path: string): string {
  return /\.(ipynb\.json|(ipynb|py|[cm]?[jt]s)\.txt)$/i.exec(path)?.[0] ?? posix.extname(path);
}

export function formatByName(path: string): Format | undefined {
  return FORMATS.get(
    extensionOf(path)
      .toLowerCase()
      .replace(/(?<=.)\.\w+$/, ""),
  );
}

/** The usual extension for a module beside this file, in its language. Empty if its name tells no language. */
export function moduleExtensionOf(path: string): string {
  const format = formatByName(path);
  if (format === undefined) return "";
  return format === "notebook"
    ? ".py"
    : extensionOf(path)
        .toLowerCase()
        .replace(/\.txt$/, "");
}

/** A file named on the command line may have any extension, so its text decides where that does not. */
export function formatOf(files: Files, path: string): Format {
  const named = formatByName(path);
  if (named !== undefined) return named;
  if (files.size(path) <= MAX_NOTEBOOK_BYTES && "cells" in readNotebook(files, path)) return "notebook";
  return /^[ \t]*def \w+\(/m.test(readData(files, path) ?? "") ? "python" : "typescript";
}

export function languageOf(format: Format): Language {
  return format === "notebook" ? "python" : format;
}

/** The code in a file, for a rough look at it. Empty if it cannot be read. */
export function codeText(files: Files, path: string): string {
  if (formatOf(files, path) !== "notebook") return readData(files, path) ?? "";
  const notebook = readNotebook(files, path);
  return "cells" in notebook ? notebook.cells.map((cell) => cell.text).join("\n") : "";
}
