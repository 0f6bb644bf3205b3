import posix from "path-browserify";
import type { Assignment, Wanted } from "../../model/assignment.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Advice } from "../../model/report.ts";
import type { Files } from "../../model/source.ts";
import { someOf } from "../../model/text.ts";
import { allFiles } from "./files.ts";
import { codeText, formatByName } from "./language.ts";

export interface Entry {
  path: string;
  advice: Advice[];
}

interface Candidate {
  path: string;
  stem: string;
  /** The name that it should have had, without the extension. */
  usual: string;
  naming: "exact" | "near" | "other";
}

/** What browsers, file managers and course sites add to a name: `-1`, ` (2)`, ` copy`. */
const DOWNLOAD_SUFFIX = /(-\d+| ?\(\d+\)| \d+|( -)? copy){1,4}$/i;

/** What a starter's functions throw. A file that still says it is not the work, if another could be. */
const UNWRITTEN = "is not written yet";

/** The file to grade, if there is one. Throws when two are equally good. */
export function findEntry(files: Files, assignments: Assignment[]): Entry | undefined {
  const found = allFiles(files).flatMap((path) => asCandidate(path, assignments) ?? []);
  const texts = new Map<string, string>();
  const textOf = ({ path }: Candidate): string => {
    if (!texts.has(path)) texts.set(path, codeText(files, path));
    return texts.get(path) ?? "";
  };
  // Each is asked only while a tie remains. Lower is better.
  const preferences: ((candidate: Candidate, rivals: Candidate[]) => number | boolean)[] = [
    (it) => textOf(it).includes(UNWRITTEN),
    (it, rivals) => rivals.some((rival) => isCompiledFrom(it, rival)),
    (it) => assignments.every((assignment) => shareMentioned(textOf(it), assignment) === 0),
    (it) => ["exact", "near", "other"].indexOf(it.naming),
    (it) => it.path.split("/").length,
    (it) => -Math.max(...assignments.map((assignment) => shareMentioned(textOf(it), assignment))),
    (it, rivals) => rivals.some((rival) => rival.stem !== it.stem && importsStem(textOf(rival), it.stem)),
  ];
  const [best, rival] = preferences.reduce((rivals, rank) => {
    if (rivals.length < 2) return rivals;
    const ranks = rivals.map((candidate) => Number(rank(candidate, rivals)));
    const lowest = ranks.reduce((a, b) => Math.min(a, b));
    return rivals.filter((_, index) => ranks[index] === lowest);
  }, found);
  if (best === undefined) return undefined;
  if (rival !== undefined) {
    const message = `Both ${best.path} and ${rival.path} could be the submission. Remove one, or name the one to grade.`;
    throw new GraderFault("ambiguous-entry", message);
  }
  if (
    best.naming === "other" &&
    assignments.every((assignment) => shareMentioned(textOf(best), assignment) === 0)
  ) {
    return undefined;
  }
  const usual = best.usual + posix.extname(best.path).toLowerCase();
  const message = `${best.path} was graded, but the assignment asks for the name ${usual}.`;
  const advice: Advice[] = best.naming === "exact" ? [] : [{ id: "file-name", message }];
  const copies = found.filter((it) => it !== best && it.usual === best.usual && !isCompiledFrom(it, best));
  if (copies.length > 0) {
    const passedOver = someOf(copies.map(({ path }) => path));
    advice.push({ id: "other-files", message: `${best.path} was graded, and not ${passedOver}.` });
  }
  return { path: best.path, advice };
}

/** How much of an assignment's names a text holds, from 0 to 1. */
export function shareMentioned(text: string, assignment: Assignment): number {
  const words = new Set(text.match(/\w+/g));
  // A long name says more than a short one, which any program may happen to use.
  const weigh = (names: Wanted[]): number => names.reduce((sum, { name }) => sum + name.length, 0);
  const mentioned = assignment.exports.filter(({ spellings }) =>
    [...spellings.script, ...spellings.python].some((spelling) => words.has(spelling)),
  );
  return weigh(mentioned) / weigh(assignment.exports);
}

function asCandidate(path: string, assignments: Assignment[]): Candidate | undefined {
  const format = formatByName(path);
  if (format === undefined) return undefined;
  const { name: stem, ext } = posix.parse(path);
  const notebooks = assignments.flatMap((assignment) => assignment.notebook ?? []);
  if (format === "notebook" && notebooks[0] === undefined) return undefined;
  const names = [
    ...(format === "notebook" ? notebooks : []),
    ...assignments.flatMap((assignment) => assignment.stems),
  ];
  if (names.includes(stem) && ext === ext.toLowerCase()) return { path, stem, usual: stem, naming: "exact" };
  const fold = (name: string): string => name.toLowerCase().replace(/[_+]|%20/g, " ");
  const usual = names.find((name) => fold(name) === fold(stem.replace(DOWNLOAD_SUFFIX, "")));
  if (usual !== undefined) return { path, stem, usual, naming: "near" };
  return format === "notebook" ? { path, stem, usual: names[0] ?? stem, naming: "other" } : undefined;
}

function isCompiledFrom(output: Candidate, source: Candidate): boolean {
  return (
    formatByName(output.path) === "javascript" &&
    formatByName(source.path) === "typescript" &&
    output.usual === source.usual &&
    (source.naming === "exact" || output.naming !== "exact")
  );
}

function importsStem(text: string, stem: string): boolean {
  const lines = text.split("\n").filter((line) => /\b(import|from|require)\b/.test(line));
  return lines.some((line) =>
    [`/${stem}`, `from ${stem} `, `import ${stem}`].some((mention) => line.includes(mention)),
  );
}
