import type { Assignment } from "../harness/model/assignment.ts";
import { GraderFault } from "../harness/model/fault.ts";
import { activity8 } from "./activity8/assignment.ts";
import { lab02 } from "./lab02/assignment.ts";

/** The first is assumed when nothing tells which is meant. */
export const assignments: [Assignment, ...Assignment[]] = [lab02, activity8];

export function assignmentNamed(id: string): Assignment {
  const found = assignments.find((assignment) => assignment.id === id);
  if (found !== undefined) return found;
  throw new GraderFault(
    "usage",
    `There is no assignment "${id}". Choose ${assignments.map((it) => it.id).join(" or ")}.`,
  );
}
