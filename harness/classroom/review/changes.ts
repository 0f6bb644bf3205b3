// Compares each score with the gradebook's cell, and with what earlier runs let out.
import type { Graded } from "../class.ts";
import type { Release } from "../memory/run-file.ts";
import type { ReviewItem } from "../results.ts";
import { AWAITS_GRADE } from "../tables/gradebook.ts";
import { parseNumber } from "../tables/table.ts";

const NO_GRADE = /^(|-|n\/a)$/i;
/** Sites keep two decimals. */
const ROUNDING = 0.00501;

/** The number in a student's cell. Blackboard writes `Needs Grading(7.00)` when a new attempt follows a grade. */
function gradeIn({ student }: Graded): number | undefined {
  return parseNumber(student.person?.line?.cell.replace(/^.*\((.+)\)$/, "$1") ?? "");
}

function isInCell(graded: Graded, score: number | null): boolean {
  return score !== null && Math.abs((gradeIn(graded) ?? Number.NaN) - score) < ROUNDING;
}

/** `book` is the digest of the gradebook's export. It says nothing of a cell that was uploaded over it. */
export function changesCell(graded: Graded, book: string): boolean {
  const { student, grade, past } = graded;
  return student.person?.line !== undefined && (past.uploadedOver === book || !isInCell(graded, grade.score));
}

/** Once a cell shows one of our scores, an earlier one can come back to it only by somebody's hand. */
export function possibleUploads(graded: Graded): number[] {
  const { uploaded = [] } = graded.past;
  return uploaded.slice(
    Math.max(
      uploaded.findIndex((it) => isInCell(graded, it)),
      0,
    ),
  );
}

/** The score would replace a grade that somebody else entered. */
export function keptGrade(graded: Graded): ReviewItem[] {
  const { student, grade, past } = graded;
  const { cell = "", place } = student.person?.line ?? {};
  const isFree =
    NO_GRADE.test(cell) || AWAITS_GRADE.test(cell) || past.uploaded?.some((it) => isInCell(graded, it));
  if (grade.score === null || isFree || isInCell(graded, grade.score)) return [];
  const detail = `${place} holds ${cell}, which somebody else entered, and this run gives ${grade.score}.`;
  return [{ student: grade.student, kind: "kept-grade", detail }];
}

/** For a score that goes out, and is lower than the gradebook's or the last run's. */
export function lowered(graded: Graded, book: string | undefined): ReviewItem[] {
  const { grade, basis, past } = graded;
  const [inCell, last] = [gradeIn(graded), past.released?.at(-1)];
  const isOutdated = inCell === undefined || (past.uploadedOver === book && (last?.score ?? 0) > inCell);
  const before = isOutdated ? last : past.released?.findLast(({ score }) => isInCell(graded, score));
  const score = before?.score ?? inCell;
  if (score === undefined || grade.score === null || score - grade.score < ROUNDING) return [];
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

/** An override keeps down the score of work that did not pass when it was given, and does now. */
export function oldOverride({ grade, past }: Graded): ReviewItem[] {
  const { student, override, gradedScore, points } = grade;
  if (!override || override.score >= points || !gradedScore || past.decision?.wasPassing !== false) return [];
  const detail = `The work passes, but an override of ${override.score} from before it did still sets the score.`;
  return [{ student, kind: "old-override", detail }];
}

/** What is remembered of a score that goes out. */
export function releaseOf(graded: Graded, book: string | undefined): Release {
  const { grade, basis, news, past } = graded;
  const before = past.released?.findLast(({ score }) => score === grade.score);
  const isNew =
    before?.news !== undefined && (before.news !== news || (book !== undefined && before.newIn === book));
  return { ...basis, score: grade.score ?? 0, news, ...(isNew && { newIn: book }) };
}

/** The student has not been told: the score is not the export's, or it is the same score for other reasons. */
export function hasNews(graded: Graded, book: string): boolean {
  return changesCell(graded, book) || releaseOf(graded, book).newIn === book;
}
