// The handout's game loop, apart from who answers its calls and questions.
import type { Value } from "../../harness/model/value.ts";
import type { FunctionName } from "./names.ts";

export type Step =
  /** Answer with the function's result. */
  | { call: FunctionName; args: Value[] }
  /** Answer with the line that the player types. */
  | { ask: string }
  | { say: string };

export const TAKES_PROMPT = "How many tokens to take, 1 to 3 (no more than are available) ";

export function rowPrompt(rows: number): string {
  return `Choose a row 1 - ${rows} `;
}

export function* playGame(rows: number, tokenMax: number): Generator<Step, void, Value> {
  let state = yield { call: "createGameState", args: [rows, tokenMax] };
  while (!(yield { call: "isOver", args: [state] })) {
    yield { call: "drawGameState", args: [state] };
    const row = yield { ask: rowPrompt(rows) };
    const takes = yield { ask: TAKES_PROMPT };
    if (yield { call: "isValidMove", args: [state, row, takes] }) {
      state = yield { call: "update", args: [state, Number(row) - 1, Number(takes)] };
    } else {
      yield { say: "Invalid move" };
    }
  }
  yield { say: "Game over, the last player lost!" };
}
