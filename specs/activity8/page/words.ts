// What the page says about a state.
import type { Lesson, Position, ScoredMove } from "../learning.ts";

export function scoreOf({ score }: ScoredMove): string {
  return score.toLocaleString("en-US");
}

export function describeLesson({ learned, optimal }: Lesson): {
  learned: string;
  optimal: string;
  grade: string;
} {
  const words = {
    learned: learned ? `take ${learned.takes}` : "undecided",
    optimal: optimal ? `take ${optimal.takes}` : "no sure win",
  };
  if (optimal === undefined) return { ...words, grade: "lost" };
  if (learned === optimal) return { ...words, learned: `${words.learned} ✓`, grade: "right" };
  return { ...words, learned: `${words.learned} ✗`, grade: "wrong" };
}

/** A state with no lesson ends the game. */
export function describeState({ id, player }: Position, lesson: Lesson | undefined): string {
  if (lesson === undefined) return `At ${id} no mark is left, so Player ${3 - player} has won.`;
  const scores = lesson.moves.map((move) => `taking ${move.takes} scored ${scoreOf(move)}`).join(" and ");
  const outlook = lesson.optimal
    ? `Player ${player} can force a win by taking ${lesson.optimal.takes}.`
    : `Whatever Player ${player} takes, Player ${3 - player} can force a win.`;
  const learned = lesson.learned
    ? `the learned move is to take ${lesson.learned.takes}`
    : "no move was learned";
  return `At ${id}, ${scores}, so ${learned}. ${outlook}`;
}
