import { existsSync, readdirSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { mistake } from "../../checks/mistake.ts";
import { failedChecks, MAX_SCORE, type Report } from "../../model/report.ts";
import type { Expectation } from "../../model/schemas/validators.ts";
import { isExpectation } from "../../model/schemas/validators.ts";
import type { Source } from "../../model/source.ts";
import { sourceAt } from "../../runtimes/node/disk.ts";
import { readChecked } from "../../runtimes/node/json-file.ts";
import { isBesideEntry } from "../../source/entry.ts";
import { isIgnoredName } from "../../source/files.ts";
import { formatByName } from "../../source/language.ts";
import type { Authored } from "./authored.ts";

/** A submission whose verdict is known. */
export interface KnownCase {
  /** Its path from the assignment's folder, with `/`. */
  name: string;
  source: Source;
  expected: Expectation;
}

/** An assignment's solutions, starters and fixtures. Of one that a config has varied, only what follows the config. */
export function knownCases({ folder, definition, assignment, isVaried, reference }: Authored): KnownCase[] {
  const nameOf = (path: string): string =>
    relative(folder, resolve(folder, path))
      .replaceAll(sep, "/")
      .replace(/^(\.\.\/)+/, "");
  const needs = assignment.packages;
  const solution: Expectation = { about: "solution", score: MAX_SCORE, needs };
  const { source, entry } = reference();
  const starterFiles = new Map(
    Object.entries(assignment.starters).map(([name, text]) => [name, Buffer.from(text)]),
  );
  const starters = [...starterFiles.keys()]
    .filter((name) => !isBesideEntry(name, assignment))
    .map(
      (name): KnownCase => ({
        name: nameOf(join(definition.starter ?? "starter", name)),
        source: { kind: "memory", files: starterFiles, entry: name },
        expected: { about: "starter", score: 0, needs },
      }),
    );
  const ownName = isVaried ? entry : nameOf(definition.reference);
  const own = [{ name: ownName, source, expected: solution }, ...starters];
  if (isVaried) return own;

  const fixtures = resolve(folder, definition.fixtures ?? "fixtures");
  if (definition.fixtures !== undefined && !existsSync(fixtures))
    throw mistake("defineAssignment", `there is no fixtures folder ${definition.fixtures}.`);
  const caseAt = (path: string, usual: Expectation): KnownCase => {
    const written = resolve(folder, path, "expected.json");
    const expected = existsSync(written) ? readChecked(written, isExpectation) : usual;
    return { name: nameOf(path), source: sourceAt(resolve(folder, path)), expected };
  };
  return [
    ...own,
    ...(definition.solutions ?? []).map((path) => caseAt(path, solution)),
    ...submissionsIn(join(fixtures, "right")).map((path) => caseAt(path, solution)),
    ...submissionsIn(join(fixtures, "wrong")).map((path) =>
      caseAt(path, { about: "mistake", score: 0, needs }),
    ),
  ];
}

/** Each folder in a folder is one submission, and so is each file of code. */
function submissionsIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !isIgnoredName(name)) : [];
  const paths = names.sort().map((name) => join(folder, name));
  return paths.filter((path) => formatByName(path) !== undefined || statSync(path).isDirectory());
}

/** How a report departs from what was expected. Empty when it does not. */
export function departures(expected: Expectation, report: Report): string[] {
  const failures = failedChecks(report);
  const first = failures[0]?.failure;
  const given = report.advice.map(({ id }) => id);
  const comparisons: [what: string, wanted: unknown, got: unknown][] = [
    ["score", expected.score, report.score],
    [
      "failed checks",
      expected.fails?.toSorted().join(", "),
      failures
        .map(({ id }) => id)
        .sort()
        .join(", "),
    ],
    ["kind", expected.kind, first?.kind],
    ["hint", expected.hint, first?.hintId ?? null],
    ["advice", expected.advice?.join(", "), expected.advice?.filter((id) => given.includes(id)).join(", ")],
  ];
  const found = comparisons.flatMap(([what, wanted, got]) =>
    wanted === undefined || wanted === got
      ? []
      : [`${what}: expected ${wanted}, got ${got === "" ? "none" : got}`],
  );
  return found.length > 0 && report.error !== undefined ? [report.error.message] : found;
}
