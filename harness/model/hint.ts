import type { Dialect } from "./language.ts";
import type { Observation } from "./observation.ts";
import type { PlannedCall } from "./plan.ts";
import type { FailureKind, Language } from "./report.ts";
import type { Value } from "./value.ts";

/** One call of a check: what was asked, what happened, and whether that was wrong. */
export interface Witness {
  call: PlannedCall;
  seen: Observation;
  wrong: boolean;
}

/** A failure and the behaviour around it, from which a hint is chosen. */
export interface Symptom {
  kind: FailureKind;
  language: Language;
  /** The source of the failing function and its helpers, in the usual spacing, with comments and strings blank. */
  code: string;
  /** The call that failed, in checks of calls. */
  failing?: Witness;
  /** Every call of the check that was observed, right or wrong. */
  witnesses: Witness[];
  /** In checks of graphs and walks: the values seen, the offending one first. */
  values: Value[];
  /** In checks of graphs and walks: the nodes or edges that are wrong, and those that are missing. */
  extra: string[][];
  missing: string[][];
}

/** A recognised mistake. */
export interface Hint {
  id: string;
  /** The mistake in a few words, as a heading on the dashboard. */
  title?: string;
  /** A question that does not give away the code. `{name}` is filled in as in titles. */
  question: string | Record<Dialect, string>;
  when(symptom: Symptom): boolean;
  /** It fits whatever the right answers are, so it is still shown when another reference changes them. */
  isGeneral?: boolean;
}
