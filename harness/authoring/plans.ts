import { existsSync, readFileSync } from "node:fs";
import type { Assignment } from "../model/assignment.ts";
import { GraderFault } from "../model/fault.ts";
import type { Plan } from "../model/plan.ts";
import { packagePath } from "../runtimes/node/installation.ts";

/** In a copy of nimgrade that holds no reference, this file holds the one Plan that it can grade by. */
export const SEALED_PLAN = "dist/plan.json";

let sealed: Plan | null | undefined;
let latest: Plan | undefined;

export function sealedPlan(): Plan | undefined {
  const path = packagePath(SEALED_PLAN);
  if (sealed === undefined) sealed = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : null;
  return sealed ?? undefined;
}

export async function planFor(assignment: Assignment, seed: number): Promise<Plan> {
  const ready = sealedPlan() ?? latest;
  if (ready?.assignment === assignment.id && ready.seed === seed) return ready;
  if (ready !== undefined && ready === sealed) {
    const message = `This copy of nimgrade holds no solutions, so it can only check ${ready.assignment} with the seed that it was packed for.`;
    throw new GraderFault("usage", message);
  }
  latest = (await assignment.planner()).makePlan(seed);
  return latest;
}
