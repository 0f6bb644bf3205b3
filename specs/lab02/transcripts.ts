// Whole games. Those of the usual lab are written out in fixtures/lab02/games, and a test holds them to that.
import { type Ask, plural, type Value } from "nimgrade";
import { playGame } from "./game.ts";
import { emptyRowSpellings } from "./variant.ts";

export interface Game {
  id: string;
  title: string;
  generalTitle?: string;
  rows: number;
  tokenMax: number;
  /** Each move as the player types it: the row, and then the take. */
  moves: string;
}

export const GAMES: Game[] = [
  {
    id: "sample",
    title: "The handout's sample game plays out as shown",
    generalTitle: "A sample game plays out as it should",
    rows: 4,
    tokenMax: 3,
    moves: "2 2, 3 2, 4 3, 1 1, 3 1",
  },
  {
    id: "invalid-moves",
    title: "A game with invalid moves plays out as it should",
    rows: 4,
    tokenMax: 3,
    moves: "0 1, 5 1, a 1, 1 2, 1 1, 1 1, 4 0, 4 4, 4 2x, 4 3, -1 1, 3 3, 2 1, 2 2, 2 1",
  },
  {
    id: "twelve-rows",
    title: "A game on 12 rows plays out as it should",
    rows: 12,
    tokenMax: 2,
    moves: "12 2, 13 1, 12 1, 10 1, 11 2, 1 1, 10 2, 10 1, 2 2, 3 2, 4 2, 5 2, 6 2, 7 2, 8 2, 9 2",
  },
];

/** Under other rules, the written moves may not end a game. It then goes on for at most this many more. */
const MOST_EXTRA_MOVES = 40;

/** Plays a game on the reference. `show` is given all that the game loop itself says, and what the player types. */
export async function replay(
  game: Game,
  maxTake: number,
  ask: Ask,
  show?: (text: string) => void,
): Promise<void> {
  const typed = game.moves.split(/,? /);
  const mostTyped = typed.length + 2 * MOST_EXTRA_MOVES;
  const loop = playGame({ ...game, maxTake });
  let [read, moves] = [0, 0];
  let board: Value = null;
  let answer: Value = null;
  for (let step = loop.next(); !step.done && read <= mostTyped; step = loop.next(answer)) {
    const { value } = step;
    if ("call" in value) {
      const compare = value.call === "drawGameState" ? "output" : "result";
      const context = `After ${plural(moves, "move")} of the game`;
      answer = (await ask(value.call, value.args, {
        compare,
        alsoAccept: emptyRowSpellings,
        context,
      })) as Value;
      if (Array.isArray(answer)) board = answer;
      if (value.call === "update") moves++;
    } else if ("ask" in value) {
      if (read === typed.length)
        typed.push(`${Array.isArray(board) ? board.findIndex(Boolean) + 1 : 1}`, "1");
      answer = typed[read++] ?? "";
      show?.(`${value.ask}${answer}\n`);
    } else {
      show?.(`${value.say}\n`);
    }
  }
}
