// Compares each score with the gradebook's cell, and with what earlier runs let out.
import type { Graded } from "../class.ts";
import type { Release } from "../memory/run-file.ts";
import type { ReviewItem } from "../results.ts";
import { AWAITS_GRADE } from "../tables/gradebook.ts";
import { parseNumber } from "../tables/table.ts";

const NO_GRADE = /^(|-|n\/a)$/i;

/** The number in a student's cell. Blackboard writes `Needs Grading(7.00)` when a new attempt follows a grade. */
function gradeIn({ student }: Graded): number | undefined {
  return parseNumber(student.person?.line?.cell.replace(/^.*\((.+)\)$/, "$1") ?? "");
}

/** Sites keep two decimals. */
function isInCell(graded: Graded, score: number | null): boolean {
  return score !== null && Math.abs((gradeIn(graded) ?? Number.NaN) - score) < 0.00501;
}

export function changesCell(graded: Graded): boolean {
  return graded.student.person?.line !== undefined && !isInCell(graded, graded.grade.score);
}

/** The score would replace a grade that somebody else entered. */
export function keptGrade(graded: Graded): ReviewItem[] {
  const { student, grade, past } = graded;
  const { cell = "", place } = student.person?.line ?? {};
  const isFree =
    NO_GRADE.test(cell) || AWAITS_GRADE.test(cell) || past.uploaded?.some((it) => isInCell(graded, it));
  if (grade.score === null || isFree || !changesCell(graded)) return [];
  const detail = `${place} holds ${cell}, which no run has uploaded, and this run gives ${grade.score}.`;
  return [{ student: grade.student, kind: "kept-grade", detail }];
}

/** For a score that goes out, and is lower than the gradebook's or the last run's. */
export function lowered(graded: Graded): ReviewItem[] {
  const { grade, basis, past } = graded;
  const inCell = gradeIn(graded);
  const before =
    inCell === undefined
      ? past.released?.at(-1)
      : past.released?.findLast(({ score }) => isInCell(graded, score));
  const score = before?.score ?? inCell;
  if (score === undefined || grade.score === null || grade.score >= score || isInCell(graded, grade.score))
    return [];
  const differs = (key: keyof typeof basis): boolean =>
    before?.[key] !== undefined && before[key] !== basis[key];
  const causes = [
    basis.isOverridden && "an override sets it",
    before === undefined && "it replaces a grade that somebody else entered",
    differs("isOverridden") && "an override was taken back",
    differs("work") && "other work counts",
    differs("share") && "the work counts as later",
    differs("rules") && "the assignment, its settings or nimgrade changed",
    "the work, the rules or the points changed",
  ];
  const detail = `The score falls from ${score} to ${grade.score}, because ${causes.find(Boolean)}. ${grade.reason}`;
  return [{ student: grade.student, kind: "lowered", detail: detail.trim() }];
}

/** What is remembered of a score that goes out. `book` is the digest of the gradebook's export. */
export function releaseOf(graded: Graded, book: string | undefined): Release {
  const { grade, basis, news, past } = graded;
  const before = past.released?.findLast(({ score }) => score === grade.score);
  const isNew =
    before?.news !== undefined && (before.news !== news || (book !== undefined && before.newIn === book));
  return { ...basis, score: grade.score ?? 0, news, ...(isNew && { newIn: book }) };
}

/** The student has not been told: the score is not the export's, or it is the same score for other reasons. */
export function hasNews(graded: Graded, book: string): boolean {
  return changesCell(graded) || releaseOf(graded, book).newIn === book;
}
