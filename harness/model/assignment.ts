import type { Observation } from "./observation.ts";
import type { Plan, PlannedCall } from "./plan.ts";
import type { FailureKind, Language } from "./report.ts";
import type { Value } from "./value.ts";

/** A name that a submission must export. */
export interface Wanted {
  name: string;
  kind: "function" | "data";
  /** Accepted spellings, the usual one first. */
  spellings: Record<"script" | "python", string[]>;
}

export interface Witness {
  call: PlannedCall;
  seen: Observation;
  wrong: boolean;
}

/** A failure and the behaviour around it, from which a hint is chosen. */
export interface Symptom {
  kind: FailureKind;
  language: Language;
  /** The call that failed, in checks of calls. */
  failing?: Witness;
  /** Every call of the check that was observed, right or wrong. */
  witnesses: Witness[];
  /** In checks of graphs and walks: the values seen, the offending one first. */
  values: Value[];
  /** In checks of graphs and walks: the states or moves that are wrong, and those that are missing. */
  extra: string[][];
  missing: string[][];
}

/** A recognised mistake. */
export interface Hint {
  id: string;
  /** The checks whose failures it may explain. */
  checks: string[];
  /** A question that does not give away the code. `{name}` is filled in as in titles. */
  question: string | Record<"script" | "python", string>;
  when(symptom: Symptom): boolean;
}

/** Makes the hints of these checks. */
export function hintsFor(
  ...checks: string[]
): (id: string, question: Hint["question"], when: Hint["when"]) => Hint {
  return (id, question, when) => ({ id, checks, question, when });
}

/** What the harness knows of an assignment. It holds no solution, so it ships in student kits. */
export interface Assignment {
  id: string;
  title: string;
  /** Entry file names without their extension, the usual one first. */
  stems: string[];
  /** The notebook's name without its extension, where one is accepted. */
  notebook?: string;
  exports: Wanted[];
  /** Grade the exports that exist when loading throws or runs out of time. */
  toleratesUnfinishedLoad: boolean;
  /** Python packages that students are expected to import. Copies that are handed out carry them. */
  packages: string[];
  /** Suites that an instructor may turn into advice. */
  suites: string[];
  /** Lines of the starter's header, which do not count as the student's own. */
  placeholder: string[];
  /** The first that applies is shown. */
  hints: Hint[];
  /** Imported only when needed: it brings in the reference, which kits leave out. */
  planner(): Promise<{ makePlan(seed: number): Plan }>;
}

export function spellingsOf(wanted: Wanted, language: Language): string[] {
  return wanted.spellings[language === "python" ? "python" : "script"];
}
