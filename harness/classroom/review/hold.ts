// The one rule for what goes out: a score is held while a doubt of a kind that holds is open.
import type { Graded } from "../class.ts";
import { distinct, groupBy } from "../collections.ts";
import type { ReviewItem } from "../results.ts";
import { digest } from "../verdicts/verdict.ts";
import { REVIEW_KINDS, type ReviewKind } from "./kinds.ts";

/**
 * Marks the scores that are held, and returns the items that are still open. An override, an excusal or an
 * acceptance closes an item. `accepted` are the kinds that are accepted for everyone.
 */
export function hold(
  all: Graded[],
  items: ReviewItem[],
  accepted: ReviewKind[],
): { students: Graded[]; open: ReviewItem[] } {
  const byStudent = groupBy(items, ({ student }) => student);
  const closed = new Set<ReviewItem>();
  const students = all.map((graded): Graded => {
    const { grade, past } = graded;
    const own = byStudent.get(grade.student) ?? [];
    const acceptances = own.filter((item) => isAccepted(item, graded, accepted));
    const isJudged = grade.override !== null || grade.isExcused;
    for (const item of own)
      if (acceptances.includes(item) || (isJudged && !REVIEW_KINDS[item.kind].outlastsOverride))
        closed.add(item);
    const holding = own.filter((item) => !closed.has(item) && REVIEW_KINDS[item.kind].holds);
    const held = grade.score === null ? [] : distinct(holding.map(({ kind }) => kind));
    const remembered = distinct([...(past.accepted ?? []), ...acceptances.map((it) => caseOf(it, graded))]);
    return { ...graded, grade: { ...grade, held }, past: { ...past, accepted: remembered } };
  });
  return { students, open: items.filter((item) => !closed.has(item)) };
}

export function goesOut({ grade }: Graded): boolean {
  return grade.score !== null && grade.held.length === 0;
}

function isAccepted(item: ReviewItem, graded: Graded, accepted: ReviewKind[]): boolean {
  const { grade, past, decision } = graded;
  const { holds, outlastsOverride } = REVIEW_KINDS[item.kind];
  if (!holds || grade.score === null) return false;
  if (accepted.includes(item.kind) || past.accepted?.includes(caseOf(item, graded))) return true;
  if (decision === undefined) return false;
  const { value, isNew } = decision;
  // A bare acceptance is of the score that the last run showed.
  const shown = isNew ? (past.row ?? grade).score : null;
  const isForThisScore = !("accepts" in value) || (value.accepts ?? shown) === grade.score;
  // A row that lingers in the overrides file must not overwrite a grade that somebody enters later.
  if (outlastsOverride) return isForThisScore && isNew && (past.row?.held.includes(item.kind) ?? false);
  return isForThisScore && "accepts" in value;
}

/** An acceptance lasts while the doubt, the work and the score stay the same. */
function caseOf({ kind }: ReviewItem, { grade, digest: work, student }: Graded): string {
  const cell = REVIEW_KINDS[kind].outlastsOverride && student.person?.line?.cell;
  return digest([kind, grade.score, work, cell]).slice(0, 16);
}
