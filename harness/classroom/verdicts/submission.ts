// Sets a submission's attempts in this run's input beside those of earlier runs, and picks the one that counts.
import { GraderFault } from "../../model/fault.ts";
import type { OutputFolder } from "../outputs/folder.ts";
import { latenessAt, rankOf } from "../policy.ts";
import type { Doubts } from "../review/kinds.ts";
import { nameOf, type Submission, type Timing } from "../submission.ts";
import { formatTime } from "../tables/time.ts";
import { type Context, gradeAttempts, latenessOf } from "./attempts.ts";
import {
  allOf,
  bestOf,
  doubtingReplacements,
  earnedBy,
  hasVerdict,
  type Result,
  resultOf,
  withoutReplaced,
} from "./result.ts";
import type { Arrival, StoredVerdict } from "./verdict.ts";

export interface SubmissionContext extends Context {
  folder: OutputFolder;
  /** That of an attempt that is new in this run. */
  arrival: Arrival;
  /** The number of the first run that had this run's input. */
  firstRun: number;
}

/** The result that counts, and the doubts that only the input shows, which a run without it must be told. */
export async function gradeSubmission(
  submission: Submission,
  context: SubmissionContext,
): Promise<{ result: Result; found: Doubts }> {
  const { examiner, folder, terms, extension } = context;
  // Of two students with one id, nobody knows whose the stored verdicts are.
  const stored = submission.isTwin ? [] : folder.verdictsOf(submission);
  examiner.recall(stored);
  const findings = await gradeAttempts(submission, context);
  const current = findings.results.map((it) => withArrival(it, stored, context));
  const others = stored.filter((it) => !current.some(({ verdict }) => isSameAttempt(it, verdict)));
  const earlier = others.filter((it) => !current.some(({ verdict }) => isOverwritten(it, verdict)));
  const results = await withEarlier(submission, current, earlier, context);

  const graded = [...current, ...results].filter(hasVerdict);
  for (const { verdict, snapshot, isRemembered } of graded)
    if (snapshot !== undefined && !isRemembered) folder.saveSnapshot(verdict.sources, snapshot);
  const unknown = `${nameOf(submission)} was in an earlier run's input, and has no verdict. Grade it again.`;
  const absent = examiner.faulty(new GraderFault("refused", submission.past?.doubts["no-grade"] ?? unknown));
  const [first = resultOf(absent, submission, latenessAt({}, terms, extension)), ...rest] = results;
  const chosen = bestOf([first, ...rest]);
  const best = hasVerdict(chosen) ? chosen : (standIn(chosen, stored[0], current, context) ?? chosen);
  if (hasVerdict(chosen)) {
    const renewed = (it: StoredVerdict): StoredVerdict =>
      graded.find(({ verdict }) => isSameAttempt(it, verdict))?.verdict ?? it;
    // A run without this input must judge all of its attempts by the same terms.
    const restamped = (it: StoredVerdict): StoredVerdict =>
      it.arrival && !isApart(submission, it) ? { ...it, arrival: { ...it.arrival, terms } } : it;
    const kept = (current.every(hasVerdict) ? earlier : others).map(renewed);
    const verdicts = [chosen.verdict, ...current.filter(hasVerdict).map(({ verdict }) => verdict), ...kept];
    folder.saveVerdicts(submission, [...new Set(verdicts)].map(restamped));
  }

  const { past } = submission;
  const lacking = lackingAttempt(submission, best, [...stored, ...graded.map((it) => it.verdict)], context);
  const fault = hasVerdict(best) ? best.doubts["no-grade"] : best.verdict.report.error?.message;
  const found = past?.doubts ?? allOf([findings.doubts, { "unknown-lateness": lacking, "no-grade": fault }]);
  // Nothing can earn more than everything, but later work with no grade could earn less.
  const doubts = allOf([best.doubts, earnedBy(best) < 1 ? found : { "no-grade": found["no-grade"] }]);
  const endsLate = past === undefined ? findings.endsLate : best.lateness.late || past.endsLate;
  return { result: { ...best, doubts, endsLate }, found };
}

function withArrival(result: Result, stored: StoredVerdict[], context: SubmissionContext): Result {
  const { arrival, firstRun } = context;
  const verdict = { ...result.verdict, arrival };
  const known = stored.find((it) => isSameAttempt(it, verdict));
  // What cannot be read cannot be recognised, so it counts as being as old as the input that holds it.
  const run = known ? (known.arrival?.run ?? 0) : hasVerdict(result) ? arrival.run : firstRun;
  return { ...result, verdict: { ...verdict, arrival: { ...arrival, run } } };
}

function isSameAttempt(old: StoredVerdict, now: StoredVerdict): boolean {
  if (old.sources !== now.sources) return false;
  const isTimed = (old.timing?.submittedAt ?? old.timing?.markedLate) !== undefined;
  return !isTimed || old.arrival?.zone !== now.arrival?.zone || isSameTime(old.timing, now.timing);
}

/** The same place now holds other files, and nothing says that they came at another time. */
function isOverwritten(old: StoredVerdict, now: StoredVerdict): boolean {
  // With no deadline the tip of a branch counts, whatever the dates of commits say.
  if (now.history?.commit && now.arrival?.terms.deadline === undefined) return old.history !== undefined;
  return old.arrival?.input === now.arrival?.input && isSameTime(old.timing, now.timing);
}

function isSameTime(a: Timing = {}, b: Timing = {}): boolean {
  return a.submittedAt === b.submittedAt && a.markedLate === b.markedLate;
}

/** This run's deadline is only for the work in this run's input, and for earlier attempts on the same site. */
function isApart({ past, site }: Submission, { history }: StoredVerdict): boolean {
  return past !== undefined || site === "plain" || (site === "git" && history === undefined);
}

/** The results that may count, with each earlier attempt among them graded by this run's rules. */
async function withEarlier(
  submission: Submission,
  current: Result[],
  earlier: StoredVerdict[],
  { examiner, folder, terms, extension }: SubmissionContext,
): Promise<Result[]> {
  const remembered = earlier.flatMap((verdict): Result[] => {
    const own = isApart(submission, verdict) && verdict.arrival?.terms;
    const lateness = latenessOf(verdict, own || terms, extension);
    return lateness
      ? [{ ...resultOf({ verdict, isReused: true }, submission, lateness), isRemembered: true }]
      : [];
  });
  const all = [...current, ...remembered];
  const counting = withoutReplaced(all);
  const results: Result[] = [];
  for (const result of counting) {
    const { sources, timing, history, arrival } = result.verdict;
    const snapshot = result.isRemembered ? folder.snapshotOf(sources) : undefined;
    if (snapshot !== undefined) {
      const { verdict, ...examined } = await examiner.examine(() => ({ kind: "snapshot", snapshot }));
      const renewed = { ...examined, verdict: { ...verdict, timing, history, arrival } };
      results.push({ ...resultOf(renewed, submission, result.lateness), isRemembered: true });
    } else if (result.isRemembered && !examiner.isCurrent(result.verdict)) {
      const stale = `${nameOf(submission)} was graded by other rules, and its files are not in this run's input.`;
      results.push({ ...result, doubts: { ...result.doubts, "no-grade": stale } });
    } else results.push(result);
  }
  return doubtingReplacements(
    results,
    all.filter((it) => !counting.includes(it)),
  );
}

/** A fault never takes the place of an earlier verdict. But one on an attempt that is still there is no stand-in. */
function standIn(
  { submission, verdict: { report }, lateness }: Result,
  verdict: StoredVerdict | undefined,
  current: Result[],
  { terms, extension }: Context,
): Result | undefined {
  if (verdict === undefined || current.some((it) => hasVerdict(it) && it.verdict.sources === verdict.sources))
    return undefined;
  const then = latenessOf(verdict, terms, extension) ?? lateness;
  const fault = report.error?.message;
  const doubts = {
    "no-grade": `An earlier run's verdict stands, since this one could not grade the work: ${fault}`,
  };
  return { ...resultOf({ verdict, isReused: false }, submission, then), fault, doubts };
}

/** An attempt that the site knows of, that could earn more than `best`, and that was never graded. */
function lackingAttempt(
  submission: Submission,
  best: Result,
  seen: StoredVerdict[],
  { terms, extension }: Context,
): string | undefined {
  if (!terms.zeroIfLate && !terms.latePenalty) return undefined;
  const lacking = (submission.lacking ?? [])
    .map((timing) => ({ timing, lateness: latenessAt(timing, terms, extension) }))
    .sort((a, b) => (b.timing.submittedAt ?? 0) - (a.timing.submittedAt ?? 0));
  const ranks = submission.attempts.map((it) => rankOf(latenessAt(it, terms, extension)));
  const open = lacking.find(
    ({ timing, lateness }, index) =>
      lacking.findIndex((it) => rankOf(it.lateness) === rankOf(lateness)) === index &&
      !ranks.includes(rankOf(lateness)) &&
      lateness.share > earnedBy(best) &&
      !seen.some((it) => isSameTime(it.timing, timing)),
  );
  if (open === undefined) return undefined;
  const { submittedAt } = open.timing;
  const attempt =
    submittedAt === undefined
      ? "its file's number shows an earlier attempt"
      : `there was an attempt at ${formatTime(submittedAt)}`;
  return `${nameOf(submission)} is late, but ${attempt}, which the download lacks.`;
}
