import { plural } from "nimgrade";
import { type Learning, lessonsOf } from "./learning.ts";

/** What a simulation showed, in sentences for the terminal and the page. */
export function findingsOf(learning: Learning): string[] {
  const { games, firstPlayerWins, moves } = learning;
  const winnable = lessonsOf(learning).filter(({ optimal }) => optimal !== undefined);
  const right = winnable.filter(({ learned, optimal }) => learned === optimal);
  const unplayed = moves.filter(({ played }) => played === 0);
  const findings = [
    `Player 1 won ${((100 * firstPlayerWins) / games).toFixed(1)}% of ${plural(games, "game")}.`,
    `The learned move is the optimal one in ${right.length} of the ${winnable.length} states that have a winning move.`,
  ];
  if (unplayed.length === 0) return findings;
  const gap = `Of the ${moves.length} moves, ${unplayed.length} never came up. Are the games too few, or not random?`;
  return [...findings, gap];
}
