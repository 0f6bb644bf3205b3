// Reads the reference's graph, and makes the rules from it.
import type { Reference } from "../reference.ts";
import { readGraph } from "./forms.ts";
import type { Graph, GraphRule, WalkRule, Words } from "./rule.ts";

/** At 1 chance in 10,000 a walk, an edge stays away from this many walks 2 times in a billion. */
const MOST_WALKS = 200_000;
const LEAST_WALKS = 2000;

export interface GraphQuestion {
  name: string;
  from?: string;
  words: Words;
}

export async function graphRule(
  reference: Reference,
  { name, from, words }: GraphQuestion,
  aspect: GraphRule["aspect"],
): Promise<GraphRule> {
  const allowed = await graphOf(reference, name);
  const required = from === undefined ? allowed : reachable(allowed, from);
  return { kind: "graph", name, aspect, required, allowed, words };
}

export function walkRule(name: string, { required, words }: GraphRule, aspect: WalkRule["aspect"]): WalkRule {
  const [start = ""] = required.nodes;
  return {
    kind: "walks",
    name,
    aspect,
    graph: required,
    start,
    atLeast: LEAST_WALKS,
    atMost: MOST_WALKS,
    words,
  };
}

async function graphOf(reference: Reference, name: string): Promise<Graph> {
  const { returned = null, problem } = await reference.read(name);
  if (problem !== undefined) throw new Error(reference.describe(problem, `Reading the reference's ${name}`));
  const graph = readGraph(returned, reference.execution.language);
  if (typeof graph === "string") throw new Error(`the reference's ${name} ${graph}`);
  if (graph.edges.length === 0 || graph.nodes.some((node) => typeof node !== "string"))
    throw new Error(
      `the reference's ${name} must have edges and be small enough to read, and its nodes must be strings`,
    );
  return {
    nodes: [...new Set(graph.nodes.map(String))],
    edges: graph.edges.map(([from, to]) => [String(from), String(to)]),
  };
}

/** The part of a graph that can be reached from `start`, which is its first node. */
function reachable({ nodes, edges }: Graph, start: string): Graph {
  if (!nodes.includes(start)) throw new Error(`the reference's graph has no node ${JSON.stringify(start)}`);
  const leaving = (node: string): Graph["edges"] => edges.filter(([from]) => from === node);
  const reached = new Set([start]);
  for (const node of reached) for (const [, next] of leaving(node)) reached.add(next);
  return { nodes: [...reached], edges: [...reached].flatMap(leaving) };
}
