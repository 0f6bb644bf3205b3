import { defineAssignment, program } from "nimgrade";
import { INPUTS } from "./cases.ts";

export default defineAssignment({
  id: "marks",
  title: "Marks",
  file: "marks",
  reference: "./solution.py",
  checks: [
    program(
      "sums up the marks",
      INPUTS.map((input) => ({ input })),
    ),
  ],
});
