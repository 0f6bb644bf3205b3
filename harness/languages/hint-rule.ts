// A rule recognises a mistake that belongs to a language, so that it serves every assignment.
import { distance } from "fastest-levenshtein";
import type { Problem } from "../model/observation.ts";
import type { Failure, Location } from "../model/report.ts";
import type { Line } from "../source/lines.ts";
import { locationOf, type Node } from "../source/syntax.ts";

/** A failure, and the code in which its cause must lie. Code that does not parse has lines, but no nodes. */
export interface HintContext {
  failure: Failure;
  problem?: Problem;
  /** Every line of the submission. */
  lines: Line[];
  /** The line at which the problem arose. */
  line?: Line;
  /** The nodes of the code that took part. */
  nodes: Node[];
}

/** A question, and the line that it is about if that is another one. */
export type Question = string | { hint: string; location: Location };
export type Answer = Question | false | undefined;

export interface HintRule<Context = HintContext> {
  id: string;
  title: string;
  /** It applies only if this is in the problem's kind and words, as in "exception: NameError: ...". */
  error?: RegExp;
  /** It applies only if this is on the line of the problem. It is for code that does not parse. */
  here?: RegExp;
  /** `match` holds the named groups of the patterns. */
  ask?: string | ((match: Record<string, string>, context: Context) => Answer);
  /** In the place of `ask`: it is tried on each node that took part. The report then points at that node. */
  find?(node: Node, context: Context): Answer;
  /** The slip may also be why an argument was changed, or why two calls returned the very same list. */
  alsoExplains?: "changed-input" | "shared-result";
  /** It says little, so an assignment's own hint is shown instead if one fits. */
  isVague?: true;
}

export const SYNTAX_ERROR: RegExp = /^syntax-error: /;
/** The name that was not found, as each engine says it. */
export const UNKNOWN_NAME: RegExp =
  /^exception: (?:ReferenceError: |NameError: name )'?(?<name>[^' ]+)'? is not defined/;

export function askAt(node: Node | undefined, hint: string): Answer {
  return node && { hint, location: locationOf(node) };
}

/** What the report says came out, for a slip that is only sure once it shows there. */
export function outcomeOf({ failure }: HintContext): string {
  return `${failure.message} ${failure.actual ?? ""}`;
}

/** The name that a word is most likely a slip for. The longer a word, the more of it may be wrong. */
export function nearest(word: string, names: Iterable<string>): string | undefined {
  const fold = (text: string): string => text.toLowerCase().replaceAll("_", "");
  const letters = (text: string): string => [...fold(text)].sort().join("");
  const gap = (name: string): number => {
    const edits = distance(fold(name), fold(word));
    // Two letters that changed places are one slip of the fingers.
    return edits === 2 && letters(name) === letters(word) ? 1 : edits;
  };
  return [...names]
    .filter((name) => name !== word && gap(name) <= Math.min(2, Math.floor(name.length / 4)))
    .sort((a, b) => gap(a) - gap(b))[0];
}

/** What a table holds under a word of the student's, which may be any word at all. */
export function lookUp<T>(table: Record<string, T>, word = ""): T | undefined {
  return Object.hasOwn(table, word) ? table[word] : undefined;
}
