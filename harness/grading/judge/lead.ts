import type { Observation, Problem } from "../../model/observation.ts";
import type { GraphRule, Run, WalkRule } from "../../model/plan.ts";
import type { Value } from "../../model/value.ts";
import type { RawGraph } from "./graph-forms.ts";

/** The piece of evidence behind a failure, from which its cause is looked for: first by hints, then by a trace. */
export type Lead = LoadLead | NameLead | CallLead | GraphLead | WalkLead;

/** By the id of a failed check. */
export type Leads = Record<string, Lead | undefined>;

export interface LoadLead {
  of: "load";
  problem: Problem;
}

/** A wanted name is not there. */
export interface NameLead {
  of: "name";
  name: string;
}

export interface CallLead {
  of: "call";
  run: Run;
  /** The call's place in its run. */
  index: number;
  seen: Observation;
}

export interface GraphLead {
  of: "graph";
  rule: GraphRule;
  /** Absent when the value is no graph. */
  graph?: RawGraph;
  /** The nodes or edges that are wrong, and those that are missing. A node is a list of one. */
  extra: Value[][];
  missing: Value[][];
}

export interface WalkLead {
  of: "walk";
  rule: WalkRule;
  seen: Observation;
  /** How many calls came before this one. */
  earlier: number;
  /** The place in the path that is wrong, or at which a choice is never made. */
  place?: number;
}

export function problemOf(lead: Lead): Problem | undefined {
  if (lead.of === "load") return lead.problem;
  return "seen" in lead ? lead.seen.problem : undefined;
}

/** The canonical name of the export concerned. */
export function nameOf(lead: Lead): string | undefined {
  if (lead.of === "load") return undefined;
  if (lead.of === "call") return lead.run.calls[lead.index]?.name;
  return lead.of === "name" ? lead.name : lead.rule.name;
}

/** Whether code was stopped at a limit that a loop without end would reach. */
export function isEndless(problem: Pick<Problem, "kind"> | undefined): boolean {
  return problem?.kind === "timeout" || problem?.kind === "memory" || problem?.kind === "output-limit";
}
