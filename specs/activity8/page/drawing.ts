// The state graph as SVG: a column for each number of marks left, and a row for each player.
import { type Learning, type Lesson, lessonsOf, type Position, type ScoredMove } from "../learning.ts";

const WIDTH = 1200;
const HEIGHT = 500;
const LEFT = 140;
const COLUMN = 101;
const [TOP_ROW, BOTTOM_ROW] = [140, 390];
const RADIUS = 28;
const [THINNEST, THICKEST] = [1, 13];

interface Point {
  x: number;
  y: number;
}

type Layout = (position: Pick<Position, "marks" | "player">) => Point;

export function drawGraph(learning: Learning): string {
  const { positions, moves } = learning;
  const start = Math.max(...positions.map(({ marks }) => marks));
  const place: Layout = ({ marks, player }) => ({
    x: LEFT + (start - marks) * COLUMN,
    y: player === 1 ? TOP_ROW : BOTTOM_ROW,
  });
  const lessons = lessonsOf(learning);
  const highest = Math.max(1, ...moves.map(({ score }) => score));
  const isLearned = (move: ScoredMove): boolean => lessons.some(({ learned }) => learned === move);
  const parts = [
    ...drawAxes(start, place),
    // Learned moves come last, so that they lie on top.
    ...moves
      .toSorted((a, b) => Number(isLearned(a)) - Number(isLearned(b)))
      .map((move) => drawMove(move, move.score / highest, isLearned(move), place)),
    ...positions.map((position) =>
      drawState(
        position,
        place(position),
        lessons.find((lesson) => lesson.position === position),
      ),
    ),
  ];
  return `<svg id="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="The state graph. The table below holds its numbers.">
${parts.join("\n")}
</svg>`;
}

function text(kind: string, { x, y }: Point, words: string): string {
  return `<text class="${kind}" x="${x}" y="${y}">${words}</text>`;
}

/** Where a state's learned and optimal moves are written: on the side that has no arrows. */
function captionPlaces({ x, y }: Point): [Point, Point] {
  const first = y === TOP_ROW ? y - RADIUS - 36 : y + RADIUS + 20;
  return [
    { x, y: first },
    { x, y: first + 20 },
  ];
}

function drawAxes(start: number, place: Layout): string[] {
  const columns = Array.from({ length: start + 1 }, (_, marks) =>
    text("axis", { x: place({ marks, player: 1 }).x, y: 24 }, String(marks)),
  );
  const rows = [1, 2].flatMap((player) => {
    const point = { x: 8, y: place({ marks: start, player }).y };
    const [learned, optimal] = captionPlaces(point);
    return [
      text("axis side", point, `Player ${player}`),
      text("side", learned, "learned"),
      text("side", optimal, "optimal"),
    ];
  });
  const rule = `<path class="rule" d="M8 44H${WIDTH - 8}"/>`;
  return [text("axis side", { x: 8, y: 24 }, "Marks left"), ...columns, rule, ...rows];
}

/** `share` is its score as a part of the highest. */
function drawMove(move: ScoredMove, share: number, isLearned: boolean, place: Layout): string {
  const [from, to] = [place(move.from), place(move.to)];
  const width = THINNEST + share * (THICKEST - THINNEST);
  // The arrow is drawn along the x axis, and then turned into place.
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const tip = Math.round(Math.hypot(to.x - from.x, to.y - from.y)) - RADIUS - 2;
  const barb = Math.round(4 + 0.6 * width);
  const neck = tip - 2 * barb;
  return `<g class="move${isLearned ? " learned" : ""}" data-from="${move.from.id}" data-to="${move.to.id}" transform="translate(${from.x} ${from.y}) rotate(${angle.toFixed(2)})">
<title>${move.from.id} → ${move.to.id}: take ${move.takes}, score ${move.score.toLocaleString("en-US")}</title>
<line x1="${RADIUS - 2}" x2="${neck + 1}" stroke-width="${width.toFixed(2)}"/><path d="M${neck} ${-barb}L${tip} 0L${neck} ${barb}z"/></g>`;
}

export function describeLesson({ learned, optimal }: Lesson): {
  learned: string;
  optimal: string;
  grade: string;
} {
  const words = {
    learned: learned ? `take ${learned.takes}` : "undecided",
    optimal: optimal ? `take ${optimal.takes}` : "both lose",
  };
  if (optimal === undefined) return { ...words, grade: "lost" };
  if (learned === optimal) return { ...words, learned: `${words.learned} ✓`, grade: "right" };
  return { ...words, learned: `${words.learned} ✗`, grade: "wrong" };
}

function drawState({ id, player }: Position, centre: Point, lesson: Lesson | undefined): string {
  const [upper, lower] = captionPlaces(centre);
  const { learned, optimal, grade } = lesson
    ? describeLesson(lesson)
    : { learned: player === 1 ? "Player 2" : "Player 1", optimal: "has won", grade: "end" };
  return `<g class="state ${grade}" data-state="${id}"><circle cx="${centre.x}" cy="${centre.y}" r="${RADIUS}"/>
${text("name", centre, id)}${text("learned", upper, learned)}${text("optimal", lower, optimal)}</g>`;
}
