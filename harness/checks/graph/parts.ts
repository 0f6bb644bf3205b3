// The nodes and edges that a submission's graph has, and lacks.
import type { Execution } from "../../execution/execution.ts";
import { show } from "../../languages/show.ts";
import type { Observation } from "../../model/observation.ts";
import { someOf } from "../../model/text.ts";
import type { Value } from "../../model/value.ts";
import { type RawGraph, readGraph } from "./forms.ts";
import type { GraphRule } from "./rule.ts";

/** How a graph departs from its rule. A node is a list of one. */
export interface Difference {
  rule: GraphRule;
  /** Absent when the value is no graph. */
  graph?: RawGraph;
  extra: Value[][];
  missing: Value[][];
}

export const keyOfGraph = (name: string): string => `the value of ${name}`;

export function graphSeen({ evidence }: Execution, name: string): Observation | undefined {
  return evidence.results[keyOfGraph(name)]?.observations[0] ?? undefined;
}

/** The graph that a value stands for under a rule, if it stands for one. */
export function graphIn(
  execution: Execution,
  rule: GraphRule,
  value: Value | undefined,
): RawGraph | undefined {
  const graph = readGraph(value ?? null, execution.language, rule.allowed);
  return typeof graph === "string" ? undefined : graph;
}

/** A graph's nodes or edges, whichever a rule is about. A node is a list of one. */
export function partsOf({ aspect }: GraphRule, graph: RawGraph): Value[][] {
  return aspect === "nodes" ? graph.nodes.map((node) => [node]) : graph.edges;
}

/** A few nodes or edges, and how many more there are. */
export function showSome(items: Value[][], execution: Pick<Execution, "language">, most?: number): string {
  return someOf(
    items.map((item) => item.map((node) => show(node, execution.language)).join(" -> ")),
    most,
  );
}

/** The distinct items of `items` that `others` lacks. */
export function without<T>(items: T[], others: unknown[]): T[] {
  const known = new Set(others.map((other) => JSON.stringify(other)));
  return items.filter((item) => !known.has(JSON.stringify(item)) && known.add(JSON.stringify(item)));
}
