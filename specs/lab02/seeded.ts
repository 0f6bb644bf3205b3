// Cases that are drawn from the seed. They are there to fail a table of answers to the fixed cases.
import type { Cases, Random } from "nimgrade";
import { type Board, range } from "./cases.ts";
import { FUNCTIONS, type FunctionName } from "./variant.ts";

function board(random: Random): Board {
  const rows = random.between(4, random() < 0.85 ? 14 : 100);
  return range(1, rows).map(() => random.between(0, random() < 0.8 ? 5 : 100));
}

/** A number as a player types it, now and then with a slip. */
function typed(random: Random, number: number): string {
  const digits = `${number}`;
  if (random() >= 0.1) return digits;
  const at = random.between(0, digits.length);
  return digits.slice(0, at) + random.pick([..."abex .,+-_"]) + digits.slice(at);
}

const DRAWS: Record<FunctionName, [count: number, draw: (random: Random, maxTake: number) => unknown[]]> = {
  createGameState: [20, ({ between }) => [between(1, 100), between(1, 100)]],
  isValidMove: [
    60,
    (random, maxTake) => {
      const state = board(random);
      return [
        state,
        typed(random, random.between(0, state.length + 1)),
        typed(random, random.between(0, maxTake + 1)),
      ];
    },
  ],
  update: [
    20,
    (random, maxTake) => {
      const state = board(random);
      const [row, takes] = [random.between(0, state.length - 1), random.between(1, maxTake)];
      return [state.with(row, Math.max(takes, state[row] ?? 0)), row, takes];
    },
  ],
  drawGameState: [10, (random) => [board(random)]],
  isOver: [
    30,
    (random) => {
      const empty = range(1, random.between(4, 100)).map(() => 0);
      return [
        random() < 0.5 ? empty : empty.with(random.between(0, empty.length - 1), random.between(1, 100)),
      ];
    },
  ],
};

/** The functions take turns on one stream of chance. */
export function seededCases(name: FunctionName, maxTake: number): Cases {
  return ({ shared }) => {
    const random = shared();
    const turns = FUNCTIONS.slice(0, FUNCTIONS.indexOf(name) + 1).map((it) => DRAWS[it]);
    return turns.map(([count, draw]) => range(1, count).map(() => draw(random, maxTake))).at(-1) ?? [];
  };
}
