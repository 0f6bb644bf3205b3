// What an author may ask of calls, and what a Plan holds for them.

import type { Dialect } from "../../model/language.ts";
import type { Rule } from "../../model/plan.ts";
import type { CheckOptions } from "../check.ts";
import type { Random } from "../random.ts";
import { CODE, either, FLAG, inDialects, numberFrom, oneOf, oneOrMore, type Shape, TEXT } from "../shape.ts";

/** The arguments of each call, or a function that draws them from the seed. */
export type Cases = readonly (readonly unknown[])[] | ((random: Random) => readonly (readonly unknown[])[]);

/** Something of a call that can be compared with the reference's. */
export type Part = "result" | "output" | "arguments";

/** How a call is compared with the reference's. */
export interface Comparison {
  /**
   * What must agree. The default is the result; for a function that returns nothing, what it prints or else
   * what it does to its arguments. With `[]`, a call only has to end without an error.
   */
  compare?: Part | Part[];
  /** The most by which a number may differ. By default, only by the rounding of floats. */
  tolerance?: number;
  /** The items of a returned list may come in any order. */
  anyOrder?: boolean;
  /** Other spellings that are accepted for a line that the reference prints. */
  alsoAccept?(line: string): string[];
}

export interface CallsOptions extends CheckOptions, Comparison {
  /** Further demands: that a call leaves its arguments `unchanged`, or returns a `fresh` list or record. */
  also?: Exclude<Aspect, "answer">[];
  /** Each call must throw: any error, one of the class that is named, or of one class for each dialect. */
  throws?: true | string | Partial<Record<Dialect, string>>;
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

export const COMPARISON_SHAPES: Record<keyof Comparison, Shape> = {
  compare: oneOrMore(oneOf("result", "output", "arguments")),
  tolerance: numberFrom(0),
  anyOrder: FLAG,
  alsoAccept: CODE,
};

export const STORY_SHAPES: Record<string, Shape> = { ...COMPARISON_SHAPES, also: oneOrMore(DEMAND) };

export const CALLS_SHAPES: Record<string, Shape> = {
  ...STORY_SHAPES,
  throws: either(FLAG, inDialects(TEXT)),
  keep: CODE,
};

/** Every call of these runs is right in these aspects. */
export interface CallRule {
  kind: "calls";
  aspects: Aspect[];
  runs: string[];
}

export function isCallRule(rule: Rule): rule is CallRule {
  return rule.kind === "calls";
}
