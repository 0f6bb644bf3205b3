// What a verdict is worth. Policy comes after the 10 or 0, which stays as it is in every report.
import type { Timing } from "./submission.ts";

/** When work is due, and what lateness costs. */
export interface Terms {
  deadline?: number;
  zeroIfLate: boolean;
  /** The percentage that late work loses for each day begun. */
  latePenalty?: number;
}

export interface Policy {
  /** What a pass is worth. */
  points: number;
  zeroIfMissing: boolean;
  terms: Terms;
}

/** Null stands for what is not known. */
export interface Lateness {
  late: boolean | null;
  /** How many days had begun since the deadline. */
  days: number | null;
  /** How much of the points a pass earns, from 0 to 1. */
  share: number;
  /** Why `share` is a guess. */
  doubt?: string;
}

const DAY_MS = 86_400_000;

/** The last moment in time. An extension only ever adds to a deadline. */
export function dueAt(timing: Timing, { deadline }: Terms, extension: number | undefined): number {
  if (deadline === undefined && timing.dueAt === undefined) return Infinity;
  return Math.max(deadline ?? 0, timing.dueAt ?? 0, timing.extendedTo ?? 0, extension ?? 0);
}

export function latenessAt(timing: Timing, terms: Terms, extension: number | undefined): Lateness {
  const { submittedAt, markedLate, isRough, mayHaveLonger } = timing;
  const shareAfter = (days: number): number =>
    days === 0 ? 1 : Math.max(100 - (terms.zeroIfLate ? 100 : (terms.latePenalty ?? 0) * days), 0) / 100;
  /** The work came from `least` to `most` days late. That is a doubt only if it matters to the score. */
  const between = (least: number, most: number, doubt: string): Pick<Lateness, "share" | "doubt"> => ({
    share: shareAfter(least),
    ...(shareAfter(least) !== shareAfter(most) && { doubt }),
  });
  const unknown = (least: number, doubt: string) => ({ days: null, ...between(least, 1e6, doubt) });

  if (markedLate && (extension ?? 0) > (terms.deadline ?? 0))
    return { late: false, ...unknown(0, "is marked late, and may have come after the extension too") };
  if (markedLate) return { late: true, ...unknown(1, "is marked late, but not by how many days") };
  const due = dueAt(timing, terms, extension);
  if (markedLate === false || due === Infinity) return { late: false, days: 0, share: 1 };
  if (submittedAt === undefined) return { late: null, ...unknown(0, "has no time that could be read") };
  const daysAt = (time: number): number => Math.max(Math.ceil((time - due) / DAY_MS), 0);
  const [days, slack] = [daysAt(submittedAt), isRough ? DAY_MS : 0];
  if (mayHaveLonger && daysAt(submittedAt + slack) > 0)
    return {
      late: null,
      ...unknown(0, "came after the deadline, but has a date of its own that could not be read"),
    };
  const doubt = "has a time with an unknown word or zone in it";
  const range = between(daysAt(submittedAt - slack), daysAt(submittedAt + slack), doubt);
  return { ...range, late: days > 0, days, share: shareAfter(days) };
}

/** Attempts of one rank replace each other: those in time, and those at each size of penalty. */
export function rankOf({ days, share }: Lateness): number {
  return days === 0 ? 2 : share;
}

/** To the hundredth, as gradebooks keep it. */
export function pointsFor(share: number, { points }: Policy): number {
  return share === 1 ? points : Math.round(points * share * 100) / 100;
}
