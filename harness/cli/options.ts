// Options that several commands share.
import type { Options } from "yargs";
import { BUILT_IN } from "../../specs/index.ts";
import { MAX_SEED } from "../model/settings.ts";

/** Checks a flag's value. yargs on its own would read `abc` as NaN, and `1.5` as it stands. */
export function wholeNumber(flag: string, least: number, most: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return Number(typed);
    throw new Error(`--${flag} must be a whole number from ${least} to ${most}, not "${typed}".`);
  };
}

export const assignmentOption = {
  alias: "a",
  type: "string",
  requiresArg: true,
  describe: `${BUILT_IN.join(", ")}, or the path of your own assignment.ts`,
} as const satisfies Options;

export const seedOption = {
  type: "string",
  requiresArg: true,
  coerce: wholeNumber("seed", 0, MAX_SEED),
  describe: "Seed for the random cases and for the student's own randomness",
} as const satisfies Options;

export const pythonOption = {
  type: "string",
  requiresArg: true,
  describe: "The Python interpreter to use",
} as const satisfies Options;

export const sandboxOption = {
  type: "boolean",
  default: true,
  describe:
    "Run this machine's Python only under bubblewrap. With --no-sandbox, student code may reach your files",
} as const satisfies Options;

export const configOption = {
  type: "string",
  requiresArg: true,
  describe: "Settings file, instead of ./nimgrade.config.json",
} as const satisfies Options;

export const pointsOption = {
  type: "string",
  requiresArg: true,
  coerce(typed: string): number {
    if (/^\d*\.?\d+$/.test(typed) && Number(typed) > 0) return Number(typed);
    throw new Error(`--points must be a number above 0, such as 20 or 2.5, not "${typed}".`);
  },
  describe: "What a pass is worth (default: 10)",
} as const satisfies Options;

export const entryOption = {
  type: "string",
  requiresArg: true,
  describe: "Grade only a file whose path fits this pattern, such as lab02/*.py",
} as const satisfies Options;
