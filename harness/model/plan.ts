import type { Dialect } from "./language.ts";
import { remembered } from "./remembered.ts";
import type { Value } from "./value.ts";

/** What to ask of a submission, and what the reference answered. Plain data, shared by all languages. */
export interface Plan {
  schema: "nimgrade/plan/1";
  assignment: string;
  seed: number;
  /**
   * The reference's dialect. Only work in the same one is held to differences that the other cannot express: a
   * tuple from a list, `null` from `undefined`. When absent, all work is.
   */
  dialect?: Dialect;
  runs: Run[];
  /** In report order. A check comes after all that it needs. */
  checks: PlannedCheck[];
}

/** Calls made one after another on the same loaded module. It ends at the first that throws unasked. */
export interface Run {
  id: string;
  calls: PlannedCall[];
  /** Never scored: if the run goes wrong, this is said as advice. */
  advice?: { id: string; message: string };
  /** The most by which a number may differ from the reference's. */
  tolerance?: number;
  /** The items of a returned list may come in any order. */
  anyOrder?: boolean;
}

/** The functions that a run calls. */
export const namesOf: (run: Run) => string[] = remembered(({ calls }: Run) => [
  ...new Set(calls.map(({ name }) => name)),
]);

/** What the sandbox is told of a call. It never sees the answer. */
export interface Call {
  name: string;
  args: Value[];
  /** Pass the very object that this earlier call of the run returned, in place of the first argument. */
  reuse?: number;
}

export interface PlannedCall extends Call {
  /** Absent when the result is not scored. */
  returns?: Value;
  /** Present when standard output is scored: the accepted spellings of each line. */
  prints?: string[][];
  /** The last line of `prints` needs no line feed. */
  endsOpen?: boolean;
  /** Present when the call is meant to change its arguments: what they must be afterwards. */
  leaves?: Value[];
  /** Present when the call must throw: the class of error in each dialect for which one is named. */
  raises?: Partial<Record<Dialect, string>>;
  /** Where the call stands in a longer story, such as a game. */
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

export interface Graph {
  nodes: string[];
  edges: [string, string][];
}

export type Rule =
  { kind: "header" } | { kind: "documented"; name: string } | CallRule | GraphRule | WalkRule;

/** Every call of these runs is right in these aspects. */
export interface CallRule {
  kind: "calls";
  aspects: Aspect[];
  runs: string[];
}

/** `name` is a graph that holds all of `required`, and nothing outside `allowed`. */
export interface GraphRule {
  kind: "graph";
  name: string;
  aspect: "shape" | "nodes" | "edges";
  required: Graph;
  allowed: Graph;
  words?: Words;
}

/** `name()` returns random walks through `graph`: each one `legal`, and together `covering` every edge. */
export interface WalkRule {
  kind: "walks";
  name: string;
  aspect: "legal" | "covering";
  graph: Graph;
  start: string;
  atLeast: number;
  atMost: number;
  words?: Words;
}

/** What an assignment calls the parts of its graph, in the singular. */
export interface Words {
  node: string;
  edge: string;
  walk: string;
}

/** Every stored Plan that names no words is of the game of `activity8`. */
export function wordsOf({ words }: GraphRule | WalkRule): Words {
  return words ?? { node: "state", edge: "move", walk: "game" };
}

export interface PlannedCheck {
  id: string;
  suite: string;
  /** The wanted behaviour. `{name}` stands for that export as the student spelt it. */
  title: string;
  /** Checks that must pass for this one to mean anything. */
  needs: string[];
  /** Recognised mistakes, by hint id, that fail a needed check but cannot affect this one. */
  despite?: string[];
  /** A reference that was put in the place of the assignment's own gives other answers here. */
  isChanged?: boolean;
  rule: Rule;
}
