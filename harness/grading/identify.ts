import { assignmentNamed, assignments } from "../../specs/index.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Advice } from "../model/report.ts";
import type { Source } from "../model/source.ts";
import { findEntry, shareMentioned } from "../submission/entry.ts";
import { openFiles } from "../submission/files.ts";
import { codeText, formatOf } from "../submission/language.ts";
import type { Subject } from "./open.ts";

export type Identity = { assignment: Assignment; advice: Advice[] } & (
  | { subject: Subject }
  | { subject?: undefined; expected: string }
);

/** Finds the entry file and, unless it is given, the assignment. `expected` names the files looked for. */
export function identify(source: Source, assignmentId: string | undefined): Identity {
  const files = openFiles(source);
  const given = assignmentId === undefined ? undefined : assignmentNamed(assignmentId);
  const possible = given === undefined ? assignments : [given];
  const found = source.entry === undefined ? findEntry(files, possible) : { path: source.entry, advice: [] };
  if (found === undefined)
    return { assignment: given ?? assignments[0], advice: [], expected: expectedNames(possible) };
  const entry = found.path;
  const format = formatOf(files, entry);
  const assignment = given ?? likeliest(codeText(files, entry), entry, format === "notebook");
  return { assignment, advice: found.advice, subject: { source, entry, format, assignment } };
}

function likeliest(text: string, entry: string, isNotebook: boolean): Assignment {
  // Where the names tell nothing, as in an empty file, the file's own name may.
  const fitsName = ({ stems, notebook }: Assignment): boolean =>
    isNotebook ? notebook !== undefined : stems.slice(1).some((stem) => entry.includes(stem));
  const score = (assignment: Assignment): number =>
    shareMentioned(text, assignment) + (fitsName(assignment) ? 0.25 : 0);
  return assignments.reduce((best, other) => (score(other) > score(best) ? other : best));
}

function expectedNames(possible: Assignment[]): string {
  const stems = new Set(possible.flatMap((assignment) => assignment.stems));
  const notebooks = possible.flatMap(({ notebook }) => (notebook === undefined ? [] : [`${notebook}.ipynb`]));
  return [...[...stems].map((stem) => `${stem}.ts, ${stem}.js, ${stem}.py`), ...notebooks]
    .join(", ")
    .replace(/, ([^,]+)$/, " or $1");
}
