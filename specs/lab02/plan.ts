import type { Aspect, Plan, PlannedCall, PlannedCheck, Run } from "../../harness/model/plan.ts";
import type { Value } from "../../harness/model/value.ts";
import { answered } from "./answers.ts";
import * as cases from "./cases.ts";
import { FUNCTIONS, type FunctionName } from "./names.ts";
import { seededCases } from "./seeded.ts";
import { transcriptCalls } from "./transcripts.ts";

const EVERY_ASPECT: Aspect[] = ["answer", "boolean", "unchanged", "fresh"];

const GAMES = {
  sample: "The handout's sample game plays out as shown",
  "invalid-moves": "A game with invalid moves plays out as it should",
  "twelve-rows": "A game on 12 rows plays out as it should",
};

const calls = (name: FunctionName, argLists: Value[][]): PlannedCall[] =>
  argLists.map((args) => answered(name, args));

function fixedRuns(): Run[] {
  const [small, large] = [calls("isValidMove", cases.SMALL_MOVES), calls("isValidMove", cases.LARGE_MOVES)];
  const legal = (call: PlannedCall): boolean => call.returns === true;
  const updates = cases.UPDATE_MOVES.filter((move) => legal(answered("isValidMove", move)));
  const runs = {
    "createGameState.values": calls("createGameState", cases.NEW_GAMES),
    "isValidMove.legal": small.filter(legal),
    "isValidMove.rows": calls("isValidMove", cases.ABSENT_ROWS),
    "isValidMove.takes": [
      ...small.filter((it) => !legal(it)),
      ...calls("isValidMove", cases.ODD_TAKES),
      ...large.filter((it) => !legal(it)),
    ],
    "isValidMove.junk": calls("isValidMove", cases.JUNK_MOVES),
    "isValidMove.large": large.filter(legal),
    "update.values": calls(
      "update",
      updates.map(([state, row, takes]) => [state, Number(row) - 1, Number(takes)]),
    ),
    "drawGameState.output": calls(
      "drawGameState",
      cases.DRAWINGS.map((state) => [state]),
    ),
    "isOver.values": calls(
      "isOver",
      cases.ENDINGS.map((state) => [state]),
    ),
    ...Object.fromEntries(Object.keys(GAMES).map((name) => [`games.${name}`, transcriptCalls(name)])),
  };
  return Object.entries(runs).map(([id, calls]) => ({ id, calls }));
}

/** A check is in the suite that its id begins with. Unless told otherwise, it judges the run with its id. */
function check(
  id: string,
  title: string,
  aspects: Aspect[],
  runs = [id],
  needs: string[] = [],
): PlannedCheck {
  return { id, suite: id.replace(/\..*/, ""), title, needs, rule: { kind: "calls", aspects, runs } };
}

function functionChecks(): PlannedCheck[] {
  const moveRuns = ["legal", "rows", "takes", "junk", "large"].map((run) => `isValidMove.${run}`);
  // A function that refuses legal moves reads the board wrongly, and would fail the rest for that reason.
  const move = (id: string, title: string, despite: string[] = []): PlannedCheck => ({
    ...check(`isValidMove.${id}`, `{isValidMove} ${title}`, ["answer"], undefined, ["isValidMove.legal"]),
    despite,
  });
  const tooStrict = [
    "three-refused",
    "one-refused",
    "whole-row-refused",
    "last-row-refused",
    "first-row-refused",
  ];
  const unchanged = (name: FunctionName, runs: string[]): PlannedCheck =>
    check(`${name}.unchanged`, `{${name}} leaves the list it was given unchanged`, ["unchanged"], runs);
  return [
    check(
      "createGameState.values",
      "{createGameState} makes rows of 1, 2, 3, ... tokens, up to the maximum",
      ["answer"],
    ),
    check(
      "createGameState.fresh",
      "{createGameState} returns a new list on every call",
      ["fresh"],
      ["createGameState.values"],
      ["createGameState.values"],
    ),
    check("isValidMove.legal", "{isValidMove} accepts every legal move", ["answer"]),
    check("isValidMove.boolean", "{isValidMove} returns a real boolean", ["boolean"], moveRuns),
    move("rows", "refuses a row that does not exist", tooStrict),
    move("takes", "refuses a take that is not 1 to 3, or more than the row holds", tooStrict),
    move("junk", "refuses anything but digits", [...tooStrict, "move-rows-from-zero", "fixed-row-count"]),
    move("large", "accepts legal moves on boards with more than 9 rows or tokens"),
    unchanged("isValidMove", moveRuns),
    check("update.values", "{update} returns the board with the tokens taken from the row", ["answer"]),
    unchanged("update", ["update.values"]),
    check(
      "update.fresh",
      "{update} returns a new list on every call",
      ["fresh"],
      ["update.values"],
      ["update.values", "update.unchanged"],
    ),
    check("drawGameState.output", "{drawGameState} prints the board, letter for letter", ["answer"]),
    unchanged("drawGameState", ["drawGameState.output"]),
    check("isOver.values", "{isOver} is true only when every row is empty", ["answer"]),
    check("isOver.boolean", "{isOver} returns a real boolean", ["boolean"], ["isOver.values"]),
    unchanged("isOver", ["isOver.values"]),
  ];
}

function adviceRuns(): Run[] {
  const run = (id: string, message: string, calls: PlannedCall[]): Run => ({
    id: `${id}.${calls[0]?.name}`,
    calls,
    advice: { id, message },
  });
  const either = (typed: string): Value[][] => [
    [[3, 3, 3], typed, "1"],
    [[3, 3, 3], "1", typed],
  ];
  /** Any answer will do, as long as there is one. */
  const survives = (name: FunctionName, argLists: Value[][]): PlannedCall[] =>
    argLists.map((args) => ({ name, args }));
  const emptyBoard = "A board of size 0 has no rows.";
  return [
    run("empty-text", "A player who only presses Enter types this.", calls("isValidMove", either(""))),
    run("leading-zero", "A player may type a leading zero.", survives("isValidMove", either("01"))),
    run(
      "other-digits",
      "There are more digits than 0 to 9.",
      calls("isValidMove", [...either("²"), ...either("٢")]),
    ),
    run("empty-board", emptyBoard, calls("isValidMove", [[[], "1", "1"]])),
    run("empty-board", emptyBoard, survives("drawGameState", [[[]]])),
    run("empty-board", emptyBoard, survives("isOver", [[[]]])),
  ];
}

export function makePlan(seed: number): Plan {
  const fixed = functionChecks();
  const fixedIds = (suite?: string): string[] =>
    fixed.filter((it) => (suite ?? it.suite) === it.suite).map((it) => it.id);
  const seeded = seededCases(seed);
  return {
    schema: "nimgrade/plan/1",
    assignment: "lab02",
    seed,
    // Seeded calls follow the fixed ones, so that the seed cannot change how those go.
    runs: [
      ...fixedRuns(),
      ...FUNCTIONS.map((name) => ({ id: `${name}.seeded`, calls: calls(name, seeded[name]) })),
      ...adviceRuns(),
    ],
    checks: [
      ...fixed,
      ...Object.entries(GAMES).map(([name, title]) =>
        check(`games.${name}`, title, EVERY_ASPECT, undefined, fixedIds()),
      ),
      ...FUNCTIONS.map((name) =>
        check(
          `${name}.seeded`,
          `{${name}} is right on random boards too`,
          EVERY_ASPECT,
          undefined,
          fixedIds(name),
        ),
      ),
      {
        id: "documentation.header",
        suite: "documentation",
        title: "The file opens with a comment that names you",
        needs: [],
        rule: { kind: "header" },
      },
      ...FUNCTIONS.map(
        (name): PlannedCheck => ({
          id: `documentation.${name}`,
          suite: "documentation",
          title: `{${name}} is documented`,
          needs: [],
          rule: { kind: "documented", name },
        }),
      ),
    ],
  };
}
