import { GraderFault, toGraderError } from "../model/fault.ts";
import type { Grader } from "../model/grader.ts";
import { type Failure, MAX_SCORE, REPORT_SCHEMA, type Report } from "../model/report.ts";
import { isModulePath, type Settings } from "../model/settings.ts";
import type { Source } from "../model/source.ts";
import { isPassing, tryOut } from "./attempt.ts";
import { ambiguity, type Choice, type Identity, identify } from "./identify.ts";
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
  try {
    const identity = identify(grader, source);
    const report = await gradeBest(grader, identity);
    return report.status === "passed" ? report : await weighOthers(grader, identity, report);
  } catch (error) {
    return errorReport(error, headingOf(grader));
  }
}

async function gradeBest(grader: Grader, identity: Identity): Promise<Report> {
  if (identity.subject === undefined) {
    const heading = { assignment: identity.assignment.id, seed: grader.settings.seed };
    return emptyHandedReport({ kind: "missing-file", message: identity.whyNone }, heading);
  }
  const report = await gradeChoice(grader, identity);
  // Where it makes no difference which of several files is meant, nobody has to be asked.
  for (const equal of identity.equals) {
    const { score } = await gradeChoice(grader, equal);
    if (score !== report.score) throw ambiguity([identity.subject.entry, equal.subject.entry]);
  }
  return report;
}

/** Looks for a file that would pass. It changes the grade only if the graded file did no more than import it. */
async function weighOthers(grader: Grader, identity: Identity, first: Report): Promise<Report> {
  const passes = ({ checks }: Report): number => checks.filter(({ status }) => status === "passed").length;
  let report = first;
  for (const other of identity.others()) {
    const second = await gradeChoice(grader, other);
    if (other.isSameWork && (passes(second) > passes(report) || second.status === "passed")) report = second;
    if (report.status === "passed") break;
    if (second.status !== "passed") continue;
    const wanted = report.submission.entry ?? grader.settings.entry;
    const message = `${other.subject.entry} would score ${MAX_SCORE}, but it is not the file that is graded. If it is your work, hand it in as ${wanted}.`;
    return sanitise({ ...report, advice: [{ id: "other-file-passes", message }, ...report.advice] });
  }
  return report;
}

async function gradeChoice(grader: Grader, { subject, advice }: Choice): Promise<Report> {
  const report = blankReport({ assignment: subject.assignment.id, seed: grader.settings.seed });
  try {
    const language = languageOf(subject.format);
    report.submission = { entry: subject.entry, language, sha256: digestOf(grader, subject) };
    const plan = await grader.planFor(subject.assignment);
    const { verdict, isolation, lacking } = await tryOut(grader, subject, plan);
    report.isolation = isolation;
    if (lacking !== undefined) throw new GraderFault("environment", lacking);
    return sanitise(scored(report, { ...verdict, advice: [...advice, ...verdict.advice] }));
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
