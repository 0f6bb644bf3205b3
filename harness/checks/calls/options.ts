// What an author may ask of calls, and what a Plan holds for them.

import type { Execution } from "../../execution/execution.ts";
import type { Accept } from "../../model/assignment.ts";
import type { Dialect } from "../../model/language.ts";
import type { Observation } from "../../model/observation.ts";
import type { PlannedCall, Rule, Run } from "../../model/plan.ts";
import type { Failure } from "../../model/report.ts";
import type { CheckOptions } from "../check.ts";
import { mistake } from "../mistake.ts";
import type { Random } from "../random.ts";
import {
  ANYTHING,
  CODE,
  either,
  FILES,
  FLAG,
  fields,
  LINES,
  listOf,
  numberFrom,
  oneOf,
  oneOrMore,
  requireShape,
  type Shape,
  TEXT,
  wholeFrom,
} from "../shape.ts";

/** What a call finds around it. */
export interface Surroundings {
  /** The lines that are typed at the keyboard. */
  input?: readonly (string | number)[];
  /** The text of each file in the working folder, by its name. */
  files?: Record<string, string>;
}

type FullCase = { args?: readonly unknown[] } & Surroundings;
/** The arguments of one call, or those with its own `input` and `files`. */
export type Case = readonly unknown[] | FullCase;

/** The cases, or a function that draws them from the seed. */
export type Cases = readonly Case[] | ((random: Random) => readonly Case[]);

/** Something of a call that can be compared with the reference's. */
export type Part = "result" | "output" | "arguments" | "files";

/** How a call is compared with the reference's. */
export interface Comparison {
  /**
   * What must agree. The default is the result; for a function that returns nothing, what it prints or else
   * what it does to its arguments; and the files of a call that has `files`. With `[]`, a call only has to end without an error.
   */
  compare?: Part | Part[];
  /** The most by which a number may differ. By default, only by the rounding of floats. */
  tolerance?: number;
  /** The items of a returned list may come in any order. */
  anyOrder?: boolean;
  /** The keys of each record must come in the reference's order. */
  inOrder?: boolean;
  /** Other spellings that are accepted for a line that the reference prints. */
  alsoAccept?(line: string): string[];
}

/** Any error, one of the class that is named, or of one class for each dialect. `message` demands the reference's words. */
export type Throws = true | string | (Partial<Record<Dialect, string>> & { message?: boolean });

export interface StoryOptions extends CheckOptions, Comparison {
  /** Further demands: that a call leaves its arguments `unchanged`, or returns a `fresh` list or record. */
  also?: Exclude<Aspect, "answer">[];
}

export interface CallsOptions extends StoryOptions, Surroundings {
  /** Each call must throw. */
  throws?: Throws;
  /** Where several results are right: a test of the result, which is then given the case's arguments. */
  accept?: Accept;
  /** With `accept`: how often each call is made, for a function that follows chance. */
  repeat?: number;
  /** A call may take at most this many times the reference's steps. */
  work?: number;
  /** Keeps only the cases whose result from the reference passes this test. */
  keep?(result: unknown): boolean;
}

/** Calls the reference, and gives its result. */
export type Ask = (name: string, args: readonly unknown[], options?: AskOptions) => Promise<unknown>;

export interface AskOptions extends Pick<Comparison, "compare" | "alsoAccept"> {
  /** Where the call stands in the story, such as "After 2 moves". It opens the message of a failure. */
  context?: string;
}

/** One thing that can be wrong with a call. Each has its own check, so one cause gives one failure. */
export type Aspect =
  /** It returns, prints and throws what the reference does. */
  | "answer"
  /** Where the reference returns a boolean, so does it. */
  | "boolean"
  /** It leaves its arguments unchanged. */
  | "unchanged"
  /** Its result is neither an argument nor an earlier result. */
  | "fresh";

export const DEMAND: Shape = oneOf("unchanged", "fresh", "boolean");

const ASK_SHAPES = { compare: oneOrMore(oneOf("result", "output", "arguments", "files")), alsoAccept: CODE };
const SURROUNDINGS_SHAPES: Record<keyof Surroundings, Shape> = { input: LINES, files: FILES };

export const COMPARISON_SHAPES: Record<keyof Comparison, Shape> = {
  ...ASK_SHAPES,
  tolerance: numberFrom(0),
  anyOrder: FLAG,
  inOrder: FLAG,
};

export const STORY_SHAPES: Record<string, Shape> = { ...COMPARISON_SHAPES, also: oneOrMore(DEMAND) };

export const CALLS_SHAPES: Record<string, Shape> = {
  ...STORY_SHAPES,
  ...SURROUNDINGS_SHAPES,
  throws: either(FLAG, TEXT, fields({ python: TEXT, script: TEXT, message: FLAG })),
  keep: CODE,
  accept: CODE,
  repeat: wholeFrom(1, 10_000),
  work: numberFrom(1),
};

/** Refuses options of which one would have no effect. */
export function requireAgreeing(id: string, { throws, accept, repeat, work, compare }: CallsOptions): void {
  const refuse = (why: string): never => {
    throw mistake(`the check ${id}`, why);
  };
  if (repeat !== undefined && !accept)
    refuse("repeat needs accept, since a random result cannot be compared.");
  if (throws && (accept || work)) refuse("a call that throws has no result for accept or work to judge.");
  if (repeat !== undefined && work) refuse("work cannot be counted for a call that follows chance.");
  if (accept && [compare].flat().includes("result")) refuse('accept takes the place of compare: "result".');
}

export function requireCases(id: string, cases: readonly Case[]): FullCase[] {
  if (!Array.isArray(cases) || cases.some((it) => Object(it) !== it))
    throw new Error(
      "its cases must be a list that holds a list of arguments for each call, such as [[1], [2]]",
    );
  const full = cases.map((it) => (Array.isArray(it) ? { args: it } : it));
  requireShape(
    `the check ${id}`,
    full,
    listOf(fields({ args: listOf(ANYTHING), ...SURROUNDINGS_SHAPES })),
    "cases",
  );
  return full;
}

export function requireAskOptions(name: string, options: AskOptions): void {
  requireShape(`a story's call of ${name}`, options, fields({ ...ASK_SHAPES, context: TEXT }));
}

/** One call as it was planned and as it went. */
export interface Exchange {
  run: Run;
  call: PlannedCall;
  seen: Observation;
}

/** Says what is wrong, if anything is. The words are put together only for the failure that is shown. */
export type Inspector = (exchange: Exchange, execution: Execution) => (() => Failure) | undefined;

/** Every call of these runs is right in these aspects. */
export interface CallRule {
  kind: "calls";
  aspects: Aspect[];
  runs: string[];
}

export function isCallRule(rule: Rule): rule is CallRule {
  return rule.kind === "calls";
}
