import type { Observation } from "./observation.ts";
import type { Call } from "./plan.ts";
import type { Failure } from "./report.ts";
import type { Value } from "./value.ts";

/** A path, and how many times it came up. */
export interface Walk {
  path: string[];
  count: number;
}

/** Student code that is loaded to be used, as in a game, rather than graded. */
export interface Workbench {
  /** Makes one call. If it does not return, this throws, and the student is shown why. */
  call(call: Call): Promise<Observation>;
  /** How an `if` in the student's language takes a value. */
  isTrue(value: Value): boolean;
  /** A value in the student's syntax. */
  show(value: Value): string;
  /** The kind of a value in the student's words, such as "a list". */
  describe(value: Value): string;
  /** What to throw when a call's result is of no use. `title` is the wanted behaviour, as in a check. */
  refusal(call: Call, title: string, failure: Failure): Error;
}
