// What the page is given. Both the command and the page's script import this.
import type { Advice, FailedCheck } from "../../model/report.ts";
import type { Cohort } from "../mistakes.ts";
import type { Excerpt } from "../workers/excerpts.ts";

export const DASHBOARD_SCHEMA = "nimgrade/dashboard/1";

/** Details are compressed in lots of this many students, and a lot is unpacked only to be shown. */
export const LOT_SIZE = 50;

export interface About {
  title: string;
  source: string;
  seed: number;
  scoresDocumentation: boolean;
  notes: string[];
}

export interface Overview extends About {
  schema: typeof DASHBOARD_SCHEMA;
  rows: StudentRow[];
  checks: Cohort[];
  mistakes: Cohort[];
  /** Those whose zero is for documentation alone. */
  undocumented: number[];
}

export interface StudentRow {
  student: string;
  name: string;
  score: number | null;
  gradedScore: number | null;
  status: "passed" | "failed" | "error";
  late: boolean | null;
  reason: string;
  commit: string | null;
}

export interface Detail {
  failures: FailedCheck[];
  advice: Advice[];
  excerpts: Excerpt[];
}
