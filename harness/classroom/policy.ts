// What a verdict is worth. Policy comes after the 10 or 0, which stays as it is in every report.
import { groupBy, lastOf } from "./collections.ts";
import type { Timing } from "./submission.ts";

export interface Policy {
  /** What a pass is worth. */
  points: number;
  zeroIfLate: boolean;
  /** The percentage that late work loses for each day begun. */
  latePenalty: number | undefined;
  zeroIfMissing: boolean;
}

/** When one submission had to be in. */
export interface Due {
  at: number | undefined;
  isExtended: boolean;
}

/** Null stands for what is not known. */
export interface Lateness {
  late: boolean | null;
  /** How many days had begun since the deadline. */
  days: number | null;
  /** How much of the points a pass earns, from 0 to 1. */
  share: number;
}

const DAY_MS = 86_400_000;

export function latenessAt({ submittedAt, markedLate }: Timing, due: Due, policy: Policy): Lateness {
  const judged = (late: boolean | null, days: number | null): Lateness => {
    // Work that is late by an unknown time has begun one day at least.
    const lost = policy.zeroIfLate ? 100 : (policy.latePenalty ?? 0) * (days ?? 1);
    return { late, days, share: late ? Math.max(100 - lost, 0) / 100 : 1 };
  };
  if (markedLate) return judged(!due.isExtended, null);
  if (markedLate === false || due.at === undefined) return judged(false, 0);
  if (submittedAt === undefined) return judged(null, null);
  const days = Math.max(Math.ceil((submittedAt - due.at) / DAY_MS), 0);
  return judged(days > 0, days);
}

/**
 * Of attempts that come with the oldest first, those that may count: the last in time, and the last at each
 * size of penalty. The one that is worth the most comes first.
 */
export function contenders<T extends { lateness: Lateness }>(attempts: T[]): T[] {
  const worthOf = ({ lateness }: T): number => (lateness.days === 0 ? Infinity : lateness.share);
  return [...groupBy(attempts, worthOf).values()].map(lastOf).sort((a, b) => worthOf(b) - worthOf(a));
}

/** To the hundredth, as gradebooks keep it. */
export function pointsFor(share: number, { points }: Policy): number {
  return share === 1 ? points : Math.round(points * share * 100) / 100;
}
