import posix from "path-browserify";
import { textKey } from "../model/observation.ts";
import { failedChecks, type Location, type Report } from "../model/report.ts";
import type { Files } from "../model/source.ts";
import { clip, inert, inertLine } from "../model/text.ts";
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

/** The code that was graded. */
export interface GradedCode {
  files: Files;
  entry: string;
  /** The entry file, and then the code files that it or a failure mentions. */
  paths: string[];
}

const MAX_CHARACTERS = 60_000;
const MAX_FILES = 20;

export function excerptTitle({ file, cell }: Pick<Location, "file" | "cell">): string {
  return inertLine(cell === undefined ? file : `${file}, cell ${cell}`);
}

export function codeOf(files: Files, report: Report): GradedCode | undefined {
  const all = allFiles(files);
  const entry = all.find((path) => inertLine(path) === report.submission.entry);
  if (entry === undefined) return undefined;
  const others = all.filter((path) => path !== entry && formatByName(path) !== undefined);
  const places = failedChecks(report).flatMap(({ failure: { location, trace = [] } }) => [
    location,
    ...trace.map((step) => step.location),
  ]);
  const entryText = others.length === 0 ? "" : codeText(files, entry);
  const isUsed = (path: string): boolean => {
    const { name } = posix.parse(path);
    const isImported = name !== posix.parse(entry).name && entryText.includes(name);
    return isImported || places.some((place) => place?.file === path);
  };
  return { files, entry, paths: [entry, ...others.filter(isUsed)].slice(0, MAX_FILES) };
}

/** The code to show beside the failures, as far as there is room. */
export function excerptsOf(code: GradedCode | undefined, report: Report): Excerpt[] {
  if (code === undefined) return [];
  const { files, paths } = code;
  const faults = failedChecks(report).flatMap(({ failure }) => failure.location ?? []);
  let room = MAX_CHARACTERS;
  return paths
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
