// What `batch` prints.
import { join } from "node:path";
import type { Graded } from "../../classroom/class.ts";
import { groupBy } from "../../classroom/collections.ts";
import type { Course } from "../../classroom/course.ts";
import type { OutputFolder } from "../../classroom/outputs/folder.ts";
import { FILES, type Published } from "../../classroom/outputs/publish.ts";
import type { BatchRun } from "../../classroom/outputs/run-file.ts";
import {
  describeStudent,
  type Grade,
  isUnsettled,
  latenessOf,
  REVIEW_KINDS,
  type ReviewItem,
} from "../../classroom/results.ts";
import { CONFIG_FILE } from "../../model/settings.ts";
import { inertLine, plural, someOf } from "../../model/text.ts";
import { withoutCommands } from "../../reporters/workflow.ts";

export function opening({ download, students, notes }: Course, assignment: string, seed: number): string {
  const noun = students.some(({ group }) => group !== null) ? "submission" : "student";
  const found = `Found ${download.description}: ${plural(download.submissions.length, noun)}.`;
  return paragraph([`${found} Grading ${assignment} with seed ${seed}.`, ...notes]);
}

export function closing(
  { gradebook }: Course,
  all: Graded[],
  published: Published,
  folder: OutputFolder,
): string {
  const grades = all.map(({ grade }) => grade);
  const sections = [
    totals(all, published.review),
    changes(folder.earlier?.students ?? [], all),
    section(
      "No verdict from this run (this is not a zero):",
      grades.filter(isUnsettled).map((it) => `${describe(it)}: ${it.reason}`),
    ),
    gradebook === undefined ? [] : gradebookLines(all, published),
    reviewLines(published.review),
    published.warnings,
    published.names.map((name) => `Wrote ${join(folder.path, name)}`),
  ];
  return sections.map((lines) => (lines.length > 0 ? `\n${paragraph(lines)}` : "")).join("");
}

/** Lines of text, any of which may come from a student, as a paragraph for a terminal or a CI log. */
function paragraph(lines: string[]): string {
  return withoutCommands(lines.map((line) => `${inertLine(line)}\n`).join(""));
}

function totals(all: Graded[], review: ReviewItem[]): string[] {
  const count = (test: (graded: Graded) => boolean | null): number => all.filter(test).length;
  const [passed, failed, error, missing = 0] = ["passed", "failed", "error", "missing"].map((it) =>
    count(({ grade }) => grade.status === it),
  );
  const absent = missing === 0 ? "" : `, ${missing} handed in nothing`;
  const reused = count(({ isReused }) => isReused);
  const late = count(({ grade }) => latenessOf(grade));
  const overridden = count(({ grade }) => grade.override !== null);
  const undocumented = review.filter(({ kind }) => kind === "documentation").length;
  const lines = [
    `${plural(all.length, "student")}: ${passed} passed, ${failed} failed, ${error} could not be graded${absent}.`,
    reused > 0 && `${all.length - missing - reused} graded now, ${reused} unchanged since an earlier run.`,
    late + overridden > 0 && `${late} late, ${overridden} overridden.`,
    undocumented > 0 &&
      `${plural(undocumented, "zero")} for documentation alone. To make that advice, put "advice": ["documentation"] in ${CONFIG_FILE}.`,
  ];
  return lines.filter((line) => line !== false);
}

function changes(earlier: BatchRun["students"], all: Graded[]): string[] {
  if (earlier.length === 0) return [];
  const before = new Map(earlier.map(({ id, score }) => [id, score]));
  // A roster that has been added since gives people other ids.
  const earlierId = ({ grade, student }: Graded): string =>
    [grade.student, student.person?.line?.id, ...student.own.map(({ submitter }) => submitter.id)].find(
      (id) => id !== undefined && before.has(id),
    ) ?? grade.student;
  const present = new Set(all.map(earlierId));
  const scoreBefore = (id: string): number | string => (before.has(id) ? (before.get(id) ?? "none") : "new");
  const changed = all
    .filter((it) => (before.get(earlierId(it)) ?? null) !== it.grade.score)
    .map((it) => `${describe(it.grade)}: ${scoreBefore(earlierId(it))} -> ${it.grade.score ?? "none"}`);
  const gone = [...before.keys()].filter((id) => !present.has(id));
  return [
    ...(changed.length === 0 ? ["No score changed."] : section("Scores that changed:", changed)),
    ...section("No longer among the submissions:", gone),
  ];
}

function gradebookLines(all: Graded[], { filled, changed }: Published): string[] {
  const those = (test: (graded: Graded, hasRow: boolean) => boolean): string[] =>
    all.filter((it) => test(it, it.student.person?.line !== undefined)).map(({ grade }) => describe(grade));
  const isAbsent = ({ status, score, isExcused }: Grade): boolean =>
    status === "missing" && score === null && !isExcused;
  const upload = changed === undefined ? "" : ` ${FILES.upload} changes ${plural(changed, "grade")}.`;
  return [
    `Filled in ${plural(filled, "score")} in the gradebook.${upload}`,
    ...section(
      "Submitted, but not in the gradebook:",
      those(({ grade }, hasRow) => !hasRow && grade.status !== "missing"),
    ),
    ...section(
      "In the gradebook with no submission, and left as they were:",
      those(({ grade }, hasRow) => hasRow && isAbsent(grade)),
    ),
    ...section(
      "Excused, and left as they were:",
      those(({ grade }) => grade.isExcused),
    ),
  ];
}

function reviewLines(review: ReviewItem[]): string[] {
  if (review.length === 0) return ["Nothing needs review."];
  const lines = [...groupBy(review, ({ kind }) => kind)].map(
    ([kind, items]) =>
      `${REVIEW_KINDS[kind]}: ${someOf(
        items.map(({ student }) => student),
        6,
      )}`,
  );
  return section(`Look at these before you publish (${FILES.review} has the details):`, lines);
}

function describe({ student, name, rosterName }: Grade): string {
  return describeStudent({ student, name: rosterName ?? name });
}

function section(heading: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [heading, ...lines.map((line) => `  ${line}`)];
}
