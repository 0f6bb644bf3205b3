import { advise, type Check, calls, documented, everyCall, type Hint, header, story } from "nimgrade";
import * as cases from "./cases.ts";
import * as boardHints from "./hints/boards.ts";
import { drawingHints } from "./hints/drawing.ts";
import { moveHints } from "./hints/moves.ts";
import { seededCases } from "./seeded.ts";
import { GAMES, replay } from "./transcripts.ts";
import { emptyRowSpellings, FUNCTIONS, requireSensible, type Variant } from "./variant.ts";

const DRAWING = { compare: "output", alsoAccept: emptyRowSpellings } as const;
const EVERY_DEMAND = ["boolean", "unchanged", "fresh"] as const;

function unchanged(checks: Check[], hints = boardHints.changedByReader): Check {
  return everyCall(checks, "unchanged", "leaves the list it was given unchanged", { hints });
}

function fresh(values: Check, ...needs: Check[]): Check {
  const options = { needs: [values, ...needs], hints: boardHints.shared };
  return everyCall([values], "fresh", "returns a new list on every call", options);
}

function realBoolean(checks: Check[]): Check {
  return everyCall(checks, "boolean", "returns a real boolean");
}

function createChecks(): Check[] {
  const values = calls(
    "createGameState",
    "makes rows of 1, 2, 3, ... tokens, up to the maximum",
    cases.NEW_GAMES,
    {
      id: "values",
      generalTitle: "makes the board that the assignment describes",
      hints: boardHints.create,
    },
  );
  return [values, fresh(values)];
}

function moveChecks({ maxTake }: Variant): Check[] {
  const { small, odd, large } = cases.typedMoves(maxTake);
  const hints = moveHints(maxTake);
  // The reference says which of the moves are legal.
  const isAccepted = (result: unknown): boolean => result === true;
  const accepts = "accepts every legal move";
  const legal = calls("isValidMove", accepts, [...small, ...odd], {
    id: "legal",
    generalTitle: accepts,
    keep: isAccepted,
    hints: hints.legal,
  });
  // A function that refuses legal moves reads the board wrongly, and would fail the rest for that reason.
  const after = (...harmless: Hint[]) => ({ needs: [legal], despite: harmless });
  const acceptsLarge = "accepts legal moves on boards with more than 9 rows or tokens";
  const others = [
    calls("isValidMove", "refuses a row that does not exist", cases.ABSENT_ROWS, {
      id: "rows",
      hints: hints.rows,
      ...after(...hints.tooStrict),
    }),
    calls(
      "isValidMove",
      `refuses a take that is not 1 to ${maxTake}, or more than the row holds`,
      [...small, ...odd, ...large],
      {
        id: "takes",
        generalTitle: "refuses a take that the rules do not allow",
        keep: (result) => !isAccepted(result),
        hints: hints.takes,
        ...after(...hints.tooStrict),
      },
    ),
    calls("isValidMove", "refuses anything but digits", cases.JUNK_MOVES, {
      id: "junk",
      generalTitle: "treats text that is not all digits as the assignment says",
      hints: hints.junk,
      ...after(...hints.tooStrict, ...hints.wrongRows),
    }),
    calls("isValidMove", acceptsLarge, large, {
      id: "large",
      generalTitle: acceptsLarge,
      keep: isAccepted,
      hints: hints.large,
      ...after(),
    }),
  ];
  return [legal, realBoolean([legal, ...others]), ...others, unchanged([legal, ...others])];
}

function updateChecks({ maxTake }: Variant): Check[] {
  const values = calls(
    "update",
    "returns the board with the tokens taken from the row",
    cases.updates(maxTake),
    {
      id: "values",
      generalTitle: "returns the board as it is after the move",
      hints: boardHints.update,
    },
  );
  const input = unchanged([values], boardHints.changedByUpdate);
  return [values, input, fresh(values, input)];
}

function drawingChecks(variant: Variant): Check[] {
  const title = "prints the board, letter for letter";
  const boards = cases.DRAWINGS.map((board) => [board]);
  const options = { ...DRAWING, id: "output", generalTitle: title, hints: drawingHints(variant) };
  const output = calls("drawGameState", title, boards, options);
  return [output, unchanged([output])];
}

function endingChecks(): Check[] {
  const boards = cases.ENDINGS.map((board) => [board]);
  const values = calls("isOver", "is true only when every row is empty", boards, {
    id: "values",
    generalTitle: "tells whether the game is over",
    hints: boardHints.over,
  });
  return [values, realBoolean([values]), unchanged([values])];
}

/** Input that is merely odd. The course promises that none of it is scored. */
function advice(): Check[] {
  const either = (typed: string): cases.TypedMove[] => [
    [[3, 3, 3], typed, "1"],
    [[3, 3, 3], "1", typed],
  ];
  const noRows = "A board of size 0 has no rows.";
  return [
    advise("isValidMove", "A player who only presses Enter types this.", either(""), { id: "empty-text" }),
    advise("isValidMove", "A player may type a leading zero.", either("01"), {
      id: "leading-zero",
      compare: [],
    }),
    advise(
      "isValidMove",
      "A small raised 2, or a digit of another script, can pass for a digit here.",
      [...either("²"), ...either("٢")],
      {
        id: "other-digits",
      },
    ),
    advise("isValidMove", noRows, [[[], "1", "1"]], { id: "empty-board" }),
    advise("drawGameState", noRows, [[[]]], { id: "empty-board", compare: [] }),
    advise("isOver", noRows, [[[]]], { id: "empty-board", compare: [] }),
  ];
}

export function checksOf(variant: Variant): (Check | Check[])[] {
  requireSensible(variant);
  const fixed = [
    createChecks(),
    moveChecks(variant),
    updateChecks(variant),
    drawingChecks(variant),
    endingChecks(),
  ].flat();
  const also = [...EVERY_DEMAND];
  const games = GAMES.map((game) =>
    story(FUNCTIONS, game.title, (ask) => replay(game, variant.maxTake, ask), {
      id: game.id,
      suite: "games",
      generalTitle: game.generalTitle,
      needs: fixed,
      also,
    }),
  );
  // These follow the fixed calls, so that the seed cannot change how those go.
  const title = "is right on random boards too";
  const seeded = FUNCTIONS.map((name) =>
    calls(name, title, seededCases(name, variant.maxTake), {
      ...(name === "drawGameState" && DRAWING),
      id: "seeded",
      generalTitle: title,
      needs: fixed.filter(({ suite }) => suite === name),
      also,
    }),
  );
  return [fixed, games, seeded, advice(), header(), documented()];
}
