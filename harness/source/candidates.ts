// The files of a submission that could be the one to grade, and what is known of each.
import posix from "path-browserify";
import type { Assignment } from "../model/assignment.ts";
import { type Dialect, dialectOf } from "../model/language.ts";
import type { Files } from "../model/source.ts";
import { memoryFiles } from "./files.ts";
import { codeText, extensionOf, formatByName, formatOf, languageOf } from "./language.ts";
import { definedNames, modulesTakenFrom, shareOf } from "./names.ts";
import { withoutComments } from "./prose.ts";

export interface Candidate {
  path: string;
  /** Its name without the extension. A package's main file has its folder's. */
  stem: string;
  /** A `near` name differs only in its capitals, or by what a download adds. */
  naming: "exact" | "near" | "other";
  /** The stem that it should have had. */
  usual: string;
  /** Reads the file, the first time that it is called. */
  contents(): Contents;
}

export interface Contents {
  /** Its code, without comments or spacing. */
  essence: string;
  isStarter: boolean;
  /** The names that it defines. */
  defined: Set<string>;
  /** Those, and the names of the files that it takes names from. */
  offered(): Set<string>;
  /** The files that it takes names from. */
  sources: Candidate[];
}

/** What browsers, file managers, Jupyter and course sites add to a name: `-1`, ` (2)`, ` copy`, `-Copy1`. */
const DOWNLOAD_SUFFIX = /(-\d+| ?\(\d+\)| \d+|( -)? copy|-copy\d+){1,4}$/i;

export function candidatesAmong(paths: string[], files: Files, assignments: Assignment[]): Candidate[] {
  const all = paths.map((path): Candidate => {
    let contents: Contents | undefined;
    return {
      path,
      ...namingOf(path, assignments),
      contents() {
        contents ??= contentsOf(path, files, all, assignments);
        return contents;
      },
    };
  });
  return all;
}

/** The largest share of any of the assignments' names. */
export function bestShare(names: Set<string>, assignments: Assignment[]): number {
  return Math.max(...assignments.map((assignment) => shareOf(names, assignment)));
}

/** Whether a file's stem is the one that was asked for, but for its capitals and what a download adds. */
export function isNear(stem: string, asked: string): boolean {
  const fold = (name: string): string => name.toLowerCase().replace(/[_+]|%20/g, " ");
  return [stem, stem.replace(DOWNLOAD_SUFFIX, "")].some((it) => fold(it) === fold(asked));
}

function namingOf(path: string, assignments: Assignment[]): Pick<Candidate, "stem" | "naming" | "usual"> {
  const extension = extensionOf(path);
  const own = posix.basename(path).slice(0, -extension.length || undefined);
  const isPackage = ["__init__", "index"].includes(own) && path.includes("/");
  const stem = isPackage ? posix.basename(posix.dirname(path)) : own;
  const notebooks = assignments.flatMap(({ notebook }) => notebook ?? []);
  const stems = assignments.flatMap((assignment) => assignment.stems);
  const isNotebook = formatByName(path) === "notebook";
  const asked = isNotebook ? (notebooks.length > 0 ? [...notebooks, ...stems] : []) : stems;
  if (asked.includes(stem) && !isPackage && /^\.[a-z]+$/.test(extension) && formatByName(path) !== undefined)
    return { stem, usual: stem, naming: "exact" };
  const near = [...stems, ...notebooks].find((name) => isNear(stem, name));
  const usual =
    (asked.length === 0 || asked.includes(near ?? "") ? near : undefined) ?? asked[0] ?? stems[0] ?? stem;
  return { stem, usual, naming: near === undefined ? "other" : "near" };
}

function dialectIn(files: Files, path: string): Dialect {
  return dialectOf(languageOf(formatOf(files, path)));
}

function essenceOf(text: string, dialect: Dialect): string {
  return withoutComments(text, dialect).replace(/\s+/g, "");
}

function contentsOf(path: string, files: Files, all: Candidate[], assignments: Assignment[]): Contents {
  const [text, dialect] = [codeText(files, path), dialectIn(files, path)];
  const essence = essenceOf(text, dialect);
  const modules = modulesTakenFrom(text, dialect);
  const sources = all.filter(
    (it) => it.path !== path && modules.includes(it.stem) && dialectIn(files, it.path) === dialect,
  );
  const defined = definedNames(text, dialect);
  const offered = (): Set<string> => {
    const reached = new Set(sources);
    for (const source of reached) for (const next of source.contents().sources) reached.add(next);
    return new Set([...defined, ...[...reached].flatMap((source) => [...source.contents().defined])]);
  };
  return {
    essence,
    isStarter: assignments.some((it) => starterEssences(it).includes(essence)),
    defined,
    offered,
    sources,
  };
}

const knownEssences = new WeakMap<Assignment, string[]>();

function starterEssences(assignment: Assignment): string[] {
  const known = knownEssences.get(assignment);
  if (known !== undefined) return known;
  const texts = Object.entries(assignment.starters);
  const files = memoryFiles(new Map(texts.map(([name, text]) => [name, new TextEncoder().encode(text)])));
  const essences = texts.map(([name]) => essenceOf(codeText(files, name), dialectIn(files, name)));
  knownEssences.set(assignment, essences);
  return essences;
}
