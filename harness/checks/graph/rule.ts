// What a Plan holds for checks of a directed graph, and of random walks through it.
import type { Rule } from "../../model/plan.ts";

export interface Graph {
  nodes: string[];
  edges: [string, string][];
}

/** `name` is a graph that holds all of `required`, and nothing outside `allowed`. */
export interface GraphRule {
  kind: "graph";
  name: string;
  aspect: "shape" | "nodes" | "edges";
  required: Graph;
  allowed: Graph;
  words?: Words;
}

/** `name()` returns random walks through `graph`: each one `legal`, and together `covering` every edge. */
export interface WalkRule {
  kind: "walks";
  name: string;
  aspect: "legal" | "covering";
  graph: Graph;
  start: string;
  atLeast: number;
  atMost: number;
  words?: Words;
}

/** What an assignment calls the parts of its graph, in the singular. */
export interface Words {
  node: string;
  edge: string;
  walk: string;
}

/** Every stored Plan that names no words is of the game of `activity8`. */
export function wordsOf({ words }: GraphRule | WalkRule): Words {
  return words ?? { node: "state", edge: "move", walk: "game" };
}

export function isGraphRule(rule: Rule): rule is GraphRule {
  return rule.kind === "graph";
}

export function isWalkRule(rule: Rule): rule is WalkRule {
  return rule.kind === "walks";
}
