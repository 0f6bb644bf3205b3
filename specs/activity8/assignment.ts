import type { Assignment } from "../../harness/model/assignment.ts";
import { hints } from "./hints.ts";

export const activity8: Assignment = {
  id: "activity8",
  title: "Activity 8: Simulation of a State Tree",
  stems: ["nim", "generateGamePath"],
  notebook: "Nim Game",
  exports: [
    { name: "G", kind: "data", spellings: { script: ["G"], python: ["G"] } },
    {
      name: "generateGamePath",
      kind: "function",
      spellings: { script: ["generateGamePath", "generate_game_path"], python: ["generateGamePath"] },
    },
  ],
  // The handout has the module play 100,000 games and save a file.
  toleratesUnfinishedLoad: true,
  packages: ["networkx"],
  suites: ["G", "generateGamePath"],
  placeholder: [],
  hints,
  planner: () => import("./plan.ts"),
};
