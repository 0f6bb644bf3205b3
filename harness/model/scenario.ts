// What a runtime is asked to do with a submission, and what it saw. It holds no expected answer, and no kind of check.
import type { Loaded, Observation, Problem, Sample } from "./observation.ts";
import type { Call, Question } from "./plan.ts";
import type { Step } from "./trace.ts";

export type Action =
  /** Runs the entry file as a module. It comes once, before `call` and `read`. */
  | { do: "import" }
  /** Runs the entry file as a program, with one observation. It is the only scenario of its session. */
  | { do: "main"; args: string[] }
  /** One observation for each call. */
  | { do: "call"; calls: Call[] }
  /** One observation, of the value of a wanted export. */
  | { do: "read"; name: string }
  /**
   * One observation for each statement, whose `returned` is its value if it is an expression, and else nothing.
   * The statements share a scope of their own, which starts with the top-level names of the imported entry file.
   * With no `import` before, that scope starts empty, and the statements may import the files themselves.
   */
  | { do: "evaluate"; statements: string[] };

export type Scenario = Action & {
  /** The lines that wait at the keyboard. Without it, every read is a problem of the kind `input`. */
  input?: string[];
  /** JavaScript's chunks of input come a line at a time where they would have come all at once, and the reverse. */
  swapsChunks?: boolean;
  /**
   * Text files that lie in the working folder for this scenario alone, and null for those that do not.
   * With it, what is `written` is observed.
   */
  files?: Record<string, string | null>;
  /** An exception does not end the scenario. Any other problem always does. */
  survivesErrors?: boolean;
  /** Makes the one call up to this many times, and gives `samples` in place of observations. */
  repeat?: number;
  /** Each call's observation gives its `steps`. */
  counts?: boolean;
  /**
   * In a traced job: gives the `steps` too. `watch` names a wanted export whose changes are noted. The first `skips`
   * events, of which a step has one or two, are only counted.
   */
  record?: { watch?: string; skips?: number };
  /** Runs it on each of these in place of the entry file, and gives `variants`. The session runs nothing else. */
  variants?: Variants;
};

/**
 * Versions of an entry file, which an embedded runtime tries in one sandbox. Each starts as a new module, and is
 * imported first unless it is run as a program. `limitMs` stops one without costing the sandbox, and `totalMs` the rest.
 * It is quick but rough: one may leave something behind for the next, and a problem has only its kind.
 */
export interface Variants {
  /** The file's top-level statements. */
  statements: string[];
  /** Each puts its text in the place of so many statements from this one on. */
  changes: [at: number, count: number, text: string][];
}

/** The work that student code may do. An embedded runtime counts it in its engine's steps, at a fixed rate. */
export interface Budget {
  /** For one import, program, call or statement. */
  limitMs: number;
  /** For all the scenarios of one request. */
  totalMs: number;
}

/** What came of one scenario. */
export interface Result {
  /** Up to the problem that ended it. A null was lost when a later call had to be killed. */
  observations: (Observation | null)[];
  /** For an `import`. */
  loaded?: Loaded;
  /** For a `repeat`. A problem ends it, and is then its only sample. */
  samples?: Sample[];
  /** For a `record`. After one that `isCut`, the session can only be closed. */
  steps?: Step[];
  isCut?: boolean;
  skipped?: number;
  /** The observations of each variant that was tried. One that did not load, or met a limit, may have none. */
  variants?: Observation[][];
}

/** The problem that ended a scenario, if one did. */
export function problemIn({ survivesErrors }: Scenario, result: Result): Problem | undefined {
  const { problem } =
    result.loaded ?? result.samples?.at(-1)?.observation ?? result.observations.at(-1) ?? {};
  return survivesErrors && problem?.kind === "exception" ? undefined : problem;
}

/** Calls share a scenario, unless one has input or files. */
export function batchesOf<T extends Question>(calls: T[]): T[][] {
  return calls.some(({ input, files }) => input ?? files) ? calls.map((it) => [it]) : [calls];
}

/** The scenario of one batch. Whatever else its calls hold, such as their answers, stays behind. */
export function scenarioOf(batch: Question[]): Scenario {
  const calls = batch.map(({ name, args, reuse }) => ({ name, args, reuse }));
  return { do: "call", calls, input: batch[0]?.input, files: batch[0]?.files };
}
