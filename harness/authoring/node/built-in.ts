// The assignments that come with nimgrade. The build packs each, and makes its Plan for the default seed.
import { readFileSync } from "node:fs";
import type { Plan } from "../../model/plan.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { readSpeedUp } from "../../runtimes/node/manifest.ts";
import { evaluate } from "../module.ts";
import type { Packed } from "./authored.ts";

export const packedPath = (id: string): string => `dist/assignments/${id}.json`;
export const planPath = (id: string): string => `dist/plans/${id}.json`;

const read = new Map<string, Packed>();

export function builtIn(id: string): Packed {
  const known = read.get(id);
  if (known !== undefined) return known;
  const { module, starters } = JSON.parse(readFileSync(packagePath(packedPath(id)), "utf8"));
  let plan: Plan | undefined;
  const provenPlan = (): Plan | undefined => {
    plan ??= JSON.parse(String(readSpeedUp(planPath(id)) ?? null)) ?? undefined;
    return plan;
  };
  const packed = {
    folder: packagePath("specs", id),
    module,
    definition: evaluate(module),
    starters,
    provenPlan,
  };
  read.set(id, packed);
  return packed;
}
