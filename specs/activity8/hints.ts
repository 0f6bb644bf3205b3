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
    statesOf(values[0]).some((to, index, all) => index > 0 && test(all[index - 1] ?? to, to));

const everyPath =
  (test: (path: State[]) => boolean): Test =>
  ({ values }) =>
    values.every((value) => statesOf(value).length > 0 && test(statesOf(value)));

const looksLikeState = (name: Value | undefined): boolean =>
  parseState(name) === undefined && /\d/.test(JSON.stringify(name) ?? "");
const NAME_FORMAT =
  'Is each state a string written exactly like "p1-7": a small p, the player, a hyphen, the marks?';
const PAST_ZERO = "With one mark left, can a player take two?";
const SAME_PLAYER = "After a move, whose turn is it?";
const TAKE_SIZE = "How many marks may a player take in one turn?";

export const graphHints = {
  shape: [
    hint(
      "undirected-graph",
      "Can a move be undone? Which kind of networkx graph has edges that go one way?",
      ({ values: [graph = null], language }) =>
        language === "python" && isTagged(graph) && "type" in graph && graph.type === "Graph",
    ),
    hint("graph-as-list", "Does {G} say, for each state, which states it leads to?", ({ values }) =>
      Array.isArray(values[0]),
    ),
  ],
  nodes: [
    hint(
      "state-name-format",
      NAME_FORMAT,
      ({ extra }) => extra.length > 0 && extra.every(([name]) => looksLikeState(name)),
    ),
    hint(
      "negative-marks",
      PAST_ZERO,
      extraAre(({ marks }) => marks < 0),
    ),
    hint(
      "too-many-marks",
      "How many marks does the game start with?",
      extraAre(({ marks }) => marks > 10),
    ),
    hint(
      "player-numbers",
      "Which two numbers do the players have?",
      extraAre(({ player }) => player !== 1 && player !== 2),
    ),
    hint(
      "no-start-state",
      "Does your loop reach 10 marks, where the game starts?",
      ({ extra, missing }) =>
        missing.some(([name]) => name === "p1-10") &&
        extra.length === 0 &&
        allOf(missing, ({ marks }) => marks >= 9),
    ),
    hint(
      "no-final-states",
      "Is a game with no marks left a state too?",
      missingAre(({ marks }) => marks === 0),
    ),
  ],
  edges: [
    hint(
      "edges-reversed",
      "Do your edges lead from the state before a move to the state after it?",
      extraAre((from, to) => to.marks > from.marks),
    ),
    hint(
      "edges-same-player",
      SAME_PLAYER,
      extraAre((from, to) => from.player === to.player),
    ),
    hint(
      "edges-take-size",
      TAKE_SIZE,
      extraAre(
        (from, to) => from.player !== to.player && (from.marks - to.marks > 2 || from.marks === to.marks),
      ),
    ),
    hint(
      "no-last-move",
      "Can the last marks be taken? Which moves lead to 0?",
      missingAre((_, to) => to.marks === 0),
    ),
    hint(
      "one-take-only",
      "How many different moves does a player have to choose from?",
      (symptom) =>
        symptom.missing.length > 8 &&
        [1, 2].some((take) => missingAre((from, to) => from.marks - to.marks === take)(symptom)),
    ),
  ],
};

export const pathHints = {
  legal: [
    hint(
      "path-not-returned",
      "Does the function return the path, rather than only build or print it?",
      ({ values: [value] }) => value !== undefined && isNothing(value),
    ),
    hint(
      "path-not-a-list",
      "Is the result a list of states, rather than a tuple or one string?",
      ({ values: [value = null] }) => typeof value === "string" || (isTagged(value) && value.is === "tuple"),
    ),
    hint(
      "path-name-format",
      NAME_FORMAT,
      ({ values: [value] }) => Array.isArray(value) && value.some(looksLikeState),
    ),
    hint(
      "path-kept",
      "Does every call start a game of its own, with a new, empty list?",
      hasStep((from, to) => from.marks === 0 && to.marks >= 8),
    ),
    hint(
      "path-reversed",
      "Is the path in the order in which the game was played?",
      everyPath((it) => it.at(-1)?.marks === 10 && it[0]?.marks === 0),
    ),
    hint(
      "no-first-state",
      "Is the state before the first move part of the path?",
      everyPath(([first]) => first?.player === 2 && [8, 9].includes(first.marks)),
    ),
    hint(
      "no-last-state",
      "Is the state after the last move part of the path?",
      everyPath((it) => it[0]?.marks === 10 && [1, 2].includes(it.at(-1)?.marks ?? 0)),
    ),
    hint(
      "path-past-zero",
      PAST_ZERO,
      hasStep((_, to) => to.marks < 0),
    ),
    hint(
      "players-not-alternating",
      SAME_PLAYER,
      hasStep((from, to) => from.player === to.player && to.marks < from.marks),
    ),
    hint(
      "path-take-size",
      TAKE_SIZE,
      hasStep(
        (from, to) => from.player !== to.player && (from.marks - to.marks > 2 || from.marks === to.marks),
      ),
    ),
  ],
  covering: [
    hint(
      "not-random",
      "Every call gave the same game. Where does chance come in, and can it really give both moves?",
      ({ values }) => values.length === 1,
    ),
    hint("chosen-once", "Is the take chosen anew on every turn, or once for the whole game?", ({ values }) =>
      values.every((value) => {
        const marks = statesOf(value).map((state) => state.marks);
        return new Set(marks.slice(1, -1).map((left, index) => (marks[index] ?? 0) - left)).size === 1;
      }),
    ),
    hint(
      "ending-not-random",
      "With two marks left, can a player still choose either move?",
      missingAre((from) => from.marks <= 2),
    ),
  ],
};
