// What the page is given. Both the command and the page's script import this.

import type { Report } from "../../model/report.ts";
import type { Excerpt } from "../../source/excerpts.ts";
import type { ClassResults, Grade, ReviewItem } from "../results.ts";

export const DASHBOARD_SCHEMA = "nimgrade/dashboard/2";

/** Details are compressed in lots of this many students, and a lot is unpacked only to be shown. */
export const LOT_SIZE = 50;

/** What each final result is called, in the order in which the table sorts them. */
export const OUTCOMES = {
  error: "not graded",
  missing: "missing",
  failed: "failed",
  partial: "partial",
  passed: "passed",
  excused: "excused",
} as const;

export interface Overview
  extends Pick<ClassResults, "title" | "source" | "seed" | "points" | "scoresDocumentation" | "notes"> {
  schema: typeof DASHBOARD_SCHEMA;
  rows: StudentRow[];
  checks: Cohort[];
  mistakes: Cohort[];
  review: ReviewRow[];
}

export interface StudentRow extends Pick<Grade, "student" | "name" | "score" | "daysLate" | "reason"> {
  /** Other names that a search should find, such as the download's spelling and the email address. */
  aliases: string;
  group: string;
  /** After overrides and penalties. */
  outcome: keyof typeof OUTCOMES;
  isOverridden: boolean;
  lateness: "late" | "unknown" | "no";
}

export interface ReviewRow extends ReviewItem {
  /** The student's place in the class. Absent when the item is about an id that fits nobody. */
  index?: number;
}

/** Students who have something in common, by their place in the class. */
export interface Cohort {
  label: string;
  detail: string;
  students: number[];
}

export interface Detail extends Pick<Grade, "commit" | "submittedAt"> {
  report?: Report;
  excerpts: Excerpt[];
  /** The text report. */
  text: string;
}

export function lotId(index: number): string {
  return `lot-${Math.floor(index / LOT_SIZE)}`;
}
