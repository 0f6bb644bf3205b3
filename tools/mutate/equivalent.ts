/** By assignment: the mutants that are still correct solutions, each with the reason. */
export const EQUIVALENT: Record<string, Record<string, string>> = {
  lab02: {
    "line 15: 0 => (-1)":
      "No take fits a row that does not exist, whether it counts as holding 0 tokens or -1.",
  },
  activity8: {
    "line 9: 0 => (1)": "The two final states are still targets of edges, which the rules count as nodes.",
    'line 24: [] => ["Stryker was here"]': "Every state of a game is in G, so the fallback is never used.",
  },
};
