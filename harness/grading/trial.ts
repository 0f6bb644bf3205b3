import type { Evidence } from "../model/observation.ts";
import type { Plan } from "../model/plan.ts";
import type { Trial } from "./judge/trial.ts";
import type { Subject } from "./open.ts";
import { languageOf } from "./submission/language.ts";

/** A trial of code that has only been loaded. Its Plan is empty. */
export function trialOf(
  { assignment, entry, format }: Subject,
  { outline, parsed, loaded }: Pick<Evidence, "outline" | "parsed" | "loaded">,
  seed: number,
): Trial {
  const plan: Plan = { schema: "nimgrade/plan/1", assignment: assignment.id, seed, runs: [], checks: [] };
  const evidence = { outline, parsed, loaded, runs: {}, values: {}, samples: {} };
  return { assignment, plan, evidence, entry, language: languageOf(format) };
}
