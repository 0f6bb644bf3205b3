// A clue is a mistake that belongs to a language, so that it can be recognised in any assignment.
import { distance } from "fastest-levenshtein";
import type { Execution } from "../../execution/execution.ts";
import type { Origin } from "../../execution/origin.ts";
import type { Problem } from "../../model/observation.ts";
import type { Failure, Location } from "../../model/report.ts";
import type { Step } from "../../model/trace.ts";
import type { Line } from "./source.ts";

/** A failure, and the code in which its cause must lie. */
export interface Scene {
  execution: Execution;
  failure: Failure;
  origin: Origin;
  problem?: Problem;
  /** The code that took part. */
  lines: Line[];
  /** The line at which the problem arose. */
  line?: Line;
  /** How the code ran, once it has been recorded. */
  steps?: Step[];
}

/** What the named groups of a clue's patterns caught, and the line that its pattern was found on. */
export type Match = Record<string, string>;

/** It applies when each pattern that it has is found, and it has something to ask. */
export interface Clue {
  id: string;
  title: string;
  /** In the problem's kind and words, as in "exception: NameError: ...". */
  error?: RegExp;
  /** On the line of the problem. */
  here?: RegExp;
  /** On any line that took part. The report then points at that line. */
  anywhere?: RegExp;
  /** Look at the line as it was typed, with its comments and strings. */
  isVerbatim?: true;
  /** The slip changes a list by accident, so it may also be why an argument was changed. */
  isWriting?: true;
  /** The slip keeps a result, so it may also be why two calls returned the very same list. */
  isKeeping?: true;
  /** It says little, so an assignment's own hint is shown instead if one fits. */
  isVague?: true;
  ask: string | ((match: Match, scene: Scene, line?: Line) => Question | undefined);
}

/** A question, and the line that it is about if that is another one. */
export type Question = string | { hint: string; location: Location };

export interface Finding extends Required<Pick<Failure, "hint" | "hintId" | "hintTitle">> {
  location?: Location;
  isVague?: true;
}

export function tryClue(clue: Clue, scene: Scene): Finding | undefined {
  const { problem } = scene;
  const inError = clue.error?.exec(problem ? `${problem.kind}: ${problem.detail}` : "");
  if (inError === null) return undefined;
  const pattern = clue.here ?? clue.anywhere;
  for (const line of clue.anywhere ? scene.lines : [scene.line]) {
    const inLine = pattern?.exec((clue.isVerbatim ? line?.text : line?.code) ?? "");
    if (inLine === null) continue;
    const match = { ...inError?.groups, ...inLine?.groups };
    const question = typeof clue.ask === "string" ? clue.ask : clue.ask(match, scene, line);
    if (question === undefined) continue;
    const place = clue.anywhere && line !== scene.line ? line?.location : undefined;
    const asked = typeof question === "string" ? { hint: question, location: place } : question;
    return { ...asked, hintId: clue.id, hintTitle: clue.title, isVague: clue.isVague };
  }
  return undefined;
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
export function lookUp(table: Record<string, string>, word = ""): string | undefined {
  return Object.hasOwn(table, word) ? table[word] : undefined;
}
