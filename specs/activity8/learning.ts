// Part 3 of the handout: every move that a game's winner made earns a point.

import type { Graph } from "nimgrade";
import { parseState, type State } from "./state.ts";

/** A game, and how many times it came up. */
interface Walk {
  path: string[];
  count: number;
}

export const GRAPH_SCHEMA = "nimgrade/graph/1";

export interface Position extends State {
  id: string;
}

export interface ScoredMove {
  from: Position;
  to: Position;
  takes: number;
  score: number;
  /** In how many games it was made, by the winner or the loser. */
  played: number;
}

export interface Learning {
  games: number;
  firstPlayerWins: number;
  positions: Position[];
  moves: ScoredMove[];
}

/** What was learned at a position, beside what is right. */
export interface Lesson {
  position: Position;
  moves: ScoredMove[];
  /** Absent when the scores are level. */
  learned?: ScoredMove;
  /** Absent when every move loses against perfect play. */
  optimal?: ScoredMove;
}

function positionOf(id: string): Position {
  const state = parseState(id);
  if (state === undefined) throw new Error(`${id} is not a state`);
  return { id, marks: state.marks, player: state.player };
}

/** Whoever is to move when no mark is left has lost. */
function winnerOf({ path }: Walk): number {
  return positionOf(path.at(-1) ?? "").player === 2 ? 1 : 2;
}

function gamesIn(walks: Walk[]): number {
  return walks.reduce((sum, { count }) => sum + count, 0);
}

/** Scores the moves of `graph` by legal games. */
export function learn(graph: Graph, walks: Walk[]): Learning {
  const moves = graph.edges.map(([source, target]): ScoredMove => {
    const [from, to] = [positionOf(source), positionOf(target)];
    const using = walks.filter(({ path }) =>
      path.some((id, step) => id === source && path[step + 1] === target),
    );
    const won = using.filter((walk) => winnerOf(walk) === from.player);
    return { from, to, takes: from.marks - to.marks, score: gamesIn(won), played: gamesIn(using) };
  });
  return {
    games: gamesIn(walks),
    firstPlayerWins: gamesIn(walks.filter((walk) => winnerOf(walk) === 1)),
    positions: graph.nodes.map(positionOf).sort((a, b) => b.marks - a.marks || a.player - b.player),
    moves,
  };
}

/** A lesson for each position that has a move. */
export function lessonsOf({ positions, moves: all }: Learning): Lesson[] {
  return positions.flatMap((position) => {
    const moves = all.filter(({ from }) => from.id === position.id);
    const [best, second] = moves.toSorted((a, b) => b.score - a.score);
    if (best === undefined) return [];
    const learned = best.score > (second?.score ?? 0) ? best : undefined;
    // From a multiple of 3, each take can be answered so that 3 go in all, down to the last mark.
    const optimal = moves.find(({ to }) => to.marks % 3 === 0);
    return [{ position, moves, learned, optimal }];
  });
}

/** `graph.json`, as the course's viewer reads it: a link's ends are indices into the nodes. */
export function graphJson({ positions, moves }: Learning): string {
  const indexOf = (position: Position): number => positions.findIndex(({ id }) => id === position.id);
  const links = moves.map(({ from, to, score }) => ({ source: indexOf(from), target: indexOf(to), score }));
  const graph = {
    schema: GRAPH_SCHEMA,
    directed: true,
    multigraph: false,
    graph: {},
    nodes: positions,
    links,
  };
  return `${JSON.stringify(graph, null, 2)}\n`;
}
