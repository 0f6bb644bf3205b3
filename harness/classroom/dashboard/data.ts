// What the page is given. Both the command and the page's script import this.

import type { Report } from "../../model/report.ts";
import type { Excerpt } from "../../source/excerpts.ts";
import type { ClassResults, Grade, Outcome, Override, ReviewItem } from "../results.ts";

export const DASHBOARD_SCHEMA = "nimgrade/dashboard/3";

/** Details are compressed in lots of this many students, and a lot is unpacked only to be shown. */
export const LOT_SIZE = 50;

export interface Overview
  extends Pick<ClassResults, "title" | "source" | "seed" | "points" | "scoresDocumentation" | "notes"> {
  schema: typeof DASHBOARD_SCHEMA;
  /** What went undone, such as an upload that was not written. */
  warnings: string[];
  /** The command that applies the downloaded overrides. */
  command: string;
  /** The overrides file of this run, which the download replaces. */
  overridesPath?: string;
  rows: StudentRow[];
  /** The groups of students who handed in the same code, by their places in the class. */
  copies: number[][];
  checks: Cohort[];
  mistakes: Cohort[];
  review: ReviewRow[];
}

export interface StudentRow extends Pick<Grade, "student" | "name" | "score" | "daysLate" | "reason"> {
  /** The download's spelling of the name, if that is another. */
  alias: string;
  /** Their other ids, emails and logins. */
  ids: string[];
  group: string;
  /** After overrides and penalties. */
  outcome: Outcome;
  override?: Override;
  held: Grade["held"];
  /** Changes with the work, and with all else that a decision about its score rests on. */
  basis: string;
  lateness: "late" | "unknown" | "no";
}

export interface ReviewRow extends ReviewItem {
  /** The student's place in the class. Absent when the item is about an id that fits nobody. */
  index?: number;
}

/** Students who have something in common, by their place in the class. */
export interface Cohort {
  /** The same in every run. */
  key: string;
  label: string;
  detail: string;
  students: number[];
}

export interface Detail extends Pick<Grade, "commit"> {
  /** In the deadline's zone. */
  handedIn?: string;
  report?: Report;
  excerpts: Excerpt[];
  /** The text report. */
  text: string;
}

export const OVERRIDES_FILE = "overrides.csv";

export function lotId(index: number): string {
  return `lot-${Math.floor(index / LOT_SIZE)}`;
}
