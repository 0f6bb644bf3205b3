import { GraderFault, toGraderError } from "../model/fault.ts";
import type { Grader } from "../model/grader.ts";
import { type Failure, MAX_SCORE, REPORT_SCHEMA, type Report } from "../model/report.ts";
import { isModulePath, type Settings } from "../model/settings.ts";
import type { Source } from "../model/source.ts";
import { isPassing, tryOut } from "./attempt.ts";
import { identify } from "./identify.ts";
import type { Verdict } from "./judge/judge.ts";
import { LOAD_CHECK } from "./judge/loading.ts";
import { sanitise } from "./judge/sanitise.ts";
import type { Subject } from "./open.ts";
import { MAX_NOTEBOOK_BYTES } from "./submission/code.ts";
import { languageOf } from "./submission/language.ts";

/** The start of every report: nothing known, and so no grade. */
export function blankReport({ assignment, seed }: Pick<Settings, "assignment" | "seed">): Report {
  return {
    schema: REPORT_SCHEMA,
    assignment: assignment === undefined || isModulePath(assignment) ? null : assignment,
    submission: { entry: null, language: null, sha256: null },
    seed,
    status: "error",
    score: null,
    maxScore: MAX_SCORE,
    isolation: null,
    checks: [],
    advice: [],
  };
}

/** A report that gives no grade, for whatever was thrown. */
export function errorReport(error: unknown, settings: Pick<Settings, "assignment" | "seed">): Report {
  return sanitise({ ...blankReport(settings), error: toGraderError(error) });
}

/** A zero for a submission in which there is nothing to run. */
export function emptyHandedReport(failure: Failure, settings: Pick<Settings, "assignment" | "seed">): Report {
  const check = {
    id: LOAD_CHECK,
    suite: "load",
    title: "There is a file to grade",
    status: "failed",
    failure,
  } as const;
  return sanitise(scored(blankReport(settings), { checks: [check], advice: [] }));
}

/** Grades one submission. It never rejects: a fault of ours becomes a report with status `error`. */
export async function gradeSource(grader: Grader, source: Source): Promise<Report> {
  const report = blankReport(headingOf(grader));
  try {
    const identity = identify(grader, source);
    const { assignment, subject } = identity;
    report.assignment = assignment.id;
    if (subject === undefined) {
      const failure: Failure = { kind: "missing-file", message: identity.whyNone };
      return emptyHandedReport(failure, { assignment: assignment.id, seed: report.seed });
    }
    const language = languageOf(subject.format);
    report.submission = { entry: subject.entry, language, sha256: digestOf(grader, subject) };
    const plan = await grader.planFor(assignment);
    const { verdict, isolation, lacking } = await tryOut(grader, subject, plan);
    report.isolation = isolation;
    if (lacking !== undefined) throw new GraderFault("environment", lacking);
    return sanitise(scored(report, { ...verdict, advice: [...identity.advice, ...verdict.advice] }));
  } catch (error) {
    return sanitise({ ...report, error: toGraderError(error) });
  }
}

/** What a report says before anything is known of the submission. */
export function headingOf({ assignments, settings }: Grader): Pick<Settings, "assignment" | "seed"> {
  return { assignment: assignments.length === 1 ? assignments[0].id : undefined, seed: settings.seed };
}

function scored(report: Report, { checks, advice }: Verdict): Report {
  if (isPassing({ checks, advice })) return { ...report, status: "passed", score: MAX_SCORE, checks, advice };
  if (!checks.some((check) => check.status === "failed"))
    throw new Error("checks were skipped, though none failed");
  return { ...report, status: "failed", score: 0, checks, advice };
}

function digestOf({ host }: Grader, { source, entry }: Subject): string | null {
  const files = host.openFiles(source);
  return files.size(entry) > MAX_NOTEBOOK_BYTES ? null : host.sha256(files.read(entry));
}
