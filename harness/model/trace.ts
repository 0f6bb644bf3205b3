import type { Observation } from "./observation.ts";
import type { Location } from "./report.ts";
import type { Value } from "./value.ts";

/** A recording is cut, and the code stopped, after this many steps in a row that leave the watched export as it is. */
export const MAX_STEPS = 2000;
/** It is also cut after this many steps in all. */
export const MAX_TOTAL_STEPS = 10_000;

/**
 * One run of a statement of the student's, or of the test of an `if` or a loop. It is recorded when it ends,
 * also by an error, so the steps of a function that it calls come before it. The body of a lambda or of a short
 * arrow function counts as a `return` statement. Fields that have nothing to say are absent.
 */
export interface Step {
  location: Location;
  /** How many of the student's functions were running: 0 at the top of a file. */
  depth: number;
  /** It is no statement, but the start of a function: `location` is its head, and `set` holds its parameters. */
  entered?: true;
  /** For the head of an `if` or a loop: whether its body is entered. Every turn of every loop has one. */
  test?: { of: "if" | "loop"; outcome: boolean };
  /** The variables that it bound or changed, with their new values, which may be cut short. */
  set?: [name: string, value: Value][];
  /** What it wrote to standard output, apart from what the steps inside it wrote. */
  printed?: string;
  /** It changed an argument of the traced call, and no step inside it did so. */
  changedArgument?: true;
  /** It ended its function with this result. */
  returned?: Value;
  /** The watched export afterwards, when this step bound or changed it. */
  watched?: Value;
}

/** What a runtime saw of one load or call, in order. */
export interface Recording {
  steps: Step[];
  /** How the call ended. Absent for a load, and when the recording is cut. */
  observation?: Observation;
  /** The code was stopped at a limit of steps, or at another limit. */
  isCut: boolean;
  /** How many events were only counted, before the first step. */
  skipped?: number;
}
