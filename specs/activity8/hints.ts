import { hint, isNothing, isTagged, type Symptom, type Value } from "nimgrade";
import { parseState, type State } from "./state.ts";

type Test = (symptom: Symptom) => boolean;

/** There are some, and all are states, or pairs of states, that pass the test. */
function allOf(items: string[][], test: (from: State, to: State) => boolean): boolean {
  return (
    items.length > 0 &&
    items.every(([first, second = first]) => {
      const [from, to] = [parseState(first), parseState(second)];
      return from !== undefined && to !== undefined && test(from, to);
    })
  );
}

const extraAre =
  (test: (from: State, to: State) => boolean): Test =>
  ({ extra }) =>
    allOf(extra, test);
const missingAre =
  (test: (from: State, to: State) => boolean): Test =>
  ({ extra, missing }) =>
    extra.length === 0 && allOf(missing, test);

function statesOf(value: Value | undefined): State[] {
  const parsed = Array.isArray(value) ? value.map(parseState) : [];
  return parsed.every((state) => state !== undefined) ? parsed : [];
}

/** The path that is shown has a step of this kind. */
const hasStep =
  (test: (from: State, to: State) => boolean): Test =>
  ({ values }) =>
    statesOf(values[0]).some((to, index, path) => index > 0 && test(path[index - 1] ?? to, to));

const everyPath =
  (test: (path: State[]) => boolean): Test =>
  ({ values }) =>
    values.every((value) => statesOf(value).length > 0 && test(statesOf(value)));

const isSmallTake = (from: State, to: State): boolean => [1, 2].includes(from.marks - to.marks);
const takesTurn = (from: State, to: State): boolean => from.player + to.player === 3;

/** Every step of the path that is shown is of this kind. One hint fits only where all else is right. */
const hasOnlySteps =
  (test: (from: State, to: State) => boolean): Test =>
  (symptom) =>
    !hasStep((from, to) => !test(from, to))(symptom);

const all =
  (...tests: Test[]): Test =>
  (symptom) =>
    tests.every((test) => test(symptom));

const looksLikeState = (name: Value | undefined): boolean =>
  parseState(name) === undefined && /\d/.test(JSON.stringify(name) ?? "");
const NAME_FORMAT =
  'Is each state a string written exactly like "p1-7": a small p, the player, a hyphen, the marks?';
const PAST_ZERO = "Some state has fewer than 0 marks. Can a player take more marks than are left?";
const SAME_PLAYER = "After a move, whose turn is it?";
const TAKE_SIZE = "How many marks may a player take in one turn?";

export const graphHints = {
  shape: [
    hint(
      { id: "undirected-graph", title: "The graph is undirected" },
      "Can a move be undone? Which kind of networkx graph has edges that go one way?",
      ({ values: [graph = null], language }) =>
        language === "python" && isTagged(graph) && "type" in graph && graph.type === "Graph",
    ),
    hint(
      { id: "graph-as-list", title: "The graph is only a list of states" },
      "Does {G} say, for each state, which states it leads to?",
      ({ values: [graph] }) => Array.isArray(graph) && graph.every((it) => typeof it === "string"),
    ),
  ],
  nodes: [
    hint(
      { id: "state-name-format", title: "States are named in another way" },
      NAME_FORMAT,
      ({ extra }) => extra.length > 0 && extra.every(([name]) => looksLikeState(name)),
    ),
    hint(
      { id: "negative-marks", title: "The graph goes below zero marks" },
      PAST_ZERO,
      extraAre(({ marks }) => marks < 0),
    ),
    hint(
      { id: "too-many-marks", title: "The graph goes above ten marks" },
      "How many marks does the game start with?",
      extraAre(({ marks }) => marks > 10),
    ),
    hint(
      { id: "player-numbers", title: "The players are not 1 and 2" },
      "Which two numbers do the players have?",
      extraAre(({ player }) => player !== 1 && player !== 2),
    ),
    hint(
      { id: "no-start-state", title: "The graph stops short of ten marks" },
      "Do your states go all the way up to 10 marks, where the game starts?",
      ({ extra, missing }) =>
        missing.some(([name]) => name === "p1-10") &&
        extra.length === 0 &&
        allOf(missing, ({ marks }) => marks >= 9),
    ),
    hint(
      { id: "no-final-states", title: "The graph lacks the final states" },
      "Is a game with no marks left a state too?",
      missingAre(({ marks }) => marks === 0),
    ),
  ],
  edges: [
    hint(
      { id: "edges-reversed", title: "Edges point backwards" },
      "Do your edges lead from the state before a move to the state after it?",
      extraAre((from, to) => to.marks > from.marks),
    ),
    hint(
      { id: "edges-same-player", title: "Edges keep the same player" },
      SAME_PLAYER,
      extraAre((from, to) => from.player === to.player),
    ),
    hint(
      { id: "edges-take-size", title: "Edges take the wrong number of marks" },
      TAKE_SIZE,
      extraAre(
        (from, to) => from.player !== to.player && (from.marks - to.marks > 2 || from.marks === to.marks),
      ),
    ),
    hint(
      { id: "no-last-move", title: "The graph lacks the last moves" },
      "Can the last marks be taken? Which moves lead to 0?",
      missingAre((_, to) => to.marks === 0),
    ),
    hint(
      { id: "no-first-move", title: "The graph lacks the first moves" },
      "No move leads on from 10 marks. Does your code get that far, and does it read the number 10 correctly?",
      missingAre((from) => from.marks === 10),
    ),
    hint(
      { id: "one-player-only", title: "Only one player has moves" },
      "All the moves that are missing are one player's. Does your code add the moves of both?",
      (symptom) =>
        symptom.missing.length > 14 &&
        [1, 2].some((player) => missingAre((from) => from.player === player)(symptom)),
    ),
    hint(
      { id: "one-take-only", title: "The graph has only one kind of move" },
      "No state has more than one move. How many does a player have to choose from, and does each of them end up in {G}?",
      (symptom) =>
        symptom.missing.length > 8 &&
        [1, 2].some((take) => missingAre((from, to) => from.marks - to.marks === take)(symptom)),
    ),
  ],
};

export const pathHints = {
  legal: [
    hint(
      { id: "path-not-returned", title: "The path is not returned" },
      "Does the function return the path, rather than only build or print it?",
      ({ values: [value] }) => value !== undefined && isNothing(value),
    ),
    hint(
      { id: "path-not-a-list", title: "The path is not a list" },
      "Is the result a list of states, rather than a tuple or one string?",
      ({ values: [value = null] }) => typeof value === "string" || (isTagged(value) && value.is === "tuple"),
    ),
    hint(
      { id: "path-name-format", title: "The path names states in another way" },
      NAME_FORMAT,
      ({ values: [value] }) => Array.isArray(value) && value.some(looksLikeState),
    ),
    hint(
      { id: "path-kept", title: "One path grows with every call" },
      "Does every call start a game of its own, with a new, empty list?",
      all(
        hasStep((from, to) => from.marks === 0 && to.marks >= 8),
        hasOnlySteps((from, to) => from.marks === 0 || isSmallTake(from, to)),
      ),
    ),
    hint(
      { id: "path-reversed", title: "The path is backwards" },
      "Is the path in the order in which the game was played?",
      everyPath((it) => it.at(-1)?.marks === 10 && it[0]?.marks === 0),
    ),
    hint(
      { id: "no-first-state", title: "The path lacks its first state" },
      "Is the state before the first move part of the path?",
      all(
        everyPath(([first]) => first?.player === 2 && [8, 9].includes(first.marks)),
        hasOnlySteps(isSmallTake),
      ),
    ),
    hint(
      { id: "no-last-state", title: "The path lacks its last state" },
      "Is the state after the last move part of the path?",
      all(
        everyPath((it) => it[0]?.marks === 10 && [1, 2].includes(it.at(-1)?.marks ?? 0)),
        hasOnlySteps(isSmallTake),
        hasOnlySteps(takesTurn),
      ),
    ),
    hint(
      { id: "move-after-the-end", title: "The game goes on with no marks left" },
      "Once no marks are left, should there be another move?",
      hasStep((from, to) => from.marks === 0 && to.marks < 0),
    ),
    hint(
      { id: "path-past-zero", title: "The path goes below zero marks" },
      PAST_ZERO,
      hasStep((_, to) => to.marks < 0),
    ),
    hint(
      { id: "players-not-alternating", title: "The players do not take turns" },
      SAME_PLAYER,
      all(
        hasStep((from, to) => from.player === to.player),
        hasOnlySteps(isSmallTake),
      ),
    ),
    hint(
      { id: "path-take-size", title: "The path takes the wrong number of marks" },
      TAKE_SIZE,
      all(
        hasStep((from, to) => !isSmallTake(from, to)),
        hasOnlySteps(
          (from, to) => takesTurn(from, to) && to.marks <= from.marks && from.marks - to.marks <= 3,
        ),
      ),
    ),
  ],
  covering: [
    hint(
      { id: "not-random", title: "Every game is the same" },
      "Every call gave the same game. Where does chance come in, and can it really give both moves?",
      ({ values }) => values.length === 1,
    ),
    hint(
      { id: "chosen-once", title: "The take is chosen once for a whole game" },
      "Is the take chosen anew on every turn, or once for the whole game?",
      ({ values }) =>
        values.every((value) => {
          const marks = statesOf(value).map((state) => state.marks);
          return new Set(marks.slice(1, -1).map((left, index) => (marks[index] ?? 0) - left)).size === 1;
        }),
    ),
    hint(
      { id: "ending-not-random", title: "The last move is never left to chance" },
      "With two marks left, can a player still choose either move?",
      missingAre((from) => from.marks <= 2),
    ),
  ],
};
