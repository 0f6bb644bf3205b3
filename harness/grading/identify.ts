import posix from "path-browserify";
import type { Assignment } from "../model/assignment.ts";
import type { Grader } from "../model/grader.ts";
import type { Advice } from "../model/report.ts";
import type { Files, Source } from "../model/source.ts";
import { someOf } from "../model/text.ts";
import type { Subject } from "./open.ts";
import { findEntry, shareMentioned } from "./submission/entry.ts";
import { allFiles, childPath } from "./submission/files.ts";
import { codeText, formatByName, formatOf } from "./submission/language.ts";

export type Identity = { assignment: Assignment; advice: Advice[] } & (
  | { subject: Subject }
  | { subject?: undefined; whyNone: string }
);

/** Finds the entry file and, unless it is given, the assignment. */
export function identify({ host, assignments: possible }: Grader, source: Source): Identity {
  const files = host.openFiles(source);
  const given = possible.length === 1 ? possible[0] : undefined;
  const found = source.entry === undefined ? findEntry(files, possible) : { path: source.entry, advice: [] };
  if (found === undefined) return { assignment: possible[0], advice: [], whyNone: whyNone(files, possible) };
  const entry = found.path;
  const format = formatOf(files, entry);
  const assignment =
    given ?? likeliest(possible, tellingText(files, entry, possible), entry, format === "notebook");
  return { assignment, advice: found.advice, subject: { source, entry, format, assignment } };
}

/** The entry's code. If that only passes on what its neighbours define, theirs too. */
function tellingText(files: Files, entry: string, assignments: Assignment[]): string {
  const text = codeText(files, entry);
  if (assignments.some((assignment) => shareMentioned(text, assignment) > 0)) return text;
  const words = new Set(text.match(/[\w-]+/g));
  const folder = entry.slice(0, Math.max(entry.lastIndexOf("/"), 0));
  const named = [...files.list(folder)].filter(
    ([name, kind]) => kind === "file" && formatByName(name) && words.has(posix.parse(name).name),
  );
  return named.map(([name]) => codeText(files, childPath(folder, name))).join("\n");
}

function likeliest(assignments: Assignment[], text: string, entry: string, isNotebook: boolean): Assignment {
  // Where the names tell nothing, as in an empty file, the file's own name may.
  const fitsName = ({ stems, notebook }: Assignment): boolean =>
    isNotebook ? notebook !== undefined : stems.slice(1).some((stem) => entry.includes(stem));
  const score = (assignment: Assignment): number =>
    shareMentioned(text, assignment) + (fitsName(assignment) ? 0.25 : 0);
  return assignments.reduce((best, other) => (score(other) > score(best) ? other : best));
}

function whyNone(files: Files, possible: Assignment[]): string {
  const present = allFiles(files);
  const others = present.length === 0 ? "" : ` Found instead: ${someOf(present)}.`;
  return `No file to grade was found. Expected ${expectedNames(possible)}.${others}`;
}

function expectedNames(possible: Assignment[]): string {
  const stems = new Set(possible.flatMap((assignment) => assignment.stems));
  const notebooks = possible.flatMap(({ notebook }) => (notebook === undefined ? [] : [`${notebook}.ipynb`]));
  return [...[...stems].map((stem) => `${stem}.ts, ${stem}.js, ${stem}.py`), ...notebooks]
    .join(", ")
    .replace(/, ([^,]+)$/, " or $1");
}
