import { expect, test } from "vitest";
import { bestMove } from "./opponent.ts";

const after = (board, { row, takes }) => board.with(row, board[row] - takes);
const movesOf = (board, maxTake) =>
  board.flatMap((tokens, row) =>
    Array.from({ length: Math.min(maxTake, tokens) }, (_, less) => ({ row, takes: less + 1 })),
  );

const known = new Map();
/** By trying every game. With no token left, the other player took the last one. */
function moverWins(board, maxTake) {
  const key = `${maxTake}:${board.filter(Boolean).sort()}`;
  if (!known.has(key))
    known.set(
      key,
      !board.some(Boolean) || movesOf(board, maxTake).some((move) => !moverWins(after(board, move), maxTake)),
    );
  return known.get(key);
}

function boards(rows, most) {
  if (rows === 0) return [[]];
  return boards(rows - 1, most).flatMap((rest) =>
    Array.from({ length: most + 1 }, (_, tokens) => [tokens, ...rest]),
  );
}

test.each([
  [1, 100, 3],
  [2, 40, 3],
  [4, 9, 3],
  [6, 5, 3],
  [3, 11, 4],
  [3, 7, 2],
  [3, 5, 1],
])(
  "on every board of %i rows of up to %i, taking up to %i, the move is legal and wins if any does",
  (rows, most, maxTake) => {
    const wrong = boards(rows, most)
      .filter((board) => board.some(Boolean))
      .filter((board) => {
        const move = bestMove(board, maxTake);
        const isLegal = movesOf(board, maxTake).some(
          ({ row, takes }) => row === move?.row && takes === move.takes,
        );
        return !isLegal || (moverWins(board, maxTake) && moverWins(after(board, move), maxTake));
      });
    expect(wrong).toEqual([]);
  },
);

test("an empty board has no move", () => {
  expect(bestMove([0, 0], 3)).toBeUndefined();
});

test("it wins on 100 rows of 100 as the second player", () => {
  let board = Array(100).fill(100);
  // Rows of 100 count as empty ones, where the player to move wins. One row of 97 turns that round.
  board[0] = 97;
  let turns = 0;
  for (; board.some(Boolean); turns++) board = after(board, bestMove(board, 3));
  expect(turns % 2).toBe(1);
});
