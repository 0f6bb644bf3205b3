import type { Dialect } from "./language.ts";
import type { Observation } from "./observation.ts";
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
  /** As for its check. */
  file?: string;
  calls: PlannedCall[];
  /** Never scored: one of them may be shown in the place of a larger call that fails alike. The smallest comes first. */
  smaller?: PlannedCall[];
  /** Never scored: if the run goes wrong, this is said as advice. */
  advice?: { id: string; message: string };
  /** The most by which a number may differ from the reference's. */
  tolerance?: number;
  /** The items of a returned list may come in any order. */
  anyOrder?: boolean;
  /** The keys of each record must come in the reference's order. */
  inOrder?: boolean;
  /** A call may take this many `times` its `steps`, which were counted in this dialect's engine. */
  work?: { times: number; dialect: Dialect };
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

/** A call with what it finds around it: see `Scenario`. */
export interface Question extends Call {
  input?: string[];
  files?: Record<string, string>;
}

export interface PlannedCall extends Question {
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
  /** The class of the reference's error, where that comes unbidden, as a TypeError may. It will always do. */
  unbidden?: string;
  /** Present when the error's message is scored. */
  says?: string;
  /** Takes the place of `prints` for a call with `input`. */
  dialogue?: Pick<Observation, "stdout" | "reads">;
  /** Present when the files are scored: those that the reference wrote. */
  writes?: Observation["written"];
  /** Present when the result must pass the check's own test: one that does. */
  example?: Value;
  /** How far rounding can move the answer, where that is more than its size suggests. */
  noise?: number;
  /** The reference's work, in a run that bounds it. */
  steps?: number;
  /** Where the call stands in a longer story, such as a game. */
  context?: string;
}

/** All that a kind of check needs in order to judge one check. Each folder of `checks` has a shape of its own. */
export interface Rule {
  kind: string;
}

export interface PlannedCheck<R extends Rule = Rule> {
  id: string;
  suite: string;
  /** Which of the assignment's `otherFiles` it is about. Absent for the entry. */
  file?: string;
  /** The wanted behaviour. `{name}` stands for that export as the student spelt it. */
  title: string;
  /** Checks that must pass for this one to mean anything. */
  needs: string[];
  /** Recognised mistakes, by hint id, that fail a needed check but cannot affect this one. */
  despite?: string[];
  /** A reference that was put in the place of the assignment's own gives other answers here. */
  isChanged?: boolean;
  rule: R;
}
