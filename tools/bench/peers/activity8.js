// What an instructor might write for Vitest: a test for each of the 20 states, and one over 2,000 games.
import { G, generateGamePath } from "./nim.ts";

test.each([1, 2].flatMap((player) => [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((marks) => [player, marks])))(
  "p%i-%i",
  (player, marks) => {
    const left = [marks - 1, marks - 2].filter((it) => it >= 0);
    expect(G.get(`p${player}-${marks}`)).toEqual(left.map((it) => `p${3 - player}-${it}`));
  },
);

test("games use every move", () => {
  const games = Array.from({ length: 2000 }, generateGamePath);
  const moves = games.flatMap((game) => game.slice(1).map((to, index) => game[index] + to));
  expect(new Set(moves).size).toBe(34);
});
