import type { Evidence } from "../model/observation.ts";
import type { Plan } from "../model/plan.ts";
import { languageOf } from "../source/language.ts";
import type { Execution } from "./execution.ts";
import type { Subject } from "./open.ts";

/** A trial of code that has only been loaded. Its Plan is empty. */
export function executionOf(
  { assignment, entry, format }: Subject,
  { outline, parsed, loaded }: Pick<Evidence, "outline" | "parsed" | "loaded">,
  seed: number,
): Execution {
  const plan: Plan = { schema: "nimgrade/plan/1", assignment: assignment.id, seed, runs: [], checks: [] };
  const evidence = { outline, parsed, loaded, runs: {}, values: {}, samples: {} };
  return { assignment, plan, evidence, entry, language: languageOf(format) };
}
