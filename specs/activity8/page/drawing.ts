// The state graph as SVG.
import { type Learning, type Lesson, lessonsOf, type Position, type ScoredMove } from "../learning.ts";
import { type Layout, type Point, tallLayout, wideLayout } from "./layouts.ts";
import { describeLesson, describeState, scoreOf } from "./words.ts";

const THINNEST = 1;

export function drawGraphs(learning: Learning): string {
  const start = Math.max(...learning.positions.map(({ marks }) => marks));
  return [wideLayout(start), tallLayout(start)].map((layout) => drawGraph(learning, layout)).join("\n");
}

function drawGraph(learning: Learning, layout: Layout): string {
  const { positions, moves } = learning;
  const lessons = lessonsOf(learning);
  const highest = Math.max(1, ...moves.map(({ score }) => score));
  const isLearned = (move: ScoredMove): boolean => lessons.some(({ learned }) => learned === move);
  const parts = [
    ...layout.labels.map((label) => text(label.kind, label, label.words)),
    `<path class="rule" d="M8 46H${layout.width - 8}"/>`,
    // Learned moves come last, so that they lie on top.
    ...moves
      .toSorted((a, b) => Number(isLearned(a)) - Number(isLearned(b)))
      .map((move) => drawMove(move, move.score / highest, isLearned(move), layout)),
    ...positions.map((position) =>
      drawState(
        position,
        lessons.find((lesson) => lesson.position === position),
        layout,
      ),
    ),
  ];
  return `<svg class="${layout.name}" viewBox="0 0 ${layout.width} ${layout.height}" role="group" aria-label="The state graph. The table below holds its numbers.">
${parts.join("\n")}
</svg>`;
}

function text(kind: string, { x, y }: Point, words: string): string {
  return `<text class="${kind}" x="${x}" y="${y}">${words}</text>`;
}

/** `share` is its score as a part of the highest. */
function drawMove(move: ScoredMove, share: number, isLearned: boolean, layout: Layout): string {
  const { centreOf, radius, thickest } = layout;
  const [from, to] = [centreOf(move.from), centreOf(move.to)];
  const width = THINNEST + share * (thickest - THINNEST);
  // The arrow is drawn along the x axis, and then turned into place.
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const tip = Math.round(Math.hypot(to.x - from.x, to.y - from.y)) - radius - 2;
  const barb = Math.round(4 + 0.6 * width);
  const neck = tip - 2 * barb;
  return `<g class="move${isLearned ? " learned" : ""}" data-from="${move.from.id}" data-to="${move.to.id}" transform="translate(${from.x} ${from.y}) rotate(${angle.toFixed(2)})">
<title>${move.from.id} → ${move.to.id}: take ${move.takes}, score ${scoreOf(move)}</title>
<line x1="${radius - 2}" x2="${neck + 1}" stroke-width="${width.toFixed(2)}"/><path d="M${neck} ${-barb}L${tip} 0L${neck} ${barb}z"/></g>`;
}

function drawState(position: Position, lesson: Lesson | undefined, layout: Layout): string {
  const { id, player } = position;
  const centre = layout.centreOf(position);
  const [upper, lower] = layout.captionsOf(position);
  const { learned, optimal, grade } = lesson
    ? describeLesson(lesson)
    : { learned: player === 1 ? "Player 2" : "Player 1", optimal: "has won", grade: "end" };
  return `<g class="state ${grade}" data-state="${id}" data-about="${describeState(position, lesson)}" role="button" tabindex="0" aria-label="State ${id}">
<circle cx="${centre.x}" cy="${centre.y}" r="${layout.radius}"/>
${text("name", centre, id)}${text("learned", upper, learned)}${text("optimal", lower, optimal)}</g>`;
}
