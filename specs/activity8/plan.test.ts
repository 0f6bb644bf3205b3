import { expect, test } from "vitest";
import { G, generateGamePath } from "../../reference/activity8/nim.ts";
import { planOf } from "../../tests/support/assignments.ts";

/** Every game, from the rules alone: the ways to write the marks as a sum of ones and twos. */
function games(marks = 10, player = 1): string[][] {
  const state = `p${player}-${marks}`;
  if (marks === 0) return [[state]];
  const rests = [1, 2].flatMap((take) => (take <= marks ? games(marks - take, 3 - player) : []));
  return rests.map((rest) => [state, ...rest]);
}

const movesOf = (game: string[]) => game.slice(1).map((to, index) => `${game[index]},${to}`);

test("the Plan requires the 20 states and 34 moves of the 89 games, and allows 22 and 38", async () => {
  const [states, moves] = [new Set(games().flat()), new Set(games().flatMap(movesOf))];
  expect([games().length, states.size, moves.size]).toEqual([89, 20, 34]);
  const { required, allowed } = (await planOf("activity8")).checks[0].rule;
  expect([new Set(required.nodes), new Set(required.edges.map(String))]).toEqual([states, moves]);
  expect([allowed.nodes.length, allowed.edges.length]).toEqual([22, 38]);
});

test("the reference's graph has just those games, and it plays one of them", () => {
  const count = (state) => G.get(state).reduce((sum, next) => sum + count(next), 0) || 1;
  expect(count("p1-10")).toBe(89);
  expect(games()).toContainEqual(generateGamePath());
});
