// Which file of a submission is graded, and for which assignment.

import type { Subject } from "../execution/open.ts";
import type { Assignment } from "../model/assignment.ts";
import { GraderFault } from "../model/fault.ts";
import type { Grader } from "../model/grader.ts";
import type { Advice } from "../model/report.ts";
import type { Files, Source } from "../model/source.ts";
import { inWords, someOf } from "../model/text.ts";
import { bestShare, type Candidate, candidatesAmong } from "../source/candidates.ts";
import { MAX_CODE_FILES } from "../source/code.ts";
import { findEntry, isBesideEntry, isCompiledFrom } from "../source/entry.ts";
import { allFiles, childPath } from "../source/files.ts";
import { formatByName, formatOf, moduleExtensionOf } from "../source/language.ts";
import { shareOf } from "../source/names.ts";

/** A file that may be graded, with what to say if it is. */
export interface EntryChoice {
  subject: Subject;
  advice: Advice[];
}

export type Identity = {
  assignment: Assignment;
  /** Files that have as good a claim as the `subject`. */
  equals: EntryChoice[];
  /** Other files that could score, the likeliest first. Those that the subject only passes on are `isSameWork`. */
  others(): (EntryChoice & { isSameWork: boolean })[];
} & (EntryChoice | { subject?: undefined; whyNone: string });

/** More files than this are never tried beside the first. */
const MOST_OTHERS = 3;

/** Finds the entry file and, unless it is given, the assignment. */
export function identify({ host, assignments: possible, settings }: Grader, source: Source): Identity {
  const files = host.openFiles(source);
  if (source.entry !== undefined && !isBesideEntry(source.entry, possible[0])) {
    const assignment =
      possible.length === 1 ? possible[0] : likeliest(possible, candidateAt(files, source.entry, possible));
    const subject = { source, entry: source.entry, format: formatOf(files, source.entry), assignment };
    return { assignment, subject, advice: [], equals: [], others: () => [] };
  }
  const { best, all } = findEntry(files, possible, settings.entry);
  const [first, ...equals] = best;
  // Two files that both have the right name are for a person to tell apart.
  if (equals.length > MOST_OTHERS || equals[0]?.naming === "exact")
    throw ambiguity(best.map(({ path }) => path));
  const assignment = first === undefined ? possible[0] : likeliest(possible, first);
  const choose = (it: Candidate): EntryChoice => ({
    subject: { source, entry: it.path, format: formatOf(files, it.path), assignment },
    advice: settings.entry === undefined ? adviceOn(it, all, best, assignment) : [],
  });
  const others: Identity["others"] = () => {
    const own = first?.contents();
    const passesOn =
      own !== undefined && settings.entry === undefined && shareOf(own.defined, assignment) === 0;
    return rivalsOf(best, all, assignment)
      .slice(0, MOST_OTHERS)
      .map((it) => ({ ...choose(it), isSameWork: passesOn && own.sources.includes(it) }));
  };
  if (first === undefined)
    return { assignment, equals: [], others, whyNone: whyNone(files, possible, settings.entry) };
  return { assignment, ...choose(first), equals: equals.map(choose), others };
}

export function ambiguity([one, other]: string[]): GraderFault {
  const message = `Both ${one} and ${other} could be the submission. Remove one, or name the one to grade.`;
  return new GraderFault("ambiguous-entry", message);
}

/** A file that was named, among the neighbours whose names it may pass on. */
function candidateAt(files: Files, entry: string, assignments: Assignment[]): Candidate {
  const folder = entry.slice(0, Math.max(entry.lastIndexOf("/"), 0));
  const beside = [...files.list(folder)].flatMap(([name, kind]) =>
    kind === "file" && formatByName(name) ? childPath(folder, name) : [],
  );
  return candidatesAmong(
    [entry, ...beside.filter((path) => path !== entry)],
    files,
    assignments,
  )[0] as Candidate;
}

function likeliest(assignments: Grader["assignments"], { path, contents }: Candidate): Assignment {
  if (assignments.length === 1) return assignments[0];
  // Where the names tell nothing, as in an empty file, the file's own name may.
  const fitsName = ({ stems, notebook }: Assignment): boolean =>
    formatByName(path) === "notebook"
      ? notebook !== undefined
      : stems.slice(1).some((stem) => path.includes(stem));
  const names = contents().offered();
  const score = (assignment: Assignment): number =>
    shareOf(names, assignment) + (fitsName(assignment) ? 0.1 : 0);
  return assignments.reduce((best, other) => (score(other) > score(best) ? other : best));
}

/** Files that hold a different try at most of the assignment. One that imports the graded file is only its test. */
function rivalsOf(best: Candidate[], all: Candidate[], assignment: Assignment): Candidate[] {
  const isTry = (it: Candidate): boolean => {
    const { isStarter, essence, sources, offered } = it.contents();
    const isSame = (graded: Candidate): boolean => sources.includes(graded) || isCompiledFrom(it, graded);
    return !isStarter && essence !== "" && !best.some(isSame) && bestShare(offered(), [assignment]) > 0.5;
  };
  const rest = all.filter((it) => !best.includes(it));
  const ranked = rest.toSorted((a, b) => Number(a.naming === "other") - Number(b.naming === "other"));
  return ranked.slice(0, MAX_CODE_FILES).filter(isTry);
}

function adviceOn(graded: Candidate, all: Candidate[], best: Candidate[], assignment: Assignment): Advice[] {
  const advice: Advice[] = [];
  if (graded.naming !== "exact") {
    const message = `${graded.path} was graded, but the assignment asks for the name ${askedName(graded, assignment)}.`;
    advice.push({ id: "file-name", message });
  }
  const isCopy = (it: Candidate): boolean =>
    best.includes(it) || (it.naming !== "other" && (graded.naming === "other" || it.usual === graded.usual));
  const copies = all.filter((it) => it !== graded && isCopy(it) && !isCompiledFrom(it, graded));
  if (copies.length > 0)
    advice.push({
      id: "other-files",
      message: `${graded.path} was graded, and not ${someOf(copies.map(({ path }) => path))}.`,
    });
  return advice;
}

function askedName({ path, usual }: Candidate, { stems, notebook }: Assignment): string {
  if (formatByName(path) === "notebook" && notebook !== undefined) return `${notebook}.ipynb`;
  return `${stems.includes(usual) ? usual : stems[0]}${moduleExtensionOf(path)}`;
}

function whyNone(files: Files, possible: Assignment[], pattern: string | undefined): string {
  const present = allFiles(files);
  const others = present.length === 0 ? "" : ` Found instead: ${someOf(present)}.`;
  const elsewhere =
    possible.length > 1 && present.some(formatByName)
      ? " For an assignment that is not built in, name it with -a."
      : "";
  return `No file to grade was found. Expected ${pattern ?? expectedNames(possible)}.${others}${elsewhere}`;
}

function expectedNames(possible: Assignment[]): string {
  const stems = new Set(possible.flatMap((assignment) => assignment.stems));
  const notebooks = possible.flatMap(({ notebook }) => (notebook === undefined ? [] : [`${notebook}.ipynb`]));
  const names = [...stems].flatMap((stem) => [`${stem}.ts`, `${stem}.js`, `${stem}.py`]);
  return inWords([...names, ...notebooks], "or");
}
