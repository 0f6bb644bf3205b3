import { calls, defineAssignment, documented, header, hint, type Random } from "nimgrade";

// Each case is the list of one call's arguments. The right answers come from the reference.
const averages = calls("mean", "averages the numbers", [[[5]], [[1, 2]], [[0.1, 0.2, 0.3]], [[-4, 4, 9]]], {
  also: ["unchanged"],
  hints: [
    hint("rounds-down", "Does your division drop what comes after the decimal point?", ({ witnesses }) =>
      witnesses.every(({ call, seen }) => seen.returned === Math.floor(Number(call.returns))),
    ),
  ],
});

const counts = calls("countAbove", "counts the numbers that are greater than the limit", [
  [[], 0],
  [[1, 5, 9], 4],
  [[1, 5, 9], 5],
  [[7, 7, 7], -1],
]);

// Random cases follow the seed, so a table of known answers does not pass.
function randomList(random: Random): number[] {
  return Array.from({ length: random.between(1, 8) }, () => random.between(-50, 50));
}

export default defineAssignment({
  id: "template",
  title: "Averages",
  file: "stats",
  reference: "./solution.py",
  rules: "./rules.md",
  checks: [
    averages,
    calls(
      "mean",
      "is right on random lists too",
      (random) => Array.from({ length: 20 }, () => [randomList(random)]),
      {
        needs: [averages],
      },
    ),
    counts,
    calls(
      "countAbove",
      "is right on random lists too",
      (random) => Array.from({ length: 20 }, () => [randomList(random), random.between(-50, 50)]),
      { needs: [counts] },
    ),
    header(),
    documented(),
  ],
});
