// A copy of nimgrade in a kit or bundle holds one sealed assignment, and no reference.
import { existsSync, readFileSync } from "node:fs";
import type { Sealed } from "../../model/grader.ts";
import type { Plan } from "../../model/plan.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { requireIntact } from "../../runtimes/node/manifest.ts";
import { compile } from "../compile.ts";
import { builtIn } from "./built-in.ts";

export const SEALED_PLAN = "dist/plan.json";
const SEALED_RULES = "dist/sealed.json";

/** The files that hold a sealed assignment, by their paths in the package. */
export function sealedFiles({ plan, ...rules }: Sealed): [path: string, json: string][] {
  return [
    [SEALED_PLAN, JSON.stringify(plan)],
    [SEALED_RULES, JSON.stringify(rules)],
  ];
}

function readIfThere<T>(path: string): T | undefined {
  return existsSync(packagePath(path)) ? JSON.parse(readFileSync(packagePath(path), "utf8")) : undefined;
}

/** A Plan alone is enough for a built-in assignment. */
function rulesOfBuiltIn(id: string): Omit<Sealed, "plan"> {
  const { definition, module, starters } = builtIn(id);
  return { schema: "nimgrade/sealed/1", assignment: { ...compile(definition).assignment, starters }, module };
}

let found: { sealed: Sealed | undefined } | undefined;

/** What this copy was packed for. Undefined in a whole installation. */
export function sealedCopy(): Sealed | undefined {
  if (found !== undefined) return found.sealed;
  // Every command and the API ask this before they read anything else of the build.
  requireIntact("grading");
  const plan = readIfThere<Plan>(SEALED_PLAN);
  found = {
    sealed: plan && { ...(readIfThere<Sealed>(SEALED_RULES) ?? rulesOfBuiltIn(plan.assignment)), plan },
  };
  return found.sealed;
}
