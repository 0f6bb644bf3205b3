import type { Dialect } from "../../model/language.ts";

/** One test of an instructor's file, with what its run on the reference showed. */
export interface TestRule {
  kind: "tests";
  /** The test file's name among the assignment's `provided`. */
  file: string;
  dialect: Dialect;
  /** Its place among the `total` tests that the file makes, in the order in which they run. */
  index: number;
  total: number;
  /** The assertions that no branch of the test leads past, as `siteKey` spells them. */
  mustReach: string[];
  /** It has no assertion but a `fail` or a `throw`, which right work never reaches. */
  isGuard?: boolean;
  /** The test itself may catch a failed assertion. */
  forgives?: boolean;
  /** The operands that agree with anything on the reference too, such as `mock.ANY`. */
  wild?: string[];
  /** For the first assertions, by their numbers: a digest of the right value. It tells which operand is expected. */
  digests: Record<number, number>;
  /** By line: the assertion as it is written, and the student's call in it, where that needs no variable. */
  code: Record<number, { text: string; call?: string }>;
  /** The file's tests that are switched off. Only its first rule has them. */
  skipped?: string[];
}

/** The name under which an assignment carries the test runner of a dialect. */
export function runnerOf(dialect: Dialect): string {
  return `test-runners/${dialect}.txt`;
}
