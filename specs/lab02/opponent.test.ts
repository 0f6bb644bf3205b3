import { expect, test } from "vitest";
import { bestMove } from "./opponent.ts";

const after = (board, { row, takes }) => board.with(row, board[row] - takes);
const movesOf = (board) =>
  board.flatMap((tokens, row) =>
    [1, 2, 3].filter((takes) => takes <= tokens).map((takes) => ({ row, takes })),
  );

const known = new Map();
/** By trying every game. With no token left, the other player took the last one. */
function moverWins(board) {
  const key = board.filter(Boolean).sort().join();
  if (!known.has(key))
    known.set(key, key === "" || movesOf(board).some((move) => !moverWins(after(board, move))));
  return known.get(key);
}

function boards(rows, most) {
  if (rows === 0) return [[]];
  return boards(rows - 1, most).flatMap((rest) =>
    Array.from({ length: most + 1 }, (_, tokens) => [tokens, ...rest]),
  );
}

test.each([
  [1, 100],
  [2, 40],
  [4, 9],
  [6, 5],
])("on every board of %i rows of up to %i, the move is legal and wins if any does", (rows, most) => {
  const wrong = boards(rows, most)
    .filter((board) => board.some(Boolean))
    .filter((board) => {
      const move = bestMove(board);
      const isLegal = movesOf(board).some(({ row, takes }) => row === move?.row && takes === move.takes);
      return !isLegal || (moverWins(board) && moverWins(after(board, move)));
    });
  expect(wrong).toEqual([]);
});

test("an empty board has no move", () => {
  expect(bestMove([0, 0])).toBeUndefined();
});

test("it wins on 100 rows of 100 as the second player", () => {
  let board = Array(100).fill(100);
  // Rows of 100 count as empty ones, where the player to move wins. One row of 97 turns that round.
  board[0] = 97;
  let turns = 0;
  for (; board.some(Boolean); turns++) board = after(board, bestMove(board));
  expect(turns % 2).toBe(1);
});
