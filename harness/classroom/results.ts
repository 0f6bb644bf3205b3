// What is known of a class once it is graded. Every output is made from this.

import type { Report } from "../model/report.ts";
import type { Excerpt } from "../source/excerpts.ts";
import type { ReviewKind } from "./review/kinds.ts";

/** One student's result, after groups, deadlines and appeals. It is the `grade` of their JSON report. */
export interface Grade {
  /** The roster's id, or else the gradebook's, or else the download's. */
  student: string;
  name: string;
  /** The name in the roster or the gradebook. Null for someone who is in neither. */
  rosterName: string | null;
  email?: string;
  group: string | null;
  /** What goes in the gradebook, from 0 to `points`. Null when there is nothing to put there. */
  score: number | null;
  /** What a pass is worth. */
  points: number;
  /** Before any override. `missing` is for a student who has no submission. */
  status: Report["status"] | "missing";
  isExcused: boolean;
  /** Whether the last attempt or commit was late, which may not be the one that counts. Null where it is not known. */
  late: boolean | null;
  /** How many days had begun since the deadline when the work that counts came. Null where it is not known. */
  daysLate: number | null;
  reason: string;
  /** What the checks alone gave: 10 or 0. */
  gradedScore: Report["score"];
  override: Override | null;
  /** The id of the submission that counts, which may be a partner's or a group's. */
  submission: string | null;
  submittedAt: string | null;
  branch: string | null;
  commit: string | null;
  laterCommits: number | null;
  /** This run could not grade the work, so an earlier run's verdict stands. */
  isKept: boolean;
  /** The doubts that keep `score` out of the uploads. With none, it is settled. */
  held: ReviewKind[];
}

export interface Override {
  score: number;
  /** For the staff alone. */
  reason: string;
  /** For the student. */
  feedback?: string;
}

/** Words that the overrides file may have in place of a score. */
export const DECISIONS = {
  /** Lets the held score go out. With a number, as in `accept 9`, it lets only that score go. */
  accept: "accept",
  /** Takes back an earlier run's override, acceptance or extension. */
  undo: "none",
} as const;

/** A failed check, cut down to what is needed to compare students. */
export interface Mistake {
  check: string;
  title: string;
  kind: string;
  hintId?: string;
  hintTitle?: string;
  hint?: string;
}

export interface StudentResult {
  grade: Grade;
  mistakes: Mistake[];
  /** The student's text report. */
  text: string;
  /** Every id, login and email by which the student is known. */
  ids: string[];
  /** Changes with the work that counts. Empty when there is none. */
  digest: string;
}

export interface ReviewItem {
  /** A grade's `student`, or the id in a table's row that fits nobody. */
  student: string;
  kind: ReviewKind;
  detail: string;
}

export interface ClassResults {
  title: string;
  /** What kind of download it was, such as "a Canvas download". */
  source: string;
  seed: number;
  points: number;
  scoresDocumentation: boolean;
  /** How the input was understood. */
  notes: string[];
  /** What must be known before uploading, such as why a file was not written. */
  warnings: string[];
  /** The deadline's zone: a name such as `Europe/Berlin`, or an offset such as `+02:00`. */
  timeZone?: string;
  /** This run's command line for a shell, without `--overrides` and `--accept`. */
  command: string;
  overridesPath?: string;
  /** The whole class, with those who handed in nothing, sorted by id. */
  students: StudentResult[];
  review: ReviewItem[];
  /** Sets of students whose files are alike, with one student for each group that worked together. */
  copies: string[][];
  /** The verdict and the code of the student at this index, read from disk. Undefined without a verdict. */
  workOf(index: number): { report: Report; excerpts: Excerpt[] } | undefined;
}

export function describeStudent({ student, name }: Pick<Grade, "student" | "name">): string {
  return name === "" || name === student ? student : `${student} (${name})`;
}

/** Whether this run failed to give a student's work a verdict, and no override makes up for it. */
export function isUnsettled({ status, isKept, override }: Grade): boolean {
  return (status === "error" || isKept) && override === null;
}

/** What each final result is called, after overrides and penalties. */
export const OUTCOMES = {
  error: "not graded",
  missing: "missing",
  failed: "failed",
  partial: "partial",
  passed: "passed",
  excused: "excused",
} as const;

export type Outcome = keyof typeof OUTCOMES;

export function outcomeOf({ isExcused, status, override, score, points }: Grade): Outcome {
  if (isExcused) return "excused";
  if (status === "missing" && override === null) return "missing";
  if (score === null) return "error";
  if (score >= points) return "passed";
  return score > 0 ? "partial" : "failed";
}

export type Counts = Record<Outcome | "late" | "overridden" | "held", number>;

/** The terminal and the dashboard both show these, and each is a count of a column of `grades.csv`. */
export function countsOf(grades: Grade[]): Counts {
  const count = (test: (grade: Grade) => boolean | null): number => grades.filter(test).length;
  const outcomes = Object.keys(OUTCOMES).map((it) => [it, count((grade) => outcomeOf(grade) === it)]);
  return {
    ...(Object.fromEntries(outcomes) as Record<Outcome, number>),
    late: count(({ late }) => late),
    overridden: count(({ override }) => override !== null),
    held: count(({ held }) => held.length > 0),
  };
}
