import { readFileSync } from "node:fs";
import type { PlannedCall } from "../../harness/model/plan.ts";
import { plural } from "../../harness/model/text.ts";
import type { Value } from "../../harness/model/value.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { answered } from "./answers.ts";
import { playGame, rowPrompt, TAKES_PROMPT } from "./game.ts";

/** Plays a game on the reference, and returns its calls and what the player would have seen. */
export function replay(
  rows: number,
  tokenMax: number,
  typed: string[],
): { calls: PlannedCall[]; screen: string } {
  const calls: PlannedCall[] = [];
  const game = playGame(rows, tokenMax);
  let screen = "";
  let [read, moves] = [0, 0];
  let latestBoard: number | undefined;
  let answer: Value = null;
  for (let step = game.next(); !step.done; step = game.next(answer)) {
    const { value } = step;
    if ("call" in value) {
      const call = answered(value.call, value.args);
      // As in a real game, each function is handed the very list that the student's code made.
      calls.push({ ...call, reuse: latestBoard, context: `After ${plural(moves, "move")} of the game` });
      if (value.call === "update") moves++;
      if (Array.isArray(call.returns)) latestBoard = calls.length - 1;
      screen += (call.prints ?? []).map(([line]) => `${line}\n`).join("");
      answer = call.returns ?? null;
    } else if ("ask" in value) {
      answer = typed[read++] ?? null;
      if (answer === null) break;
      screen += `${value.ask}${answer}\n`;
    } else {
      screen += `${value.say}\n`;
    }
  }
  return { calls, screen };
}

/** The calls of the game in `fixtures/lab02/games/<name>.txt`, which must be what the reference plays. */
export function transcriptCalls(name: string): PlannedCall[] {
  const [heading = "", ...lines] = readFileSync(
    packagePath("fixtures/lab02/games", `${name}.txt`),
    "utf8",
  ).split(/\r?\n/);
  const [rows = 0, tokenMax = 0] = heading.match(/\d+/g)?.map(Number) ?? [];
  const typed = lines.flatMap((line) =>
    [rowPrompt(rows), TAKES_PROMPT].flatMap((prompt) =>
      line.startsWith(prompt) ? [line.slice(prompt.length)] : [],
    ),
  );
  const { calls, screen } = replay(rows, tokenMax, typed);
  const played = screen.split("\n");
  const differing = [...lines, ...played].findIndex(
    (_, index) => played[index]?.trimEnd() !== lines[index]?.trimEnd(),
  );
  if (differing >= 0)
    throw new Error(`line ${differing + 2} of the transcript ${name}.txt is not what the reference prints`);
  return calls;
}
