import { defineAssignment, graph, walks } from "nimgrade";
import { graphHints, pathHints } from "./hints.ts";

const G = graph("G", {
  from: "p1-10",
  words: { node: "state", edge: "move", walk: "game" },
  titles: { nodes: "holds every state of the game, and nothing else" },
  hints: graphHints,
});

export default defineAssignment({
  id: "activity8",
  title: "Activity 8: Simulation of a State Tree",
  file: ["nim", "generateGamePath"],
  notebook: "Nim Game",
  reference: "../../reference/activity8/nim.ts",
  solutions: ["../../reference/activity8/nim.py"],
  fixtures: "../../fixtures/activity8",
  names: { generateGamePath: { python: "generateGamePath" } },
  exactTypes: true,
  // The handout has the module play 100,000 games and save a file.
  toleratesUnfinishedLoad: true,
  packages: ["networkx"],
  checks: [G, walks("generateGamePath", { through: G, hints: pathHints })],
  rules: "./rules.md",
  scripts: {
    simulate: {
      command: "nimgrade simulate --out graph",
      about: "Learns the best moves from 100,000 of your games. Open `graph/index.html` to see them.",
    },
  },
});
