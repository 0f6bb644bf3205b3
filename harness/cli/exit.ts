import type { Report } from "../model/report.ts";

export const COULD_NOT_GRADE = 2;

export function exitCodeOf({ status }: Report): number {
  return { passed: 0, failed: 1, error: COULD_NOT_GRADE }[status];
}
