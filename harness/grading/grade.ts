import { LOAD_CHECK } from "../execution/loading.ts";
import type { Subject } from "../execution/open.ts";
import { type Part, partsOf, planOfPart } from "../execution/parts.ts";
import { GraderFault, toGraderError } from "../model/fault.ts";
import type { Grader } from "../model/grader.ts";
import {
  type Advice,
  type CheckResult,
  type Failure,
  MAX_SCORE,
  REPORT_SCHEMA,
  type Report,
} from "../model/report.ts";
import { isModulePath, type Settings } from "../model/settings.ts";
import type { Source } from "../model/source.ts";
import { MAX_NOTEBOOK_BYTES } from "../source/code.ts";
import { languageOf } from "../source/language.ts";
import { type Attempt, attemptOf, isPassing } from "./attempt.ts";
import { explain } from "./explain.ts";
import { ambiguity, type EntryChoice, type Identity, identify } from "./identify.ts";
import type { Verdict } from "./judge.ts";
import { runOrderAdvice } from "./run-order.ts";
import { sanitise } from "./sanitise.ts";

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

/** A report that is not yet explained or safe to show, and the run behind it. */
interface Graded {
  report: Report;
  /** For a zero: the same report, with the cause of each failure looked into. */
  explained?(report: Report): Promise<Report>;
}

/** Grades one submission. It never rejects: a fault of ours becomes a report with status `error`. */
export async function gradeSource(grader: Grader, source: Source): Promise<Report> {
  try {
    const identity = identify(grader, source);
    const best = await gradeBest(grader, identity);
    const { report, explained } =
      best.report.status === "passed" ? best : await weighOthers(grader, identity, best);
    return sanitise(report.status === "failed" && explained ? await explained(report) : report);
  } catch (error) {
    return errorReport(error, headingOf(grader));
  }
}

async function gradeBest(grader: Grader, identity: Identity): Promise<Graded> {
  if (identity.subject === undefined) {
    const heading = { assignment: identity.assignment.id, seed: grader.settings.seed };
    return { report: emptyHandedReport({ kind: "missing-file", message: identity.whyNone }, heading) };
  }
  const graded = await gradeChoice(grader, identity);
  // Where it makes no difference which of several files is meant, nobody has to be asked.
  for (const equal of identity.equals) {
    const { report } = await gradeChoice(grader, equal);
    if (report.score !== graded.report.score) throw ambiguity([identity.subject.entry, equal.subject.entry]);
  }
  return graded;
}

/** Looks for a file that would pass. It changes the grade only if the graded file did no more than import it. */
async function weighOthers(grader: Grader, identity: Identity, first: Graded): Promise<Graded> {
  const passes = ({ report }: Graded): number =>
    report.checks.filter(({ status }) => status === "passed").length;
  let best = first;
  for (const other of identity.others()) {
    const second = await gradeChoice(grader, other);
    if (other.isSameWork && (passes(second) > passes(best) || second.report.status === "passed"))
      best = second;
    const { report } = best;
    if (report.status === "passed") break;
    if (second.report.status !== "passed") continue;
    const wanted = report.submission.entry ?? grader.settings.entry;
    const message = `${other.subject.entry} would score ${MAX_SCORE}, but it is not the file that is graded. If it is your work, hand it in as ${wanted}.`;
    return {
      ...best,
      report: { ...report, advice: [{ id: "other-file-passes", message }, ...report.advice] },
    };
  }
  return best;
}

async function gradeChoice(grader: Grader, { subject, advice }: EntryChoice): Promise<Graded> {
  const report = blankReport({ assignment: subject.assignment.id, seed: grader.settings.seed });
  try {
    const language = languageOf(subject.format);
    report.submission = { entry: subject.entry, language, sha256: digestOf(grader, subject) };
    const plan = await grader.planFor(subject.assignment);
    const parts: (Part & { attempt?: Attempt })[] = [];
    const asked = partsOf(subject, grader.host.openFiles(subject.source));
    for (const part of asked) {
      const attempt = part.subject && (await attemptOf(grader, part.subject, planOfPart(plan, part.stem)));
      report.isolation ??= attempt?.isolation ?? null;
      if (attempt?.lacking === undefined) parts.push({ ...part, attempt });
      // Without one of its files the work scores 0 anyway, and what the others lack is most likely that file.
      else if (asked.every((it) => it.subject)) throw new GraderFault("environment", attempt.lacking);
    }
    const verdict = {
      checks: parts.flatMap((part) => checksOfPart(part, part.attempt?.verdict.checks)),
      advice: [...advice, ...parts.flatMap(({ attempt }) => attempt?.verdict.advice ?? [])],
    };
    const explained = async (zero: Report): Promise<Report> => {
      const [checks, advice]: [CheckResult[], Advice[]] = [[], []];
      for (const { attempt, ...part } of parts) {
        if (attempt !== undefined && !isPassing(attempt.verdict))
          advice.push(...(await runOrderAdvice(grader, attempt)));
        checks.push(...checksOfPart(part, attempt && (await explain(grader, attempt))));
      }
      return { ...zero, checks, advice: [...advice, ...zero.advice] };
    };
    return { report: scored(report, verdict), explained };
  } catch (error) {
    return { report: { ...report, error: toGraderError(error) } };
  }
}

/** Each further file has a check of its own that it is there, and loads. */
function checksOfPart({ stem, name }: Part, checks: CheckResult[] | undefined): CheckResult[] {
  const own = (id: string): string => (id === LOAD_CHECK && stem !== undefined ? `${id}.${stem}` : id);
  if (checks === undefined) {
    const failure: Failure = {
      kind: "missing-file",
      message: `The assignment also asks for a file ${name}, in the same folder.`,
    };
    return [
      { id: own(LOAD_CHECK), suite: "load", title: `There is a file ${name}`, status: "failed", failure },
    ];
  }
  return checks.map((it) => ({
    ...it,
    id: own(it.id),
    ...(it.status === "skipped" && { blockedBy: own(it.blockedBy) }),
  }));
}

/** What a report says before anything is known of the submission. */
export function headingOf({ assignments, settings }: Grader): Pick<Settings, "assignment" | "seed"> {
  return { assignment: assignments.length === 1 ? assignments[0].id : undefined, seed: settings.seed };
}

function scored(report: Report, { checks, advice }: Pick<Verdict, "checks" | "advice">): Report {
  if (isPassing({ checks })) return { ...report, status: "passed", score: MAX_SCORE, checks, advice };
  if (!checks.some((check) => check.status === "failed"))
    throw new Error("checks were skipped, though none failed");
  return { ...report, status: "failed", score: 0, checks, advice };
}

function digestOf({ host }: Grader, { source, entry }: Subject): string | null {
  const files = host.openFiles(source);
  return files.size(entry) > MAX_NOTEBOOK_BYTES ? null : host.sha256(files.read(entry));
}
