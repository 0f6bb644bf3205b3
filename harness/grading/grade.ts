import { createHash } from "node:crypto";
import { judge, type Verdict } from "./judge/judge.ts";
import { LOAD_CHECK } from "./judge/loading.ts";
import { sanitise } from "./judge/sanitise.ts";
import { toGraderError } from "../model/fault.ts";
import type { Plan } from "../model/plan.ts";
import { type Failure, MAX_SCORE, REPORT_SCHEMA, type Report } from "../model/report.ts";
import type { Settings } from "../model/settings.ts";
import type { Source } from "../model/source.ts";
import { MAX_NOTEBOOK_BYTES } from "./submission/code.ts";
import { openFiles } from "./submission/files.ts";
import { languageOf } from "./submission/language.ts";
import { ruleOutOurFault } from "./blame.ts";
import { type Examination, examine } from "./examine.ts";
import { identify } from "./identify.ts";
import type { Subject } from "./open.ts";
import { planFor } from "../authoring/plans.ts";

export interface Grading {
  report: Report;
  /** A limit of wall time ran out with little processor time used. On a busy machine, try again alone. */
  stalled: boolean;
}

/** The start of every report: nothing known, and so no grade. */
export function blankReport({ assignment, seed }: Pick<Settings, "assignment" | "seed">): Report {
  return {
    schema: REPORT_SCHEMA,
    assignment: assignment ?? null,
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
export async function gradeSource(source: Source, settings: Settings): Promise<Grading> {
  const report = blankReport(settings);
  try {
    const identity = identify(source, settings.assignment);
    const { assignment, subject } = identity;
    report.assignment = assignment.id;
    if (subject === undefined) {
      const failure: Failure = { kind: "missing-file", message: identity.whyNone };
      return {
        report: emptyHandedReport(failure, { ...settings, assignment: assignment.id }),
        stalled: false,
      };
    }
    const language = languageOf(subject.format);
    report.submission = { entry: subject.entry, language, sha256: digestOf(subject) };
    const plan = await planFor(assignment, settings.seed);
    const { verdict, evidence, isolation, stalled } = await tryOut(subject, plan, settings);
    report.isolation = isolation;
    const graded = scored(report, { ...verdict, advice: [...identity.advice, ...verdict.advice] });
    if (graded.status === "failed") await ruleOutOurFault(graded, evidence, settings);
    return { report: sanitise(graded), stalled: stalled && graded.status === "failed" };
  } catch (error) {
    return { report: sanitise({ ...report, error: toGraderError(error) }), stalled: false };
  }
}

/** A notebook's last cells may prune its graph for a picture, or mend it. Either reading may earn the points. */
async function tryOut(
  subject: Subject,
  plan: Plan,
  settings: Settings,
): Promise<Examination & { verdict: Verdict }> {
  const { assignment, entry, format } = subject;
  const examination = await examine(subject, plan, settings);
  const { evidence } = examination;
  const verdict = judge({ assignment, plan, evidence, entry, language: languageOf(format) }, settings.advice);
  if (isPassing(verdict) || !evidence.outline.endsEarly) return { ...examination, verdict };
  const whole = await tryOut({ ...subject, toTheEnd: true }, plan, settings);
  return isPassing(whole.verdict) ? whole : { ...examination, verdict };
}

function isPassing({ checks }: Verdict): boolean {
  return checks.every((check) => check.status === "passed");
}

function scored(report: Report, { checks, advice }: Verdict): Report {
  if (isPassing({ checks, advice })) return { ...report, status: "passed", score: MAX_SCORE, checks, advice };
  if (!checks.some((check) => check.status === "failed"))
    throw new Error("checks were skipped, though none failed");
  return { ...report, status: "failed", score: 0, checks, advice };
}

function digestOf({ source, entry }: Subject): string | null {
  const files = openFiles(source);
  return files.size(entry) > MAX_NOTEBOOK_BYTES
    ? null
    : createHash("sha256").update(files.read(entry)).digest("hex");
}
