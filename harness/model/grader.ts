import type { Assignment } from "./assignment.ts";
import type { Plan } from "./plan.ts";
import type { Host } from "./session.ts";
import type { Settings } from "./settings.ts";

/** Where code is run, and under which settings. */
export interface Setup {
  host: Host;
  settings: Settings;
}

/** All that it takes to grade submissions: a setup, and the rules. */
export interface Grader extends Setup {
  /** What a submission may be for. The first is assumed when nothing tells which is meant. */
  assignments: [Assignment, ...Assignment[]];
  /** The Plan for the settings' seed. It is made once. It rejects if the assignment's author made a mistake. */
  planFor(assignment: Assignment): Promise<Plan>;
  seal(assignment: Assignment): Promise<Sealed>;
  /** Changes whenever nimgrade, an assignment, its options or its reference do. */
  fingerprint(): string;
}

/** An assignment's module in a form that runs anywhere: each of its files as CommonJS text. */
export interface PackedModule {
  /** Paths are relative to the entry's folder, with `/`. */
  entry: string;
  files: Record<string, string>;
}

/** An assignment that can be handed to students, as JSON: it judges under one seed, and holds no solution. */
export interface Sealed {
  schema: "nimgrade/sealed/1";
  assignment: Omit<Assignment, "hints">;
  plan: Plan;
  /** Present only where there are hints, which are code. */
  module?: PackedModule;
}
