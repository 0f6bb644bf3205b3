import type { RawGraph } from "../checks/graph/forms.ts";
import type { Observation, Problem } from "../model/observation.ts";
import type { GraphRule, Run, WalkRule } from "../model/plan.ts";
import type { Value } from "../model/value.ts";

/** The piece of evidence behind a failure, from which its cause is looked for: first by hints, then by a trace. */
export type Origin = LoadOrigin | NameOrigin | CallOrigin | GraphOrigin | WalkOrigin;

/** By the id of a failed check. */
export type Origins = Record<string, Origin | undefined>;

export interface LoadOrigin {
  of: "load";
  problem: Problem;
}

/** A wanted name is not there. */
export interface NameOrigin {
  of: "name";
  name: string;
}

export interface CallOrigin {
  of: "call";
  run: Run;
  /** The call's place in its run. */
  index: number;
  seen: Observation;
}

export interface GraphOrigin {
  of: "graph";
  rule: GraphRule;
  /** Absent when the value is no graph. */
  graph?: RawGraph;
  /** The nodes or edges that are wrong, and those that are missing. A node is a list of one. */
  extra: Value[][];
  missing: Value[][];
}

export interface WalkOrigin {
  of: "walk";
  rule: WalkRule;
  seen: Observation;
  /** How many calls came before this one. */
  earlier: number;
  /** The place in the path that is wrong, or at which a choice is never made. */
  place?: number;
}

export function problemOf(origin: Origin): Problem | undefined {
  if (origin.of === "load") return origin.problem;
  return "seen" in origin ? origin.seen.problem : undefined;
}

/** The canonical name of the export concerned. */
export function nameOf(origin: Origin): string | undefined {
  if (origin.of === "load") return undefined;
  if (origin.of === "call") return origin.run.calls[origin.index]?.name;
  return origin.of === "name" ? origin.name : origin.rule.name;
}

/** Whether code was stopped at a limit that a loop without end would reach. */
export function isEndless(problem: Pick<Problem, "kind"> | undefined): boolean {
  return problem?.kind === "timeout" || problem?.kind === "memory" || problem?.kind === "output-limit";
}
