// The handout's game loop, apart from who answers its calls and questions.
import type { Value } from "nimgrade";
import type { Move } from "./opponent.ts";
import type { FunctionName } from "./variant.ts";

export type Step =
  /** Answer with the function's result. */
  | { call: FunctionName; args: Value[] }
  /** Answer with the line that the player types. */
  | { ask: string }
  | { say: string };

/** Chooses the second player's moves. */
export type Opponent = (state: Value) => Move;

export interface Rules {
  rows: number;
  tokenMax: number;
  maxTake: number;
}

export function* playGame(rules: Rules, opponent?: Opponent): Generator<Step, void, Value> {
  let state = yield { call: "createGameState", args: [rules.rows, rules.tokenMax] };
  let isFirstPlayersTurn = true;
  while (!(yield { call: "isOver", args: [state] })) {
    yield { call: "drawGameState", args: [state] };
    const move =
      opponent && !isFirstPlayersTurn ? yield* announce(opponent(state)) : yield* ask(rules, state);
    if (move === undefined) {
      yield { say: "Invalid move" };
    } else {
      state = yield { call: "update", args: [state, move.row, move.takes] };
      isFirstPlayersTurn = !isFirstPlayersTurn;
    }
  }
  yield { say: "Game over, the last player lost!" };
  if (opponent) yield { say: isFirstPlayersTurn ? "You win." : "The computer wins." };
}

function* ask({ rows, maxTake }: Rules, state: Value): Generator<Step, Move | undefined, Value> {
  const row = yield { ask: `Choose a row 1 - ${rows} ` };
  const takes = yield { ask: `How many tokens to take, 1 to ${maxTake} (no more than are available) ` };
  const isValid = yield { call: "isValidMove", args: [state, row, takes] };
  return isValid ? { row: Number(row) - 1, takes: Number(takes) } : undefined;
}

function* announce(move: Move): Generator<Step, Move, Value> {
  yield { say: `The computer takes ${move.takes} from row ${move.row + 1}.` };
  return move;
}
