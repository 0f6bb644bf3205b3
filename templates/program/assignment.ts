import { defineAssignment, program } from "nimgrade";

// Each case is one run, with the lines that are typed. The right output comes from the reference.
const fares = program("gives the fare for each age", [
  { input: [30] },

  { input: [11] },
  { input: [12] },
  { input: [64] },
  { input: [65] },
  { input: [66] },
]);

export default defineAssignment({
  id: "template",
  title: "Bus fares",
  file: "fare",
  reference: "./solution.py",
  rules: "./rules.md",
  checks: [
    fares,
    program("asks again after a negative age", [{ input: [-1, 30] }, { input: [-4, -2, 0] }], {
      needs: [fares],
    }),
    // Random cases follow the seed, so a table of known answers does not pass.
    program("is right for any age", (random) => [{ input: [random.between(0, 99)] }], { needs: [fares] }),
  ],
});
