// What is known of a class once it is graded. Every output is made from this.

import type { Report } from "../model/report.ts";
import type { Excerpt } from "../source/excerpts.ts";

/** One student's result, after groups, deadlines and appeals. It is the `grade` of their JSON report. */
export interface Grade {
  /** The roster's id, or else the download's, or else the gradebook's. `name` is from the same place. */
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
  /** Null where it is not known. */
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
}

export interface Override {
  score: number;
  reason: string;
}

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
}

/** The reasons for a person to look at something before grades are published, the most pressing first. */
export const REVIEW_KINDS = {
  "no-grade": "No grade",
  "doubtful-join": "Doubtful join",
  "kept-grade": "Kept grade",
  "unknown-lateness": "Unknown lateness",
  "other-file": "Another file would pass",
  "run-order": "Notebook would pass as it was last run",
  "other-branch": "Work on another branch",
  draft: "Draft",
  documentation: "Zero for documentation alone",
  partner: "Partner without credit",
  copy: "Possible copy",
} as const;

export interface ReviewItem {
  /** A grade's `student`, or the id in a table's row that fits nobody. */
  student: string;
  kind: keyof typeof REVIEW_KINDS;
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
  /** The whole class, with those who handed in nothing, sorted by id. */
  students: StudentResult[];
  review: ReviewItem[];
  /** The verdict and the code of the student at this index, read from disk. Undefined without a verdict. */
  workOf(index: number): { report: Report; excerpts: Excerpt[] } | undefined;
}

/** Whether the work that counts came late. Unlike `grade.late`, it is null whenever that is in doubt. */
export function latenessOf({ late, daysLate }: Pick<Grade, "late" | "daysLate">): boolean | null {
  return daysLate === null ? late || null : daysLate > 0;
}

export function describeStudent({ student, name }: Pick<Grade, "student" | "name">): string {
  return name === "" || name === student ? student : `${student} (${name})`;
}

/** Whether this run failed to give a student's work a verdict, and no override makes up for it. */
export function isUnsettled({ status, isKept, override }: Grade): boolean {
  return (status === "error" || isKept) && override === null;
}
