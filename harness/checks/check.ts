// A check as its author describes it, before the reference has been asked anything.
import type { Hint } from "../model/hint.ts";
import type { Dialect } from "../model/language.ts";
import type { Aspect, GraphRule, WalkRule, Words } from "../model/plan.ts";
import type { Random } from "./random.ts";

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

/** What every check takes. */
export interface CheckOptions {
  /** The end of the check's id, after its suite and a dot. By default it is made from the title. */
  id?: string;
  /** The group that a course may turn into advice. The default is the function's name. */
  suite?: string;
  /** Checks that must pass first. While one fails, this check is skipped. */
  needs?: Check[];
  /** Mistakes that fail a needed check but cannot affect this one. */
  despite?: Hint[];
  /** The first that applies is shown. */
  hints?: Hint[];
  /** The title to use when a config names another reference, whose answers to this check differ. */
  generalTitle?: string;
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

/** How a check comes by what it judges. */
export type Method =
  | ({ kind: "calls"; name: string; cases: Cases; advice?: string } & CallsOptions)
  | ({ kind: "story"; names: string[]; play(ask: Ask): Promise<void> } & CallsOptions)
  | { kind: "everyCall"; over: Check[]; aspect: Aspect }
  | { kind: "graph"; name: string; aspect: GraphRule["aspect"]; from?: string; words: Words }
  | { kind: "walks"; name: string; aspect: WalkRule["aspect"]; through: Check; words: Words }
  | { kind: "header" }
  /** With no name, it stands for one check of each function. */
  | { kind: "documented"; name?: string };

/** Made by `calls` and the other builders. */
export interface Check {
  id: string;
  suite: string;
  title: string;
  generalTitle: string;
  needs: Check[];
  despite: Hint[];
  hints: Hint[];
  method: Method;
}

/** The names that a check calls or reads. */
export function namesUsedBy({ method }: Check): string[] {
  if (method.kind === "story") return method.names;
  if (method.kind === "everyCall") return method.over.flatMap(namesUsedBy);
  return "name" in method && method.name !== undefined ? [method.name] : [];
}

export function isAdvice({ method }: Check): boolean {
  return method.kind === "calls" && method.advice !== undefined;
}
