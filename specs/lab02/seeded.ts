// The seeded part of the Plan. It exists to fail a table of answers to the fixed part.
import { seededRandom } from "../../harness/model/random.ts";
import type { Value } from "../../harness/model/value.ts";
import { type Board, range } from "./cases.ts";
import type { FunctionName } from "./names.ts";

export function seededCases(seed: number): Record<FunctionName, Value[][]> {
  const random = seededRandom(seed);
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));
  const times = (count: number, make: () => Value[]): Value[][] => range(1, count).map(make);
  const rows = (): number => between(4, random() < 0.85 ? 14 : 100);
  const board = (): Board => range(1, rows()).map(() => between(0, random() < 0.8 ? 5 : 100));
  const spoil = (digits: string): string => {
    const at = between(0, digits.length);
    return digits.slice(0, at) + "abex .,+-_"[between(0, 9)] + digits.slice(at);
  };
  const typed = (number: number): string => (random() < 0.1 ? spoil(`${number}`) : `${number}`);

  return {
    createGameState: times(20, () => [between(1, 100), between(1, 100)]),
    isValidMove: times(60, () => {
      const state = board();
      return [state, typed(between(0, state.length + 1)), typed(between(0, 4))];
    }),
    update: times(20, () => {
      const state = board();
      const [row, takes] = [between(0, state.length - 1), between(1, 3)];
      return [state.with(row, Math.max(takes, state[row] ?? 0)), row, takes];
    }),
    drawGameState: times(10, () => [board()]),
    isOver: times(30, () => {
      const empty = range(1, between(4, 100)).map(() => 0);
      return [random() < 0.5 ? empty : empty.with(between(0, empty.length - 1), between(1, 100))];
    }),
  };
}
