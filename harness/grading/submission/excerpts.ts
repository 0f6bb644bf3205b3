import posix from "path-browserify";
import { textKey } from "../../model/observation.ts";
import { failedChecks, type Location, type Report } from "../../model/report.ts";
import type { Files } from "../../model/source.ts";
import { clip, inert, inertLine } from "../../model/text.ts";
import { readData } from "./code.ts";
import { allFiles } from "./files.ts";
import { codeText, formatByName, formatOf } from "./language.ts";
import { readNotebook } from "./notebook.ts";

/** A code file or a notebook's cell, to show beside the failures. */
export interface Excerpt {
  title: string;
  text: string;
  /** The lines that failures point at. */
  marked: number[];
}

const MAX_CHARACTERS = 60_000;
const MAX_FILES = 20;

export function excerptTitle({ file, cell }: Pick<Location, "file" | "cell">): string {
  return inertLine(cell === undefined ? file : `${file}, cell ${cell}`);
}

/** The entry file, and the code files that it or a failure mentions, as far as there is room. */
export function excerptsOf(files: Files, report: Report): Excerpt[] {
  const paths = allFiles(files);
  const entry = paths.find((path) => inertLine(path) === report.submission.entry);
  if (entry === undefined) return [];
  const failures = failedChecks(report).map(({ failure }) => failure);
  const faults = failures.flatMap(({ location }) => location ?? []);
  const places = [...faults, ...failures.flatMap(({ trace = [] }) => trace.map(({ location }) => location))];
  const entryText = codeText(files, entry);
  const isUsed = (path: string): boolean => {
    const { name } = posix.parse(path);
    const isImported = name !== posix.parse(entry).name && entryText.includes(name);
    return formatByName(path) !== undefined && (isImported || places.some(({ file }) => file === path));
  };
  const shown = [entry, ...paths.filter((path) => path !== entry && isUsed(path))].slice(0, MAX_FILES);
  let room = MAX_CHARACTERS;
  return shown
    .flatMap((path) => piecesOf(files, path))
    .flatMap(({ text, ...place }) => {
      if (room <= 0 || text === "") return [];
      const kept = clip(text, room);
      room -= kept.length;
      return {
        title: excerptTitle(place),
        text: kept.split("\t").map(inert).join("\t"),
        marked: faults.filter((it) => textKey(it) === textKey(place)).map(({ line }) => line),
      };
    });
}

function piecesOf(files: Files, file: string): { file: string; cell?: number; text: string }[] {
  if (formatOf(files, file) !== "notebook") return [{ file, text: readData(files, file) ?? "" }];
  const notebook = readNotebook(files, file);
  return "cells" in notebook ? notebook.cells.map(({ number, text }) => ({ file, cell: number, text })) : [];
}
