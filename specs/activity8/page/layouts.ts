// Where the parts of the graph go. The page holds both drawings, and shows the one that fits the screen.
import type { Position } from "../learning.ts";

export interface Point {
  x: number;
  y: number;
}

export type Place = Pick<Position, "marks" | "player">;

export interface Label extends Point {
  kind: string;
  words: string;
}

export interface Layout {
  name: "wide" | "tall";
  width: number;
  height: number;
  radius: number;
  /** The width of the arrow with the highest score. */
  thickest: number;
  centreOf(place: Place): Point;
  /** Where a state's learned and optimal moves are written: on the side that has no arrows. */
  captionsOf(place: Place): [Point, Point];
  labels: Label[];
}

const PLAYERS = [1, 2];

function countdown(start: number): number[] {
  return Array.from({ length: start + 1 }, (_, taken) => start - taken);
}

/** A column for each number of marks left, and a row for each player. */
export function wideLayout(start: number): Layout {
  const centreOf = ({ marks, player }: Place): Point => ({
    x: 140 + (start - marks) * 101,
    y: player === 1 ? 140 : 390,
  });
  const captionsOf = (place: Place): [Point, Point] => {
    const { x, y } = centreOf(place);
    const first = y + (place.player === 1 ? -64 : 48);
    return [
      { x, y: first },
      { x, y: first + 20 },
    ];
  };
  const labels = [
    { kind: "axis side", x: 8, y: 24, words: "Marks left" },
    ...countdown(start).map((marks) => ({
      kind: "axis",
      x: centreOf({ marks, player: 1 }).x,
      y: 24,
      words: String(marks),
    })),
    ...PLAYERS.flatMap((player) => {
      const [learned, optimal] = captionsOf({ marks: start, player });
      return [
        { kind: "axis side", x: 8, y: centreOf({ marks: start, player }).y, words: `Player ${player}` },
        { kind: "side", x: 8, y: learned.y, words: "learned" },
        { kind: "side", x: 8, y: optimal.y, words: "optimal" },
      ];
    }),
  ];
  const width = centreOf({ marks: 0, player: 1 }).x + 50;
  return { name: "wide", width, height: 500, radius: 28, thickest: 13, centreOf, captionsOf, labels };
}

/** The same turned upright, so that a whole game fits on a phone. */
export function tallLayout(start: number): Layout {
  const width = 380;
  const centreOf = ({ marks, player }: Place): Point => ({
    x: width / 2 + (player === 1 ? -68 : 68),
    y: 80 + (start - marks) * 48,
  });
  const captionsOf = (place: Place): [Point, Point] => {
    const [x, { y }] = [place.player === 1 ? 48 : width - 48, centreOf(place)];
    return [
      { x, y: y - 9 },
      { x, y: y + 9 },
    ];
  };
  const labels = PLAYERS.flatMap((player) => {
    const [{ x }] = captionsOf({ marks: start, player });
    return [
      { kind: "axis", x: centreOf({ marks: start, player }).x, y: 24, words: `Player ${player}` },
      { kind: "", x, y: 15, words: "learned" },
      { kind: "", x, y: 33, words: "optimal" },
    ];
  });
  const height = centreOf({ marks: 0, player: 1 }).y + 28;
  return { name: "tall", width, height, radius: 22, thickest: 8, centreOf, captionsOf, labels };
}
