// A perfect player. It is in every kit, so it works on counts and never builds or checks a board.

const MOST_TAKES = 3;
const PERIOD = MOST_TAKES + 1;

/** `row` counts from 0. */
export interface Move {
  row: number;
  takes: number;
}

/**
 * The best move, or none if no token is left.
 *
 * Any take can be answered so that 4 go in all, so a row plays like a Nim heap of its remainder by 4. Misère Nim
 * is lost for the player to move when the heaps' exclusive or is 0, or when it is 1 if no heap is larger than 1.
 */
export function bestMove(board: number[]): Move | undefined {
  const heaps = board.map((tokens) => tokens % PERIOD);
  const sum = heaps.reduce((all, heap) => all ^ heap, 0);
  const large = heaps.filter((heap) => heap > 1).length;
  for (const [row, tokens] of board.entries()) {
    for (let takes = 1; takes <= Math.min(MOST_TAKES, tokens); takes++) {
      const [before, after] = [tokens % PERIOD, (tokens - takes) % PERIOD];
      const largeAfter = large - Number(before > 1) + Number(after > 1);
      if ((sum ^ before ^ after) === (largeAfter > 0 ? 0 : 1)) return { row, takes };
    }
  }
  // Every move loses, so leave as much room as possible for a mistake.
  const fullest = Math.max(0, ...board);
  return fullest === 0 ? undefined : { row: board.indexOf(fullest), takes: 1 };
}
