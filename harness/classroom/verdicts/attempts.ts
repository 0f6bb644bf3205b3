// Grades those of a submission's attempts that may count, and picks the one that does.
import { plural } from "../../model/text.ts";
import { type Group, highest, lastOf } from "../collections.ts";
import { type Commit, type Repository, withRepository } from "../git/repository.ts";
import type { OutputFolder } from "../outputs/folder.ts";
import { contenders, type Due, type Lateness, latenessAt, type Policy } from "../policy.ts";
import { refuse } from "../sources/limits.ts";
import type { History, Submission, Timing } from "../submission.ts";
import type { Examined, Examiner, Material } from "./examiner.ts";

/** One graded attempt. */
export interface Result extends Examined {
  submission: Submission;
  lateness: Lateness;
  /** Whether the submission's last attempt or commit was late, which may not be this one. */
  endsLate: boolean | null;
  /** Why this run gave no verdict, when `verdict` is an earlier run's. */
  fault?: string;
  /** Why another attempt, which might have earned more, has no verdict. */
  unseen?: string;
  /** Work on other branches than the one that was graded, in words. */
  elsewhere?: string[];
}

export interface Context {
  examiner: Examiner;
  folder: OutputFolder;
  policy: Policy;
}

interface Attempt {
  timing: Timing;
  history?: History;
  lateness: Lateness;
  read(): Material | Promise<Material>;
}

const MAX_BRANCHES = 20;

export async function gradeSubmission(submission: Submission, due: Due, context: Context): Promise<Result> {
  const { examiner, folder, policy } = context;
  const { work, ...timing } = lastOf(submission.attempts);
  // Of two students with one id, nobody knows whose the stored verdicts are.
  const stored = work.kind === "refused" ? [] : folder.verdictsOf(submission.submitter.id);
  examiner.recall(stored);
  const lateness = latenessAt(timing, due, policy);
  const results = await gradeAttempts(submission, due, context).catch(
    (error): Group<Result> => [{ ...examiner.faulty(error), submission, lateness, endsLate: lateness.late }],
  );
  const best = bestOf(results);
  const graded = results.filter(hasVerdict).map(({ verdict }) => verdict);
  if (hasVerdict(best)) {
    folder.saveVerdicts(submission.submitter.id, [
      best.verdict,
      ...graded.filter((it) => it !== best.verdict),
    ]);
    return best;
  }
  // A fault never takes the place of an earlier verdict. But one on an attempt that is still there is no stand-in.
  const [verdict] = stored;
  if (verdict === undefined || graded.some(({ sources }) => sources === verdict.sources)) return best;
  const { history } = verdict;
  const then =
    history === undefined
      ? latenessAt(verdict.timing ?? timing, due, policy)
      : commitLateness(history, due, policy);
  const endsLate = history === undefined ? best.endsLate : history.laterCommits > 0;
  return {
    submission,
    verdict,
    isReused: false,
    lateness: then,
    endsLate,
    fault: best.verdict.report.error?.message,
  };
}

/** The result that earns the most, and of equals the first. A zero does not stand while something is ungraded. */
export function bestOf(results: Group<Result>): Result {
  const best = highest(results, (it) => (hasVerdict(it) ? earnedBy(it) : -1));
  const ungraded = results.find((it) => !hasVerdict(it) && it.lateness.share > earnedBy(best));
  if (ungraded === undefined) return best;
  return earnedBy(best) === 0 ? ungraded : { ...best, unseen: ungraded.verdict.report.error?.message };
}

export function hasVerdict({ verdict }: Examined): boolean {
  return verdict.report.status !== "error";
}

/** The share of the points, from 0 to 1. */
export function earnedBy({ verdict, lateness }: Result): number {
  return verdict.report.status === "passed" ? lateness.share : 0;
}

/** The latest comes first. */
async function gradeAttempts(
  submission: Submission,
  due: Due,
  { examiner, folder, policy }: Context,
): Promise<Group<Result>> {
  async function gradeEach(attempts: Attempt[], endsLate: boolean | null): Promise<Group<Result>> {
    const results: Result[] = [];
    for (const { read, timing, history, lateness } of contenders(attempts)) {
      const { verdict, ...examined } = await examiner.examine(read);
      results.unshift({
        ...examined,
        verdict: { ...verdict, timing, history },
        submission,
        lateness,
        endsLate,
      });
      // What follows is worth no more.
      if (verdict.report.status === "passed") break;
    }
    return results as Group<Result>;
  }

  const { work: last, ...lastTiming } = lastOf(submission.attempts);
  if (last.kind !== "repository") {
    const attempts = submission.attempts.flatMap(({ work, ...timing }) =>
      work.kind === "repository"
        ? []
        : [{ timing, lateness: latenessAt(timing, due, policy), read: () => work }],
    );
    return gradeEach(attempts, latenessAt(lastTiming, due, policy).late);
  }
  return withRepository(last, folder.scratch, async (repository) => {
    const attempts = commitAttempts(repository, due, policy);
    const results = await gradeEach(attempts, (attempts[0]?.history?.laterCommits ?? 0) > 0);
    if (results.some((it) => earnedBy(it) > 0)) return results;
    const elsewhere = await workElsewhere(repository, attempts[0]?.history?.commit ?? null, due);
    return results.map((it) => ({ ...it, elsewhere })) as Group<Result>;
  });
}

/** The last commit in time, or the lack of one. With a penalty, also the later commits that can still earn something. */
function commitAttempts(
  { branch, commits, isShallow, filesAt }: Repository,
  due: Due,
  policy: Policy,
): Attempt[] {
  const inTime = commits.find(({ time }) => time <= (due.at ?? Infinity));
  if (inTime === undefined && isShallow)
    refuse(
      "This is a shallow clone that does not reach back to the deadline. Run git fetch --unshallow in it.",
    );
  const later = inTime === undefined ? commits : commits.slice(0, commits.indexOf(inTime));
  const reason =
    commits.length === 0 ? "The repository has no commit." : "No commit was made by the deadline.";
  const attemptAt = (commit: Commit | undefined, laterCommits: number): Attempt => {
    const history = { branch, commit: commit?.id ?? null, committedAt: commit?.time ?? null, laterCommits };
    const read = async (): Promise<Material> =>
      commit === undefined ? { kind: "absent", reason } : { kind: "files", items: await filesAt(commit.id) };
    return {
      timing: { submittedAt: commit?.time },
      history,
      lateness: commitLateness(history, due, policy),
      read,
    };
  };
  const late =
    policy.latePenalty === undefined ? [] : later.map(attemptAt).filter(({ lateness }) => lateness.share > 0);
  return [attemptAt(inTime, later.length), ...late.reverse()];
}

function commitLateness({ committedAt }: History, due: Due, policy: Policy): Lateness {
  return latenessAt(committedAt === null ? { markedLate: false } : { submittedAt: committedAt }, due, policy);
}

async function workElsewhere(
  { otherBranches, beyond }: Repository,
  graded: string | null,
  due: Due,
): Promise<string[]> {
  const found: string[] = [];
  for (const branch of otherBranches.slice(0, MAX_BRANCHES)) {
    // A damaged side branch costs nobody the grade of the main one.
    const commits = await beyond(graded, branch).catch(() => []);
    const count = commits.filter(({ time }) => time <= (due.at ?? Infinity)).length;
    if (count > 0) found.push(`${plural(count, "commit")} on ${branch.name}`);
  }
  return found;
}
