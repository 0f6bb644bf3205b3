import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { formatByName } from "../grading/submission/language.ts";
import type { Assignment } from "../model/assignment.ts";
import { GraderFault } from "../model/fault.ts";
import type { Expectation } from "../model/fixture.ts";
import { failedChecks, type Report } from "../model/report.ts";
import { isExpectation } from "../model/schemas/validators.ts";
import { packagePath } from "../runtimes/node/installation.ts";
import { readChecked } from "../runtimes/node/json-file.ts";

/** A submission whose verdict is known. */
export interface KnownCase {
  /** Its path in the package, with `/`. */
  name: string;
  path: string;
  assignment: string;
  expected: Expectation;
}

/** An assignment's references, starters and fixtures. */
export function knownCases({ id }: Assignment): KnownCase[] {
  const inside = (folder: string): Omit<KnownCase, "expected">[] => {
    if (!existsSync(packagePath(folder)))
      throw new GraderFault("usage", `This copy of nimgrade has no ${folder} to verify.`);
    const names = readdirSync(packagePath(folder)).filter((name) => !name.startsWith("."));
    return names
      .sort()
      .map((name) => ({ name: `${folder}/${name}`, path: packagePath(folder, name), assignment: id }));
  };
  const files = (folder: string, expected: Expectation): KnownCase[] =>
    inside(folder).flatMap((it) => (formatByName(it.name) === undefined ? [] : [{ ...it, expected }]));
  return [
    ...files(`reference/${id}`, { about: "reference", score: 10 }),
    ...files(`specs/${id}/starter`, { about: "starter", score: 0 }),
    ...[...inside(`fixtures/${id}/right`), ...inside(`fixtures/${id}/wrong`)].map((it) => ({
      ...it,
      expected: readChecked(join(it.path, "expected.json"), isExpectation),
    })),
  ];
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
