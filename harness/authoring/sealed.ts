// Grading by a sealed assignment, as kits, bundles and pages do.
import type { Assignment } from "../model/assignment.ts";
import { GraderFault } from "../model/fault.ts";
import type { Grader, Sealed } from "../model/grader.ts";
import type { Host } from "../model/session.ts";
import type { Settings } from "../model/settings.ts";
import { compile } from "./compile.ts";
import { evaluate } from "./module.ts";

export function graderFromSealed(sealed: Sealed, host: Host, settings: Settings): Grader {
  const { plan, module } = sealed;
  const { hints = {}, accepts } =
    module === undefined ? {} : compile(evaluate(module), sealed.assignment.options).assignment;
  const assignment: Assignment = { ...sealed.assignment, hints, accepts };
  return {
    host,
    settings,
    assignments: [assignment],
    async planFor() {
      if (settings.seed !== plan.seed) throw beyondThisCopy(assignment.id);
      return plan;
    },
    seal: async () => sealed,
    fingerprint: () => host.sha256(new TextEncoder().encode(JSON.stringify(sealed))),
  };
}

export function beyondThisCopy(id: string): GraderFault {
  const message = `This copy of nimgrade holds no solutions, so it can only check ${id} with the seed that it was packed for.`;
  return new GraderFault("usage", message);
}
