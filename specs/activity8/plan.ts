import { readFileSync } from "node:fs";
import type { Graph, GraphRule, Plan, WalkRule } from "../../harness/model/plan.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { G, generateGamePath } from "../../reference/activity8/nim.ts";

/** At 1 chance in 10,000 a game, a move stays away from this many games 2 times in a billion. */
const MOST_GAMES = 200_000;
const LEAST_GAMES = 2000;

function graphOf(nodes: string[]): Graph {
  return {
    nodes,
    edges: nodes.flatMap((from) => (G.get(from) ?? []).map((to): [string, string] => [from, to])),
  };
}

function reachableFrom(start: string): Graph {
  const reached = new Set([start]);
  for (const state of reached) for (const next of G.get(state) ?? []) reached.add(next);
  return graphOf([...reached]);
}

/** The handout's own path must be one that a student is allowed to return. */
function checkSamplePath(start: string): void {
  const path = readFileSync(packagePath("fixtures/activity8/games/sample.txt"), "utf8")
    .trim()
    .split(/\s*➜\s*/);
  const isWalk = path.every((state, index) =>
    (index === 0 ? [start] : G.get(path[index - 1] ?? ""))?.includes(state),
  );
  if (!isWalk || G.get(path.at(-1) ?? "")?.length !== 0)
    throw new Error("the handout's sample path is not a game of the reference");
}

export function makePlan(seed: number): Plan {
  const [start = ""] = generateGamePath();
  checkSamplePath(start);
  const required = reachableFrom(start);
  const allowed = graphOf([...G.keys()]);
  const graph = (aspect: GraphRule["aspect"]): GraphRule => ({
    kind: "graph",
    name: "G",
    aspect,
    required,
    allowed,
  });
  const walks = (aspect: WalkRule["aspect"]): WalkRule => ({
    kind: "walks",
    name: "generateGamePath",
    aspect,
    graph: required,
    start,
    atLeast: LEAST_GAMES,
    atMost: MOST_GAMES,
  });
  return {
    schema: "nimgrade/plan/1",
    assignment: "activity8",
    seed,
    runs: [],
    checks: [
      { id: "G.shape", suite: "G", title: "{G} is a directed graph", needs: [], rule: graph("shape") },
      {
        id: "G.states",
        suite: "G",
        title: "{G} holds every state of the game, and nothing else",
        needs: ["G.shape"],
        rule: graph("nodes"),
      },
      {
        id: "G.moves",
        suite: "G",
        title: "{G} holds every legal move, and no other",
        needs: ["G.states"],
        rule: graph("edges"),
      },
      {
        id: "generateGamePath.legal",
        suite: "generateGamePath",
        title: "{generateGamePath} returns a whole game of legal moves",
        needs: [],
        rule: walks("legal"),
      },
      {
        id: "generateGamePath.coverage",
        suite: "generateGamePath",
        title: "{generateGamePath} is random: over many games, every move comes up",
        needs: ["generateGamePath.legal"],
        rule: walks("covering"),
      },
    ],
  };
}
