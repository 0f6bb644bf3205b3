// How a command answers whoever ran it: its exit code, and whether it uses colour.
import type { Report } from "../model/report.ts";

export const COULD_NOT_GRADE = 2;

export function exitCodeOf({ status }: Report): number {
  return { passed: 0, failed: 1, error: COULD_NOT_GRADE }[status];
}

/** Colour is for a terminal, unless NO_COLOR forbids it or FORCE_COLOR asks for it. */
export function wantsColour(stream: NodeJS.WriteStream = process.stdout): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return !["0", "false"].includes(FORCE_COLOR);
  return stream.isTTY === true && TERM !== "dumb";
}
