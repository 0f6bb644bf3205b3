import { defineAssignment } from "nimgrade";
import { checksOf } from "./checks.ts";
import { rules } from "./rules.ts";
import { USUAL } from "./variant.ts";

export default defineAssignment({
  id: "lab02",
  title: "Lab 02: Nim",
  file: "nim",
  reference: "../../reference/lab02/nim.ts",
  solutions: ["../../reference/lab02/nim.py"],
  fixtures: "../../fixtures/lab02",
  // The handout asks for lists, so a tuple is wrong in Python although the reference cannot make one.
  exactTypes: true,
  options: USUAL,
  constants: ({ maxTake, barWidth, token }) => ({
    MOST_TAKES: maxTake,
    BAR: "=".repeat(barWidth),
    TOKEN: token,
  }),
  checks: checksOf,
  rules,
  scripts: {
    play: {
      command: "nimgrade play",
      about: "Plays the game on your functions. `npm run play -- --computer` adds an opponent.",
    },
  },
});
