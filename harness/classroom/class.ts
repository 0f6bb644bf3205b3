import { createHash } from "node:crypto";
import { GraderFault } from "../model/fault.ts";
import type { Report } from "../model/report.ts";
import type { Settings } from "../model/settings.ts";
import { readManifest } from "../packaging/manifest.ts";
import { type Grade, gradeOf, type Result, type Terms } from "./grade.ts";
import { type Mistake, mistakesOf } from "./mistakes.ts";
import type { OutputFolder, Verdict } from "./outputs/folder.ts";
import { renderStudentJson, renderStudentText } from "./outputs/reports.ts";
import type { Submission } from "./submission.ts";
import { inLanes, startPool } from "./workers/pool.ts";
import type { Outcome } from "./workers/task.ts";

export interface Candidate {
  submission: Submission;
  terms: Terms;
  /** Names the student's reports. */
  stem: string;
}

/** The little that stays in memory of a student's grading. */
export interface Graded {
  grade: Grade;
  mistakes: Mistake[];
  stem: string;
  /** The stored verdict still held. */
  isReused: boolean;
}

export interface ClassRun {
  settings: Settings;
  jobs: number;
  folder: OutputFolder;
  onGraded(graded: Graded): void;
}

/** Grades everyone, writing each student's files as soon as they are known. The results keep the order given. */
export async function gradeClass(
  candidates: Candidate[],
  { settings, jobs, folder, onGraded }: ClassRun,
): Promise<Graded[]> {
  const pool = startPool(jobs);
  const digestFor = settingsDigester(settings);
  const results = new Map<Candidate, Graded>();

  async function attempt(candidate: Candidate, isAlone: boolean): Promise<void> {
    const { submission, terms, stem } = candidate;
    const { work, student } = submission;
    // Of two students with one id, nobody knows whose the stored verdict is.
    const stored = work.kind === "refused" ? undefined : folder.verdictOf(student.id);
    const known = stored && stored.settings === digestFor(stored.report) ? stored.sources : undefined;
    const outcome = await pool.perform({
      work,
      deadline: terms.deadline,
      settings,
      known,
      scratch: folder.scratch,
    });
    if (outcome.isDoubtful && !isAlone) return;
    const { fresh } = outcome;
    stopIfUnsandboxed(fresh?.report);
    if (fresh !== undefined && fresh.report.status !== "error")
      folder.saveVerdict(student.id, {
        ...fresh,
        history: outcome.history,
        settings: digestFor(fresh.report),
      });

    const result = resultOf(outcome, stored);
    const grade = gradeOf(submission, result, terms);
    folder.saveReport(`${stem}.json`, renderStudentJson(result.report, grade));
    folder.saveReport(`${stem}.txt`, renderStudentText(result.report, grade));
    const graded = { grade, mistakes: mistakesOf(result.report), stem, isReused: fresh === undefined };
    results.set(candidate, graded);
    onGraded(graded);
  }

  try {
    await inLanes(candidates, jobs, (candidate) => attempt(candidate, false));
    for (const doubtful of candidates.filter((it) => !results.has(it))) await attempt(doubtful, true);
  } finally {
    pool.close();
  }
  return candidates.flatMap((candidate) => results.get(candidate) ?? []);
}

/** A fault never takes the place of an earlier verdict. */
function resultOf({ fresh, history }: Outcome, stored: Verdict | undefined): Result {
  if (fresh !== undefined && (fresh.report.status !== "error" || stored === undefined))
    return { report: fresh.report, history };
  if (stored === undefined) throw new Error("a worker relied on a verdict that is not stored");
  if (fresh === undefined) return { report: stored.report, history };
  return { report: stored.report, history: stored.history, fault: fresh.report.error?.message };
}

/** Python that may not be run is the instructor's to decide on, for the whole class. */
function stopIfUnsandboxed(report: Report | undefined): void {
  if (report?.submission.language === "python" && report.error?.kind === "refused")
    throw new GraderFault(
      "refused",
      `${report.error.message}\nNo Python was run. The verdicts so far are kept for the next run.`,
    );
}

/** Returns a function that digests all that a report depends on, other than the sources. */
function settingsDigester({
  assignment,
  seed,
  advice,
  limits,
  python,
}: Settings): (report: Report) => string {
  const shared = [readManifest().fingerprint, assignment, seed, advice.toSorted(), limits];
  const digest = (values: unknown[]): string =>
    createHash("sha256").update(JSON.stringify(values)).digest("hex");
  const [forPython, forOthers] = [digest([...shared, python]), digest(shared)];
  return (report) => (report.submission.language === "python" ? forPython : forOthers);
}
