import { posix } from "node:path";
import { readData } from "../../grading/submission/code.ts";
import { allFiles } from "../../grading/submission/files.ts";
import { codeText, formatByName } from "../../grading/submission/language.ts";
import { readNotebook } from "../../grading/submission/notebook.ts";
import { textKey } from "../../model/observation.ts";
import { failedChecks, type Report } from "../../model/report.ts";
import type { Files, Source } from "../../model/source.ts";
import { clip, inert, inertLine } from "../../model/text.ts";
import { openFiles } from "../../runtimes/node/disk.ts";

/** A code file or a notebook's cell, to show beside the failures. */
export interface Excerpt {
  title: string;
  text: string;
  /** The lines that failures point at. */
  marked: number[];
}

const MAX_CHARACTERS = 60_000;
const MAX_FILES = 20;

/** The entry file, and the code files that it or a failure mentions, as far as there is room. */
export function excerptsOf(source: Source, report: Report): Excerpt[] {
  const files = openFiles(source);
  const code = allFiles(files).filter((path) => formatByName(path) !== undefined);
  const entry = code.find((path) => inertLine(path) === report.submission.entry);
  if (entry === undefined) return [];
  const places = failedChecks(report).flatMap(({ failure }) => failure.location ?? []);
  const entryText = codeText(files, entry);
  const isUsed = (path: string): boolean => {
    const { name } = posix.parse(path);
    const isImported = name !== posix.parse(entry).name && entryText.includes(name);
    return isImported || places.some(({ file }) => file === path);
  };
  const shown = [entry, ...code.filter((path) => path !== entry && isUsed(path))].slice(0, MAX_FILES);
  let room = MAX_CHARACTERS;
  return shown
    .flatMap((path) => piecesOf(files, path))
    .flatMap(({ text, ...place }) => {
      if (room <= 0) return [];
      const kept = clip(text, room);
      room -= kept.length;
      return {
        title: inertLine(place.cell === undefined ? place.file : `${place.file}, cell ${place.cell}`),
        text: kept.split("\t").map(inert).join("\t"),
        marked: places.filter((it) => textKey(it) === textKey(place)).map(({ line }) => line),
      };
    });
}

function piecesOf(files: Files, file: string): { file: string; cell?: number; text: string }[] {
  if (formatByName(file) !== "notebook") return [{ file, text: readData(files, file) ?? "" }];
  const notebook = readNotebook(files, file);
  return "cells" in notebook ? notebook.cells.map(({ number, text }) => ({ file, cell: number, text })) : [];
}
