import type { Assignment } from "./assignment.ts";
import type { Plan } from "./plan.ts";
import type { Host } from "./session.ts";
import type { Settings } from "./settings.ts";

/** All that it takes to grade submissions: where to run them, by which rules, and under which settings. */
export interface Grader {
  host: Host;
  settings: Settings;
  /** What a submission may be for. The first is assumed when nothing tells which is meant. */
  assignments: [Assignment, ...Assignment[]];
  /** The Plan for the settings' seed. It is made once. It rejects if the assignment's author made a mistake. */
  planFor(assignment: Assignment): Promise<Plan>;
  /** Changes whenever nimgrade, an assignment, its options or its reference do. */
  fingerprint(): string;
}
