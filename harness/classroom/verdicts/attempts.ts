// Grades those attempts in this run's input that may count.
import { failedChecks } from "../../model/report.ts";
import { groupBy, lastOf } from "../collections.ts";
import { type Commit, type Repository, withRepository } from "../git/repository.ts";
import { dueAt, type Lateness, latenessAt, rankOf, type Terms } from "../policy.ts";
import type { Doubts } from "../review/kinds.ts";
import { refuse } from "../sources/limits.ts";
import { type History, isFolder, nameOf, type Submission, type Timing } from "../submission.ts";
import type { Examiner, Material } from "./examiner.ts";
import { earnedBy, isEmptyRepository, type Result, resultOf } from "./result.ts";
import type { StoredVerdict } from "./verdict.ts";

export interface Context {
  examiner: Examiner;
  scratch: string;
  terms: Terms;
  /** The latest extension among those for whom the submission counts. */
  extension: number | undefined;
}

/** What the input shows of a submission. */
export interface Findings {
  /** The latest comes first. */
  results: Result[];
  endsLate: boolean | null;
  /** Signs of work that might earn more. */
  doubts: Doubts;
}

interface Attempt {
  timing: Timing;
  history?: History;
  read(): Material | Promise<Material>;
}

/** How many commits beside the graded ones are tried, to see whether they would pass. */
const MAX_OTHER_COMMITS = 20;

export async function gradeAttempts(submission: Submission, context: Context): Promise<Findings> {
  const last = submission.attempts.at(-1);
  if (last === undefined) return { results: [], endsLate: null, doubts: {} };
  const { work, ...timing } = last;
  const lateness = latenessAt(timing, context.terms, context.extension);
  if (work.kind === "repository") {
    return withRepository(work, context.scratch, (it) =>
      gradeCommits(submission, it, work.hasFiles, context),
    ).catch(
      (error): Findings => ({
        results: [resultOf(context.examiner.faulty(error), submission, lateness)],
        endsLate: lateness.late,
        doubts: {},
      }),
    );
  }
  const attempts = submission.attempts.flatMap(({ work, ...timing }) =>
    work.kind === "repository" ? [] : [{ timing, read: () => work }],
  );
  const results = await gradeEach(submission, attempts, context);
  const isFileless = ({ verdict, snapshot }: Result): boolean =>
    failedChecks(verdict.report)[0]?.failure.kind === "missing-file" &&
    (snapshot?.files.size === 0 || (work.kind === "files" && work.isTyped === true));
  const hasNoFiles = !isFolder(submission.site) && results.every(isFileless);
  const doubts = hasNoFiles
    ? { "maybe-submitted": `${nameOf(submission)} is an attempt with no files.` }
    : {};
  return { results, endsLate: lateness.late, doubts };
}

/** Undefined for a commit that is too late to count. Without a penalty, that is any late one. */
export function latenessOf(
  { timing = {}, history }: Pick<StoredVerdict, "timing" | "history">,
  terms: Terms,
  extension: number | undefined,
): Lateness | undefined {
  if (history === undefined) return latenessAt(timing, terms, extension);
  const { committedAt } = history;
  const lateness = latenessAt(
    committedAt === null ? { markedLate: false } : { submittedAt: committedAt },
    terms,
    extension,
  );
  return lateness.late && (terms.latePenalty === undefined || lateness.share === 0) ? undefined : lateness;
}

/** Of attempts that come with the oldest first, it grades the last of each rank, until one passes. */
async function gradeEach(submission: Submission, attempts: Attempt[], context: Context): Promise<Result[]> {
  const counting = attempts.flatMap((attempt) => {
    const lateness = latenessOf(attempt, context.terms, context.extension);
    return lateness === undefined ? [] : [{ ...attempt, lateness }];
  });
  const contenders = [...groupBy(counting, ({ lateness }) => rankOf(lateness)).values()]
    .map(lastOf)
    .sort((a, b) => rankOf(b.lateness) - rankOf(a.lateness));
  const results: Result[] = [];
  for (const { read, timing, history, lateness } of contenders) {
    const { verdict, ...examined } = await context.examiner.examine(read);
    results.unshift(
      resultOf({ ...examined, verdict: { ...verdict, timing, history } }, submission, lateness),
    );
    if (verdict.report.status === "passed") break;
  }
  return results;
}

async function gradeCommits(
  submission: Submission,
  repository: Repository,
  hasFiles: boolean,
  context: Context,
): Promise<Findings> {
  const { branch, commits, isShallow, filesAt } = repository;
  const due = dueAt({}, context.terms, context.extension);
  const inTime = commits.find(({ time }) => time <= due);
  if (inTime === undefined && isShallow)
    refuse(
      "This is a shallow clone that does not reach back to the deadline. Run git fetch --unshallow in it.",
    );
  const later = inTime === undefined ? commits : commits.slice(0, commits.indexOf(inTime));
  const reason =
    commits.length === 0 ? "The repository has no commit." : "No commit was made by the deadline.";
  const attemptAt = (commit: Commit | undefined, laterCommits: number): Attempt => ({
    timing: { submittedAt: commit?.time },
    history: { branch, commit: commit?.id ?? null, committedAt: commit?.time ?? null, laterCommits },
    read: async () =>
      commit === undefined ? { kind: "absent", reason } : { kind: "files", items: await filesAt(commit.id) },
  });
  const attempts = [attemptAt(inTime, later.length), ...later.map(attemptAt).reverse()];
  const results = await gradeEach(submission, attempts, context);
  const isDone = results.some((it) => earnedBy(it) === 1);
  const doubts = isDone ? {} : await workElsewhere(repository, inTime, due, context.examiner);
  if (hasFiles && results.every(isEmptyRepository))
    doubts["maybe-submitted"] = `${nameOf(submission)} has files, but no commit.`;
  return { results, endsLate: later.length > 0, doubts };
}

/** Work from before the deadline that would pass, but that the default branch did not hold by then. */
async function workElsewhere(
  { commits: [tip], otherBranches, writtenBy, filesAt }: Repository,
  graded: Commit | undefined,
  due: number,
  examiner: Examiner,
): Promise<Doubts> {
  let tries = MAX_OTHER_COMMITS;
  async function passingIn(tip: string): Promise<string | undefined> {
    // A damaged side branch costs nobody the grade of the main one.
    const commits = tries > 0 ? await writtenBy(due, tip, graded?.id).catch(() => []) : [];
    for (const id of commits) {
      if (tries-- <= 0) break;
      const { verdict } = await examiner.examine(async () => ({ kind: "files", items: await filesAt(id) }));
      if (verdict.report.status !== "failed")
        return `Commit ${id.slice(0, 12)} ${verdict.report.status === "passed" ? "would" : "might"} pass`;
    }
    return undefined;
  }
  const merged = tip && tip !== graded ? await passingIn(tip.id) : undefined;
  if (merged !== undefined)
    return {
      "unknown-lateness": `${merged}. It was written in time, but merged or rebased after the deadline.`,
    };
  for (const { name, tip } of otherBranches) {
    const found = await passingIn(tip);
    if (found !== undefined) return { "other-branch": `${found}, but is on the branch ${name}.` };
  }
  return {};
}
