// Chooses the file to grade. docs/reference.md has the rule in words.
import posix from "path-browserify";
import picomatch from "picomatch/posix.js";
import { type Assignment, stemOf } from "../model/assignment.ts";
import { GraderFault } from "../model/fault.ts";
import type { Files } from "../model/source.ts";
import { bestShare, type Candidate, candidatesAmong } from "./candidates.ts";
import { MAX_CODE_FILES } from "./code.ts";
import { allFiles } from "./files.ts";
import { formatByName } from "./language.ts";

export interface Search {
  /** The file to grade. Of several, none is better than another. */
  best: Candidate[];
  /** Every file that could hold work. */
  all: Candidate[];
}

/** Among other code, a file under another name that has less of the names than this is some other program. */
const LEAST_SHARE = 0.2;

/** Code that was saved as plain text, with no extension, or as a notebook's JSON. */
const UNMARKED_CODE = /(^|\/)[^.]+$|\.(txt|pyw|json)$/i;

/** `pattern` pins the file: only a path that fits it is taken. */
export function findEntry(files: Files, assignments: Assignment[], pattern?: string): Search {
  const paths = allFiles(files).filter((path) => !assignments.some((it) => isBesideEntry(path, it)));
  const among = (some: string[]): Candidate[] => candidatesAmong(some, files, assignments);
  const all = among(paths.filter((path) => formatByName(path) !== undefined));
  const offer = (it: Candidate): number => bestShare(it.contents().offered(), assignments);
  const isWork = (it: Candidate): boolean => !it.contents().isStarter && offer(it) > 0;
  const searched = (some: Candidate[], least: number): Candidate[] =>
    some.slice(0, MAX_CODE_FILES).filter((it) => offer(it) > least);

  const eligible = (): Candidate[] => {
    if (pattern !== undefined) {
      const fits = matcherOf(pattern);
      const code = all.filter(({ path }) => fits(path));
      return code.length > 0 ? code : searched(among(paths.filter(fits)), 0);
    }
    const named = all.filter(({ naming }) => naming !== "other");
    if (named.some(isWork)) return named;
    const others = all.filter(({ naming }) => naming === "other");
    const isAlone =
      all.length === 1 ||
      (named.length === 0 && others.every(({ path }) => formatByName(path) === "notebook"));
    const found = searched(others, isAlone ? 0 : LEAST_SHARE);
    if (found.length > 0) return [...named, ...found];
    if (assignments.every(({ exports }) => exports.length === 0)) return named;
    const unmarked = paths.filter((path) => UNMARKED_CODE.test(path) && formatByName(path) === undefined);
    return [...named, ...searched(among(unmarked), 0.5)];
  };

  // Each is asked only while a tie remains. Lower is better.
  const preferences: ((candidate: Candidate, rivals: Candidate[]) => number | boolean)[] = [
    (it) => it.contents().isStarter,
    (it) => offer(it) === 0,
    (it, rivals) => rivals.some((rival) => isCompiledFrom(it, rival)),
    (it) => ["exact", "near", "other"].indexOf(it.naming),
    (it) => (it.naming === "other" ? -offer(it) : 0),
    (it) => (it.naming === "other" ? -bestShare(it.contents().defined, assignments) : 0),
    (it) => it.path.split("/").length,
    (it) => -offer(it),
    (it, rivals) => rivals.some((rival) => rival.stem !== it.stem && rival.contents().sources.includes(it)),
  ];
  const best = preferences.reduce((rivals, rank) => {
    if (rivals.length < 2) return rivals;
    const ranks = rivals.map((candidate) => Number(rank(candidate, rivals)));
    const lowest = ranks.reduce((a, b) => Math.min(a, b));
    return rivals.filter((_, index) => ranks[index] === lowest);
  }, eligible());
  return { best, all };
}

/** It is one of the instructor's files, or a further one that the assignment asks for. */
export function isBesideEntry(path: string, { provided = {}, otherFiles = {} }: Assignment): boolean {
  const name = posix.basename(path);
  return Object.hasOwn(provided, name) || Object.hasOwn(otherFiles, stemOf(name));
}

/** A pattern fits the end of a path, since a download often adds folders above. A leading `/` forbids that. */
function matcherOf(typed: string): (path: string) => boolean {
  const pattern = typed.replaceAll("\\", "/");
  const plain = posix.normalize(pattern).replace(/^\/+/, "").replace(/\/$/, "/**");
  if (plain === "" || plain === "." || plain.startsWith("../"))
    throw new GraderFault(
      "usage",
      `The entry pattern "${typed}" must name a file inside the submission, such as lab02/nim.py.`,
    );
  const fits = picomatch(pattern.startsWith("/") ? plain : `**/${plain}`, { dot: true });
  // A name such as `nim (1).py` means itself, though it looks like a pattern.
  return (path) => fits(path) || path === plain || (!pattern.startsWith("/") && path.endsWith(`/${plain}`));
}

export function isCompiledFrom(output: Candidate, source: Candidate): boolean {
  const isPair = formatByName(output.path) === "javascript" && formatByName(source.path) === "typescript";
  if (!isPair || output.naming === "other") return isPair && output.stem === source.stem;
  return (
    source.naming !== "other" &&
    output.usual === source.usual &&
    (source.naming === "exact" || output.naming !== "exact")
  );
}
