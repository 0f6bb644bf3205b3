// C's `struct tm`. The engine's time zone is always UTC.
import type { Memory } from "./memory.ts";

const DAY_MS = 86_400_000;

export function splitTime(memory: Memory, seconds: number, address: number): void {
  const date = new Date(seconds * 1000);
  const newYear = new Date(0).setUTCFullYear(date.getUTCFullYear());
  memory.setInts(
    address,
    ...[date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()],
    ...[date.getUTCDate(), date.getUTCMonth(), date.getUTCFullYear() - 1900],
    ...[date.getUTCDay(), Math.floor((date.getTime() - newYear) / DAY_MS), 0, 0],
  );
}

/** Also brings the fields into their ranges, as `mktime` does. */
export function joinTime(memory: Memory, address: number): bigint {
  const field = (index: number): number => memory.int(address + 4 * index);
  const date = new Date(0);
  date.setUTCFullYear(field(5) + 1900, field(4), field(3));
  const seconds = date.setUTCHours(field(2), field(1), field(0)) / 1000;
  if (Number.isNaN(seconds)) return -1n;
  splitTime(memory, seconds, address);
  return BigInt(seconds);
}
