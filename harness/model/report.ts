export const REPORT_SCHEMA = "nimgrade/report/1";
export const MAX_SCORE = 10;
export const MOST_TRACE_STEPS = 8;

export type Language = "typescript" | "javascript" | "python";

/** What stood between the student's code and the machine. */
export type Isolation = "quickjs" | "wasm" | "bubblewrap" | "unprivileged-user" | "process";

/** A place in the submission. `file` is relative to it; in a notebook, `line` counts within `cell`. */
export interface Location {
  file: string;
  line: number;
  column?: number;
  cell?: number;
}

export type FailureKind =
  | "missing-file"
  | "unreadable-file"
  | "too-large"
  | "syntax-error"
  | "missing-export"
  | "missing-package"
  | "missing-documentation"
  | "unsupported"
  | "exception"
  | "stack-overflow"
  | "timeout"
  | "memory"
  | "output-limit"
  | "exit"
  | "input"
  | "crash"
  | "wrong-value"
  | "wrong-type"
  | "wrong-output"
  | "wrong-file"
  | "wrong-exit"
  | "changed-input"
  | "shared-result"
  | "forbidden-construct"
  | "missing-construct"
  | "too-much-work"
  | "wrong-graph"
  | "wrong-path"
  | "missing-move";

/** Why a check failed. Every text is free of control codes other than line feeds. */
export interface Failure {
  kind: FailureKind;
  message: string;
  /** The smallest call that shows the fault, in the student's syntax and spelling. */
  call?: string;
  /** An earlier call that left something behind, without which `call` goes differently. */
  after?: string;
  expected?: string;
  actual?: string;
  /** Where printed text first departs from what was expected, both counted from 1. */
  difference?: { line: number; column: number };
  /** What the student's code printed during the call. */
  printed?: string;
  /** What it wrote to standard error. */
  stderr?: string;
  /** What a terminal showed up to the failure: a dialogue, or statements with what they gave. */
  transcript?: string;
  hint?: string;
  /** Names the recognised mistake, for grouping students who share it. */
  hintId?: string;
  /** The recognised mistake in a few words, as a heading for those students. */
  hintTitle?: string;
  location?: Location;
  /** The numbered source lines around `location`. */
  frame?: string;
  /** A small edit of the line at `location` was found that passes this check, and the others of its suite. */
  hasSmallFix?: true;
  /** How the call got there: a short list of the student's own lines, as they ran. */
  trace?: TraceStep[];
}

/** One line of the student's code as it ran. */
export interface TraceStep {
  location: Location;
  /** The line itself, without its indentation. */
  code: string;
  /** What came of it, in the student's syntax: the variables that it changed, the branch taken, the result. */
  effect?: string;
  /** How many steps, such as the turns of a long loop, were left out before this one. */
  folded?: number;
}

export type CheckResult = { id: string; suite: string; title: string } & (
  | { status: "passed" }
  | { status: "failed"; failure: Failure }
  | { status: "skipped"; blockedBy: string }
);

export type FailedCheck = Extract<CheckResult, { status: "failed" }>;

/** Something unwise. It never changes the score. */
export interface Advice {
  id: string;
  message: string;
  location?: Location;
  /** It is about input that the assignment does not score. */
  exotic?: true;
}

/** Why no grade could be given. It is never the student's zero. */
export interface GraderError {
  kind: "usage" | "ambiguous-entry" | "environment" | "refused" | "internal";
  message: string;
}

export interface SubmissionInfo {
  /** The three are null when no entry file was found. */
  entry: string | null;
  language: Language | null;
  /** Of the entry file's bytes. */
  sha256: string | null;
}

/** Holds no clock time and no absolute path: the same submission and seed give the same bytes. */
export interface Report {
  schema: typeof REPORT_SCHEMA;
  /** Null only when an error came before the assignment was known. */
  assignment: string | null;
  submission: SubmissionInfo;
  seed: number;
  status: "passed" | "failed" | "error";
  score: 0 | 10 | null;
  maxScore: typeof MAX_SCORE;
  /** Null when no student code was run. */
  isolation: Isolation | null;
  checks: CheckResult[];
  advice: Advice[];
  error?: GraderError;
}

export function failedChecks(report: Report): FailedCheck[] {
  return report.checks.filter((check) => check.status === "failed");
}

export function describeLocation({ file, line, cell }: Location): string {
  return cell === undefined ? `${file}:${line}` : `${file}, cell ${cell}, line ${line}`;
}
