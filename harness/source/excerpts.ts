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
  /** The number of its first line, where that is not 1. */
  firstLine?: number;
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
const LINES_AROUND = 5;
const MAX_LINE_LENGTH = 200;

export function excerptTitle({ file, cell }: Pick<Location, "file" | "cell">): string {
  return inertLine(cell === undefined ? file : `${file}, cell ${cell}`);
}

export function codeOf(files: Files, report: Report): GradedCode | undefined {
  const all = allFiles(files);
  const entry = all.find((path) => inertLine(path) === report.submission.entry);
  if (entry === undefined) return undefined;
  const others = all.filter((path) => path !== entry && formatByName(path) !== undefined);
  const places = placesIn(report);
  const entryText = others.length === 0 ? "" : codeText(files, entry);
  const isUsed = (path: string): boolean => {
    const { name } = posix.parse(path);
    const isImported = name !== posix.parse(entry).name && entryText.includes(name);
    return isImported || places.some((place) => place.file === path);
  };
  return { files, entry, paths: [entry, ...others.filter(isUsed)].slice(0, MAX_FILES) };
}

/** Every line that a failure or its trace points at. */
function placesIn(report: Report): Location[] {
  return failedChecks(report).flatMap(({ failure: { location, trace = [] } }) => [
    ...(location ? [location] : []),
    ...trace.map((step) => step.location),
  ]);
}

/** The code to show beside the failures, as far as there is room, and past that the lines that they point at. */
export function excerptsOf(code: GradedCode | undefined, report: Report): Excerpt[] {
  if (code === undefined) return [];
  const { files, paths } = code;
  const faults = failedChecks(report).flatMap(({ failure }) => failure.location ?? []);
  const places = placesIn(report);
  let room = MAX_CHARACTERS;
  return paths
    .flatMap((path) => piecesOf(files, path))
    .flatMap(({ text, ...place }) => {
      const linesOf = (all: Location[]): number[] =>
        all.filter((it) => textKey(it) === textKey(place)).map(({ line }) => line);
      const kept = room > 0 ? clip(text, room) : "";
      room -= kept.length;
      const firstCut = kept.split("\n").length;
      const beyond = kept === text ? [] : linesOf(places).filter((line) => line >= firstCut);
      return [{ text: kept }, ...surroundings(text, beyond)]
        .filter((part) => part.text !== "")
        .map((part) => ({
          ...part,
          title: excerptTitle(place),
          text: part.text.split("\t").map(inert).join("\t"),
          marked: linesOf(faults),
        }));
    });
}

/** The lines around these, joined where they meet. */
function surroundings(text: string, numbers: number[]): Pick<Excerpt, "text" | "firstLine">[] {
  const ranges: { first: number; last: number }[] = [];
  for (const number of numbers.toSorted((a, b) => a - b)) {
    const [first, last] = [Math.max(1, number - LINES_AROUND), number + LINES_AROUND];
    const previous = ranges.at(-1);
    if (previous !== undefined && first <= previous.last + 1) previous.last = last;
    else ranges.push({ first, last });
  }
  const lines = ranges.length === 0 ? [] : text.split("\n");
  return ranges.map(({ first, last }) => ({
    firstLine: first,
    text: lines
      .slice(first - 1, last)
      .map((line) => clip(line, MAX_LINE_LENGTH))
      .join("\n"),
  }));
}

function piecesOf(files: Files, file: string): { file: string; cell?: number; text: string }[] {
  if (formatOf(files, file) !== "notebook") return [{ file, text: readData(files, file) ?? "" }];
  const notebook = readNotebook(files, file);
  return "cells" in notebook ? notebook.cells.map(({ number, text }) => ({ file, cell: number, text })) : [];
}
