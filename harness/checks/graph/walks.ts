import type { Observation, Sample } from "../../model/observation.ts";
import { remembered } from "../../model/remembered.ts";
import type { Value } from "../../model/value.ts";
import { without } from "./parts.ts";
import type { WalkRule } from "./rule.ts";

const successorTable = remembered(({ graph }: WalkRule) => {
  const table = new Map<Value, string[]>();
  for (const [from, to] of graph.edges) table.set(from, [...(table.get(from) ?? []), to]);
  return table;
});

export function successorsOf(rule: WalkRule, state: Value | undefined): string[] {
  return state === undefined ? [rule.start] : (successorTable(rule).get(state) ?? []);
}

/** How many states of a path are right, if not all of it is. */
export function firstWrongStep(rule: WalkRule, path: Value): number | undefined {
  if (!Array.isArray(path)) return 0;
  const wrong = path.findIndex(
    (state, index) => !successorsOf(rule, path[index - 1]).some((next) => next === state),
  );
  if (wrong >= 0) return wrong;
  return successorsOf(rule, path.at(-1)).length > 0 ? path.length : undefined;
}

export function isLegalWalk(rule: WalkRule, { problem, returned = null }: Observation): boolean {
  return problem === undefined && firstWrongStep(rule, returned) === undefined;
}

export function pathsOf(samples: Sample[]): Value[] {
  return without(
    samples.map(({ observation }) => observation.returned ?? null),
    [],
  );
}

export function unusedEdges(rule: WalkRule, paths: Value[]): [string, string][] {
  const takes = (path: Value, [from, to]: [string, string]): boolean =>
    Array.isArray(path) && path.some((state, index) => state === to && path[index - 1] === from);
  const unused = rule.graph.edges.filter((edge) => !paths.some((path) => takes(path, edge)));
  return without(unused, []);
}

export function countOf(samples: Sample[]): number {
  return samples.reduce((sum, { count }) => sum + count, 0);
}

/** Whether more walks could still change the verdict. */
export function needsMoreWalks(rule: WalkRule, samples: Sample[]): boolean {
  if (!samples.every(({ observation }) => isLegalWalk(rule, observation))) return false;
  const count = countOf(samples);
  return count < rule.atLeast || (count < rule.atMost && unusedEdges(rule, pathsOf(samples)).length > 0);
}

export const keyOfWalks = (name: string): string => `the walks of ${name}`;

/** The walk that shows a failure. */
export interface WrongWalk {
  rule: WalkRule;
  seen: Observation;
  /** How many calls came before this one. */
  earlier: number;
  /** The place in the path that is wrong, or at which a choice is never made. */
  place?: number;
}
