import type { Assignment } from "../model/assignment.ts";
import type { Report } from "../model/report.ts";
import type { Settings } from "../model/settings.ts";
import { type Grade, gradeOf, type Result, type Terms } from "./grade.ts";
import { type Mistake, mistakesOf } from "./mistakes.ts";
import type { OutputFolder, Verdict } from "./outputs/folder.ts";
import { renderStudentJson, renderStudentText } from "./outputs/reports.ts";
import { type Digester, rulesDigester } from "./rules.ts";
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
  assignment: Assignment;
  settings: Settings;
  jobs: number;
  folder: OutputFolder;
  onGraded(graded: Graded): void;
}

/** Grades everyone, writing each student's files as soon as they are known. The results keep the order given. */
export async function gradeClass(
  candidates: Candidate[],
  { assignment, settings, jobs, folder, onGraded }: ClassRun,
): Promise<Graded[]> {
  const pool = startPool(Math.min(jobs, candidates.length));
  const results = new Map<Candidate, Graded>();

  async function attempt(candidate: Candidate, digestFor: Digester, isAlone: boolean): Promise<void> {
    const { submission, terms, stem } = candidate;
    const { work, student } = submission;
    // Of two students with one id, nobody knows whose the stored verdict is.
    const stored = work.kind === "refused" ? undefined : folder.verdictOf(student.id);
    const known = stored && stored.rules === digestFor(stored.report) ? stored.sources : undefined;
    const task = { work, deadline: terms.deadline, settings, known, scratch: folder.scratch };
    const outcome = await pool.perform(task);
    const { fresh, history, isDoubtful } = outcome;
    if (isDoubtful && !isAlone) return;
    await stopIfUnsandboxed(fresh?.report, settings);
    if (fresh !== undefined && fresh.report.status !== "error")
      folder.saveVerdict(student.id, { ...fresh, history, rules: digestFor(fresh.report) });

    const result = resultOf(outcome, stored);
    const grade = gradeOf(submission, result, terms);
    folder.saveReport(`${stem}.json`, renderStudentJson(result.report, grade));
    folder.saveReport(`${stem}.txt`, renderStudentText(result.report, grade));
    const graded = { grade, mistakes: mistakesOf(result.report), stem, isReused: fresh === undefined };
    results.set(candidate, graded);
    onGraded(graded);
  }

  try {
    const digestFor = await rulesDigester(assignment, settings);
    await inLanes(candidates, jobs, (candidate) => attempt(candidate, digestFor, false));
    for (const doubtful of candidates.filter((it) => !results.has(it)))
      await attempt(doubtful, digestFor, true);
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

/** Whether to run Python without a sandbox is the instructor's to decide, for the whole class. */
async function stopIfUnsandboxed(report: Report | undefined, settings: Settings): Promise<void> {
  if (report?.submission.language !== "python" || report.error?.kind !== "refused") return;
  const { checkPython } = await import("../runtimes/python/node/index.ts");
  await checkPython(settings);
}
