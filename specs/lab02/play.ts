// The handout's game, run on a student's functions. Wrong answers are played as they come, while play is possible.
import type { Call, Value, Workbench } from "nimgrade";
import { playGame, type Rules } from "./game.ts";
import { bestMove, type Move } from "./opponent.ts";

export interface GameOptions extends Rules {
  computer: boolean;
}

export interface Player {
  /** The line that is typed in answer, or nothing once input has ended. */
  ask(prompt: string): Promise<string | undefined>;
  show(text: string): void;
}

/** Plays until the game or the input ends. It throws when the student's code cannot go on. */
export async function playOn(workbench: Workbench, options: GameOptions, player: Player): Promise<void> {
  const opponent = options.computer
    ? (state: Value) => computerMove(workbench, state, options.maxTake)
    : undefined;
  const game = playGame(options, opponent);
  let answer: Value | undefined = null;
  while (answer !== undefined) {
    const { done, value: step } = game.next(answer);
    if (done) return;
    if ("call" in step) answer = await perform(workbench, { name: step.call, args: step.args }, player);
    else if ("ask" in step) answer = await player.ask(step.ask);
    else player.show(`${step.say}\n`);
  }
}

function isBoard(value: Value | undefined): value is number[] {
  return Array.isArray(value) && value.every((tokens) => typeof tokens === "number");
}

async function perform(workbench: Workbench, call: Call, player: Player): Promise<Value> {
  const { returned = null, changed, stdout = "", stderr = "" } = await workbench.call(call);
  player.show(stdout + stderr);
  // Only copies cross the sandbox's wall, but a change to the list must show as it would in a real game.
  const [board, ...typed] = call.args;
  if (isBoard(board) && isBoard(changed?.[0])) board.splice(0, board.length, ...changed[0]);

  const actual = workbench.show(returned);
  if (call.name === "createGameState" || call.name === "update") {
    if (isBoard(returned)) return returned;
    const message = `The call did not return ${workbench.describe([])} of numbers.`;
    throw workbench.refusal(call, `{${call.name}} returns a board`, {
      kind: "wrong-type",
      message,
      actual,
    });
  }
  const isYes = workbench.isTrue(returned);
  if (call.name === "isValidMove" && isYes && !typed.every((text) => Number.isInteger(Number(text)))) {
    throw workbench.refusal(call, "{isValidMove} refuses anything but digits", {
      kind: "wrong-value",
      message: "The call accepted a move that is not two whole numbers.",
      expected: workbench.show(false),
      actual,
    });
  }
  return isYes;
}

function computerMove(workbench: Workbench, state: Value, maxTake: number): Move {
  const move = isBoard(state) ? bestMove(state, maxTake) : undefined;
  if (move !== undefined) return move;
  throw workbench.refusal({ name: "isOver", args: [state] }, "{isOver} is true when every row is empty", {
    kind: "wrong-value",
    message: "The call said that the game goes on, but the computer has no token to take.",
  });
}
