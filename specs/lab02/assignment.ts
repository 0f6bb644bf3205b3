import type { Assignment, Wanted } from "../../harness/model/assignment.ts";
import { boardHints } from "./hints/boards.ts";
import { drawingHints } from "./hints/drawing.ts";
import { moveHints } from "./hints/moves.ts";
import { FUNCTIONS } from "./names.ts";

function wanted(name: string): Wanted {
  const handout = name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return { name, kind: "function", spellings: { script: [...new Set([name, handout])], python: [handout] } };
}

export const lab02: Assignment = {
  id: "lab02",
  title: "Lab 02: Nim",
  stems: ["nim"],
  exports: FUNCTIONS.map(wanted),
  toleratesUnfinishedLoad: false,
  packages: [],
  suites: [...FUNCTIONS, "games", "documentation"],
  placeholder: ["TODO: replace this line with your name and the names of your lab partners."],
  hints: [...boardHints, ...moveHints, ...drawingHints],
  planner: () => import("./plan.ts"),
};
