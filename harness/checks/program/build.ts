// `program`: the file is run as a program, and must do what the reference does.
import { type DialogueLeeway, transcriptOf, withoutPrompts } from "../../compare/dialogue.ts";
import { hasUnroundedFloat } from "../../compare/text.ts";
import type { Observation } from "../../model/observation.ts";
import { byteLength, plural } from "../../model/text.ts";
import { type Check, type CheckOptions, type Method, makeCheck } from "../check.ts";
import type { Random } from "../random.ts";
import { MOST_OUTPUT_BYTES, type Reference } from "../reference.ts";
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
import { commandOf, type ProgramRule, type ProgramRun, scenarioOf } from "./judge.ts";

/** One run of the program. */
export interface ProgramCase {
  /** The lines that are typed. */
  input?: readonly (string | number)[];
  /** What follows the file's name in the command. */
  args?: readonly (string | number)[];
  /** The text of each file that lies in the working folder, by its name. */
  files?: Record<string, string>;
}

export interface ProgramOptions extends CheckOptions, Omit<DialogueLeeway, "isUnrounded"> {}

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
    async plan({ id, reference, random }) {
      const given = typeof cases === "function" ? cases(random) : cases;
      requireShape(`the check ${id}`, given, CASES, "cases");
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

async function answer(reference: Reference, question: Omit<ProgramRun, "expected">): Promise<ProgramRun> {
  const [seen = {}] = await reference.alone(scenarioOf(question));
  const { stdout, stderr, reads, written = {}, exitCode = 0, problem } = seen;
  const input = question.input.length > 0 ? ` with the input ${JSON.stringify(question.input)}` : "";
  const what = `\`${commandOf(reference.execution, question)}\`${input}`;
  if (problem?.kind === "input")
    throw new Error(
      `the reference, as ${what}, asks for more than ${plural(question.input.length, "line")}: ${lastLine(seen)}`,
    );
  if (problem !== undefined)
    throw new Error(
      `${reference.describe(problem, `the reference, as ${what},`)} If it is meant to fail, let it exit with a status`,
    );
  if (byteLength(stdout ?? "") > MOST_OUTPUT_BYTES)
    throw new Error(`the reference, as ${what}, prints more than ${MOST_OUTPUT_BYTES} bytes`);
  const fails = exitCode !== 0;
  return {
    ...question,
    expected: { stdout, reads, written, fails, explainsFailure: fails && Boolean(stderr) },
  };
}

function lastLine(seen: Observation): string {
  return JSON.stringify(transcriptOf(seen).split("\n").at(-1));
}

function doesAnything({ expected }: ProgramRun): boolean {
  return withoutPrompts(expected).trim() !== "" || Object.keys(expected.written).length > 0 || expected.fails;
}
