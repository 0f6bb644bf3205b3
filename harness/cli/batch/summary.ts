// What `batch` prints.

import { join } from "node:path";
import type { Graded } from "../../classroom/class.ts";
import { distinct, groupBy } from "../../classroom/collections.ts";
import type { Course } from "../../classroom/course.ts";
import { FILES, type Published } from "../../classroom/outputs/publish.ts";
import {
  countsOf,
  describeStudent,
  type Grade,
  isUnsettled,
  type ReviewItem,
} from "../../classroom/results.ts";
import type { Audit } from "../../classroom/review/audit.ts";
import { REVIEW_KINDS } from "../../classroom/review/kinds.ts";
import { CONFIG_FILE } from "../../model/settings.ts";
import { inertLine, plural, someOf } from "../../model/text.ts";
import { withoutCommands } from "../../reporters/workflow.ts";

export function opening({ download, students, notes }: Course, assignment: string, seed: number): string {
  const noun = students.some(({ group }) => group !== null) ? "submission" : "student";
  const found = `Found ${download.description}: ${plural(download.submissions.length, noun)}.`;
  return paragraph([`${found} Grading ${assignment} with seed ${seed}.`, ...notes]);
}

export function closing(
  { gradebook, memory }: Course,
  published: Published,
  out: string,
  audit?: Audit,
): string {
  const { students: all, review } = published;
  const grades = all.map(({ grade }) => grade);
  const sections = [
    totals(all, review),
    changes(
      all,
      memory.others.flatMap(({ row }) => row?.id ?? []),
    ),
    section(
      "No verdict from this run (this is not a zero):",
      grades.filter(isUnsettled).map((it) => `${describe(it)}: ${it.reason}`),
    ),
    gradebook === undefined ? [] : gradebookLines(all, published),
    reviewLines(review, grades),
    audit === undefined ? [] : auditLines(audit),
    published.warnings,
    published.names.map((name) => `Wrote ${join(out, name)}`),
  ];
  return sections.map((lines) => (lines.length > 0 ? `\n${paragraph(lines)}` : "")).join("");
}

/** Lines of text, any of which may come from a student, as a paragraph for a terminal or a CI log. */
function paragraph(lines: string[]): string {
  return withoutCommands(lines.map((line) => `${inertLine(line)}\n`).join(""));
}

function totals(all: Graded[], review: ReviewItem[]): string[] {
  const counts = countsOf(all.map(({ grade }) => grade));
  const { passed, partial, failed, error, missing, excused, late, overridden } = counts;
  const outcomes = [
    `${passed} passed`,
    partial > 0 && `${partial} partial`,
    `${failed} failed`,
    `${error} could not be graded`,
    missing > 0 && `${missing} handed in nothing`,
    excused > 0 && `${excused} excused`,
  ];
  const withWork = all.filter(({ grade }) => grade.status !== "missing");
  const reused = withWork.filter(({ isReused }) => isReused).length;
  const remembered = withWork.filter(({ isRemembered }) => isRemembered).map(({ grade }) => describe(grade));
  const undocumented = review.filter(({ kind }) => kind === "documentation").length;
  const lines = [
    `${plural(all.length, "student")}: ${outcomes.filter(Boolean).join(", ")}.`,
    reused > 0 && `${withWork.length - reused} graded now, ${reused} unchanged since an earlier run.`,
    remembered.length > 0 && `Work from an earlier run's input counts for ${someOf(remembered)}.`,
    late + overridden > 0 && `${late} late, ${overridden} overridden.`,
    undocumented > 0 &&
      `${plural(undocumented, "zero")} for documentation alone. To make that advice, put "advice": ["documentation"] in ${CONFIG_FILE}.`,
  ];
  return lines.filter((line) => line !== false);
}

/** `gone` are the ids of the last run that are nobody's in this one. */
function changes(all: Graded[], gone: string[]): string[] {
  if (gone.length === 0 && all.every(({ past }) => past.row === undefined)) return [];
  const changed = all
    .filter(({ past, grade }) => (past.row?.score ?? null) !== grade.score)
    .map(({ past: { row }, grade }) => {
      const now = `${grade.score ?? "none"}${grade.held.length > 0 ? " (held)" : ""}`;
      return `${describe(grade)}: ${row === undefined ? "new" : (row.score ?? "none")} -> ${now}`;
    });
  const present = new Set(all.map(({ grade }) => grade.student));
  return [
    ...(changed.length === 0 ? ["No score changed."] : section("Scores that changed:", changed)),
    ...section(
      "No longer in the class:",
      gone.filter((id) => !present.has(id)),
    ),
  ];
}

function gradebookLines(all: Graded[], { changed }: Published): string[] {
  const those = (test: (graded: Graded, hasRow: boolean) => boolean): string[] =>
    all.filter((it) => test(it, it.student.person?.line !== undefined)).map(({ grade }) => describe(grade));
  const isAbsent = ({ status, score, isExcused }: Grade): boolean =>
    status === "missing" && score === null && !isExcused;
  return [
    ...(changed === undefined ? [] : [`${FILES.upload} changes ${plural(changed, "grade")}.`]),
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

function reviewLines(review: ReviewItem[], grades: Grade[]): string[] {
  if (review.length === 0) return ["Nothing needs review."];
  const held = new Map(grades.map((it) => [it.student, it.held]));
  const holds = ({ student, kind }: ReviewItem): boolean => held.get(student)?.includes(kind) ?? false;
  const byKind = (items: ReviewItem[]): string[] =>
    [...groupBy(items, ({ kind }) => kind)].map(
      ([kind, own]) =>
        `${REVIEW_KINDS[kind].title} (${kind}): ${someOf(distinct(own.map(({ student }) => student)), 6)}`,
    );
  const count = plural(countsOf(grades).held, "score");
  return [
    ...section(
      `${count} held back from the uploads, until you give an override or --accept KIND:`,
      byKind(review.filter(holds)),
    ),
    ...section("Look at these before you publish:", byKind(review.filter((it) => !holds(it)))),
    `${FILES.review} and ${FILES.dashboard} have the details, and say what to do.`,
  ];
}

function describe({ student, name, rosterName }: Grade): string {
  return describeStudent({ student, name: rosterName ?? name });
}

function section(heading: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [heading, ...lines.map((line) => `  ${line}`)];
}

function auditLines({ tried, items, catching }: Audit): string[] {
  const start = `The audit tried ${plural(tried.works, "passing submission")} on ${plural(tried.cases, "nearby case")}.`;
  if (items.length === 0) return [`${start} None differs.`];
  return [
    `${start} These would catch the ${plural(items.length, "student")} who differ${items.length === 1 ? "s" : ""}:`,
    ...catching.map(({ check, source }) => `  ${check}:  ${source}`),
  ];
}
