// A perfect player. It is in every kit, so it works on counts and never builds or checks a board.

/** `row` counts from 0. */
export interface Move {
  row: number;
  takes: number;
}

/**
 * The best move, or none if no token is left.
 *
 * Any take can be answered so that `maxTake + 1` go in all, so a row plays like a Nim heap of its remainder by that.
 * Misère Nim is lost for the player to move when the heaps' exclusive or is 0, or when it is 1 if no heap is larger than 1.
 */
export function bestMove(board: number[], maxTake: number): Move | undefined {
  const period = maxTake + 1;
  const heaps = board.map((tokens) => tokens % period);
  const sum = heaps.reduce((all, heap) => all ^ heap, 0);
  const large = heaps.filter((heap) => heap > 1).length;
  for (const [row, tokens] of board.entries()) {
    for (let takes = 1; takes <= Math.min(maxTake, tokens); takes++) {
      const [before, after] = [tokens % period, (tokens - takes) % period];
      const largeAfter = large - Number(before > 1) + Number(after > 1);
      if ((sum ^ before ^ after) === (largeAfter > 0 ? 0 : 1)) return { row, takes };
    }
  }
  // Every move loses, so leave as much room as possible for a mistake.
  const fullest = Math.max(0, ...board);
  return fullest === 0 ? undefined : { row: board.indexOf(fullest), takes: 1 };
}
