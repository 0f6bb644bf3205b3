// `program`: the file is run as a program, and must do what the reference does.

import { type DialogueLeeway, withoutPrompts } from "../../compare/dialogue.ts";
import { hasUnroundedFloat } from "../../compare/text.ts";
import { type Check, type CheckOptions, type Method, makeCheck } from "../check.ts";
import type { Random } from "../random.ts";
import {
  either,
  FILES,
  FLAG,
  fields,
  LINES,
  listOf,
  NUMBER,
  numberFrom,
  oneOf,
  requireShape,
  TEXT,
} from "../shape.ts";
import type { ProgramRule, ProgramRun } from "./judge.ts";
import { answer, nearbyRuns } from "./plan.ts";

/** One run of the program. */
export interface ProgramCase {
  /** The lines that are typed. */
  input?: readonly (string | number)[];
  /** What follows the file's name in the command. */
  args?: readonly (string | number)[];
  /** The text of each file that lies in the working folder, by its name. */
  files?: Record<string, string>;
}

export interface ProgramOptions
  extends CheckOptions,
    Pick<DialogueLeeway, "prompts" | "spacing" | "ignoreCase" | "tolerance"> {}

const CASES = listOf(fields({ input: LINES, args: listOf(either(TEXT, NUMBER)), files: FILES }));

/**
 * Runs the file as a program for each case. What it prints, the files that it writes, and whether it exits with a
 * failure are compared with the reference.
 *
 * @example program("gives the fare", [{ input: ["12"] }, { input: ["70"] }])
 */
export function program(
  title: string,
  cases: readonly ProgramCase[] | ((random: Random) => readonly ProgramCase[]),
  options: ProgramOptions = {},
): Check {
  const method: Method = {
    runs: "alone",
    isSeeded: typeof cases === "function",
    programInput: (Array.isArray(cases) ? cases[0]?.input : undefined)?.map?.(String) ?? [],
    nearby: nearbyRuns,
    async plan({ id, reference, random }) {
      const given = typeof cases === "function" ? cases(random) : cases;
      requireShape(`the check ${id}`, given, CASES, "cases");
      if (given.length === 0) throw new Error("it has no cases. For one run with no input, give [{}]");
      const runs: ProgramRun[] = [];
      for (const { input = [], args = [], files = {} } of given)
        runs.push(await answer(reference, { input: input.map(String), args: args.map(String), files }));
      if (!runs.some(doesAnything))
        throw new Error(
          "the reference prints nothing, writes nothing and never fails, so an empty program would pass",
        );
      const { prompts, spacing, ignoreCase, tolerance } = options;
      const isUnrounded = runs.some(({ expected }) => hasUnroundedFloat(JSON.stringify(expected)));
      const rule: ProgramRule = {
        kind: "program",
        runs,
        leeway: { prompts, spacing, ignoreCase, tolerance, isUnrounded },
      };
      return { rule };
    },
  };
  return makeCheck(
    undefined,
    title,
    method,
    { suite: "program", ...options },
    {
      prompts: oneOf("exact"),
      spacing: oneOf("exact", "any"),
      ignoreCase: FLAG,
      tolerance: numberFrom(0),
    },
  );
}

function doesAnything({ expected }: ProgramRun): boolean {
  return withoutPrompts(expected).trim() !== "" || Object.keys(expected.written).length > 0 || expected.fails;
}
