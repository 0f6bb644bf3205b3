import { posix } from "node:path";
import { readData } from "../../grading/submission/code.ts";
import { allFiles } from "../../grading/submission/files.ts";
import { codeText, formatByName } from "../../grading/submission/language.ts";
import { readNotebook } from "../../grading/submission/notebook.ts";
import { textKey } from "../../model/observation.ts";
import { failedChecks, type Location, type Report } from "../../model/report.ts";
import type { Files, Source } from "../../model/source.ts";
import { clip, inert, inertLine } from "../../model/text.ts";
import { openFiles } from "../../runtimes/node/disk.ts";
import type { Excerpt } from "../results.ts";

/** The code that was graded. */
export interface Code {
  files: Files;
  entry: string;
  /** The entry file, and then the code files that it or a failure mentions. */
  paths: string[];
}

const MAX_CHARACTERS = 60_000;
const MAX_FILES = 20;

export function codeOf(source: Source, report: Report): Code | undefined {
  const files = openFiles(source);
  const code = allFiles(files).filter((path) => formatByName(path) !== undefined);
  const entry = code.find((path) => inertLine(path) === report.submission.entry);
  if (entry === undefined) return undefined;
  const others = code.filter((path) => path !== entry);
  const entryText = others.length === 0 ? "" : codeText(files, entry);
  const isUsed = (path: string): boolean => {
    const { name } = posix.parse(path);
    const isImported = name !== posix.parse(entry).name && entryText.includes(name);
    return isImported || placesIn(report).some(({ file }) => file === path);
  };
  return { files, entry, paths: [entry, ...others.filter(isUsed)].slice(0, MAX_FILES) };
}

/** The code to show beside the failures, as far as there is room. */
export function excerptsOf({ files, paths }: Code, report: Report): Excerpt[] {
  const places = placesIn(report);
  let room = MAX_CHARACTERS;
  return paths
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

function placesIn(report: Report): Location[] {
  return failedChecks(report).flatMap(({ failure }) => failure.location ?? []);
}

function piecesOf(files: Files, file: string): { file: string; cell?: number; text: string }[] {
  if (formatByName(file) !== "notebook") return [{ file, text: readData(files, file) ?? "" }];
  const notebook = readNotebook(files, file);
  return "cells" in notebook ? notebook.cells.map(({ number, text }) => ({ file, cell: number, text })) : [];
}
