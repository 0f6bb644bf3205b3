// A graded attempt, and the choice of the one that counts.
import { type Group, highest } from "../collections.ts";
import { type Lateness, rankOf } from "../policy.ts";
import type { Doubts } from "../review/kinds.ts";
import { nameOf, type Submission } from "../submission.ts";
import type { Examined } from "./examiner.ts";
import type { StoredVerdict } from "./verdict.ts";

export interface Result extends Examined {
  submission: Submission;
  lateness: Lateness;
  /** Whether the submission's last attempt or commit was late, which may not be this one. */
  endsLate: boolean | null;
  /** Why the score that this earns may be the wrong one. */
  doubts: Doubts;
  /** Why this run gave no verdict, when `verdict` is an earlier run's. */
  fault?: string;
  /** The files came with an earlier run's input, and not with this one's. */
  isRemembered?: boolean;
}

export function resultOf(examined: Examined, submission: Submission, lateness: Lateness): Result {
  const { report } = examined.verdict;
  const advised = (id: string): string | undefined =>
    lateness.share > 0 ? report.advice.find((it) => it.id === id)?.message : undefined;
  const doubts: Doubts = {
    "unknown-lateness":
      report.status === "passed" && lateness.doubt ? `${nameOf(submission)} ${lateness.doubt}.` : undefined,
    "other-file": advised("other-file-passes"),
    "run-order": advised("run-order-passes"),
  };
  return { ...examined, submission, lateness, endsLate: lateness.late, doubts: allOf([doubts]) };
}

/** Of two doubts of one kind, the first. */
export function allOf(doubts: Doubts[]): Doubts {
  const entries = doubts.toReversed().flatMap((it) => Object.entries(it));
  return Object.fromEntries(entries.filter(([, detail]) => detail));
}

/**
 * The result that earns the most, and of equals the first. A zero does not stand while something is ungraded.
 * Unless it earns everything beyond doubt, it takes on the doubts about the others.
 */
export function bestOf(results: Group<Result>): Result {
  const isCertain = (it: Result): boolean => earnedBy(it) === 1 && Object.keys(it.doubts).length === 0;
  const best = results.find(isCertain) ?? highest(results, (it) => (hasVerdict(it) ? earnedBy(it) : -1));
  if (isCertain(best)) return best;
  const ungraded = results.find((it) => !hasVerdict(it) && it.lateness.share > earnedBy(best));
  if (ungraded !== undefined && earnedBy(best) === 0) return ungraded;
  const unseen =
    ungraded && `Other work that might earn more has no grade: ${ungraded.verdict.report.error?.message}`;
  return { ...best, doubts: allOf([best.doubts, { "no-grade": unseen }, ...results.map((it) => it.doubts)]) };
}

/** Leaves out each result that a later one of the same rank replaces. */
export function withoutReplaced(results: Result[]): Result[] {
  return results.filter(
    (it) =>
      !results.some(
        (other) => rankOf(other.lateness) === rankOf(it.lateness) && isLater(other.verdict, it.verdict),
      ),
  );
}

/**
 * Marks those of `kept` that have taken the place of a pass on doubtful grounds. The download that a site gives
 * today is no such ground. An earlier run's input may have been the wrong one, and so may a file that came by hand.
 */
export function doubtingReplacements(kept: Result[], replaced: Result[]): Result[] {
  return kept.map((result) => {
    const isOtherWay = (it: Result): boolean =>
      it.submission !== result.submission || !it.verdict.history !== !result.verdict.history;
    const pass = replaced.find(
      (it) =>
        rankOf(it.lateness) === rankOf(result.lateness) &&
        earnedBy(it) > earnedBy(result) &&
        (isOtherWay(it) || (result.isRemembered && !it.isRemembered)),
    );
    const detail =
      pass &&
      `The work in ${pass.verdict.arrival?.input} passes, but that in ${result.verdict.arrival?.input} is taken for the later.`;
    return { ...result, doubts: allOf([result.doubts, { "other-file": detail }]) };
  });
}

/** By the site's times where both have one, or else by the run that first saw each. */
function isLater(a: StoredVerdict, b: StoredVerdict): boolean {
  const timeOf = ({ timing, history }: StoredVerdict): number =>
    history === undefined ? (timing?.submittedAt ?? Number.NaN) : (history.committedAt ?? 0);
  return (timeOf(a) - timeOf(b) || (a.arrival?.run ?? 0) - (b.arrival?.run ?? 0)) > 0;
}

export function hasVerdict({ verdict }: Examined): boolean {
  return verdict.report.status !== "error";
}

/** A repository with no commit is no work. */
export function isEmptyRepository({ verdict: { history } }: Result): boolean {
  return history?.commit === null && history.laterCommits === 0;
}

/** The share of the points, from 0 to 1. */
export function earnedBy({ verdict, lateness }: Result): number {
  return verdict.report.status === "passed" ? lateness.share : 0;
}
