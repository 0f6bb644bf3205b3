import { general, type Hint, hint } from "nimgrade";
import { all, answersWrongly, behavesLike, type Facts, sum, uses, wrongOnlyWhen } from "./patterns.ts";

const rowsAsText = general(
  hint(
    { id: "rows-as-text", title: "Rows are text, not numbers" },
    "Should a row be its number of tokens, rather than text?",
    ({ failing }) => {
      const rows = failing?.seen.returned;
      return Array.isArray(rows) && rows.some((row) => typeof row === "string");
    },
  ),
);

export const shared = [
  general(
    hint(
      { id: "shared-list", title: "Hands out the same list again" },
      "Is a list kept between calls and handed out again, where each call should make its own?",
    ),
  ),
];

export const create: Hint[] = [
  rowsAsText,
  hint(
    { id: "first-row-zero", title: "The first row is empty" },
    "How many tokens should the first row hold, and where does your counting start?",
    wrongOnlyWhen(
      (_, { seen }) =>
        Array.isArray(seen.returned) && seen.returned[0] === 0 && (seen.returned[1] ?? 1) === 1,
    ),
  ),
  hint(
    { id: "wrong-cap", title: "Rows do not grow up to the maximum and stay there" },
    "Do the rows grow by one until they hold exactly the maximum? What should each row after that hold?",
    behavesLike(
      ({ expected }) => expected.map((_, index) => index + 1),
      ({ expected, tokenMax }) => expected.map(() => tokenMax),
      ({ expected, tokenMax }) => expected.map((_, index) => (index % tokenMax) + 1),
      ...[1, -1].map(
        (off) =>
          ({ expected, tokenMax }: Facts) =>
            tokenMax > 1 ? expected.map((_, index) => Math.min(index + 1, tokenMax + off)) : undefined,
      ),
    ),
  ),
  general(
    hint(
      { id: "row-count", title: "The board has a row too many or too few" },
      "The board has a row too many or too few. Where does your counting start, and where does it stop?",
      wrongOnlyWhen(
        ({ size }, { seen }) => Array.isArray(seen.returned) && Math.abs(seen.returned.length - size) === 1,
      ),
    ),
  ),
];

export const update: Hint[] = [
  general(
    hint(
      { id: "parameters-swapped", title: "The row and the take are swapped" },
      "In which order does {update} get the row and the take?",
      uses(/\(\w+[^,()]*, *takes?\b[^,()]*, *row\b/),
    ),
  ),
  rowsAsText,
  hint(
    { id: "update-rows-from-one", title: "Updates count rows from 1" },
    "In {update}, is the row counted from 0 or from 1? The caller has already subtracted 1.",
    behavesLike(({ state, row, takes }) =>
      row === 0 ? undefined : state.with(row - 1, (state[row - 1] ?? 0) - takes),
    ),
  ),
  hint(
    { id: "emptied-row-dropped", title: "An empty row disappears" },
    "Should a row disappear when it is empty, or stay in its place with 0 tokens?",
    wrongOnlyWhen(({ expected, row }, { seen }) => {
      const shown = JSON.stringify(seen.returned);
      return [expected.filter(Boolean), expected.toSpliced(row, expected[row] === 0 ? 1 : 0)].some(
        (it) => JSON.stringify(it) === shown,
      );
    }),
  ),
  hint(
    { id: "nothing-taken", title: "No tokens are taken" },
    "Is the list that you return the one that you took the tokens from?",
    behavesLike(({ state }) => state),
  ),
  hint(
    { id: "wrong-amount", title: "The row is left with the wrong number of tokens" },
    "The right row changes, but by the wrong amount. How does what is left follow from what it held and from the take?",
    behavesLike(
      ({ state, row, takes }) => state.with(row, (state[row] ?? 0) + takes),
      ({ state, row, takes }) => state.with(row, takes - (state[row] ?? 0)),
      ({ state, row, takes }) => state.with(row, takes),
      ({ state, row }) => state.with(row, (state[row] ?? 0) - 1),
    ),
  ),
  hint(
    { id: "row-found-by-value", title: "Finds a row by what it holds" },
    "Two rows can hold the same number of tokens. Do you find the row by its position, or by what it holds?",
    all(
      answersWrongly,
      wrongOnlyWhen(({ state, row }) => state.filter((tokens) => tokens === state[row]).length > 1),
    ),
  ),
];

export const changedByUpdate = [
  general(
    hint(
      { id: "changed-input", title: "Changes the caller's list" },
      "Do you change the caller's list, directly or under a second name? What could you change in its place?",
    ),
  ),
];

export const changedByReader = [
  general(
    hint(
      { id: "reader-changes-input", title: "Changes a board that it should only read" },
      "This function only needs to look at the board. Can it find its answer without changing the caller's list?",
    ),
  ),
];

export const over: Hint[] = [
  hint(
    { id: "over-at-one-token", title: "The game ends with one token left" },
    "With one token left, does someone still have to take it?",
    behavesLike(
      ({ state }) => sum(state) <= 1,
      ({ state }) => sum(state) === 1,
    ),
  ),
  hint(
    { id: "over-at-one-empty-row", title: "One empty row ends the game" },
    "Is the game over when one row is empty, or only when all are?",
    behavesLike(({ state }) => state.includes(0)),
  ),
  hint(
    { id: "last-row-decides", title: "The last row alone decides" },
    "Only the last row makes a difference. Does it overwrite what the rows before it showed?",
    behavesLike(({ state }) => state.at(-1) === 0),
  ),
  hint(
    { id: "row-overlooked", title: "Some rows are never looked at" },
    "Tokens in some rows are not noticed. Is every row looked at, from the first to the last, before the function answers?",
    behavesLike(
      ({ state }) => state[0] === 0,
      ({ state }) => sum(state.slice(1)) === 0,
      ({ state }) => sum(state.slice(0, -1)) === 0,
    ),
  ),
  hint(
    { id: "over-for-one-size", title: "Only one size of board can end" },
    "Only an empty board of one size counts as over. Does your test work for any number of rows?",
    behavesLike(
      ...[1, 2, 3, 4, 5].map(
        (rows) =>
          ({ state }: Facts) =>
            state.length === rows && sum(state) === 0,
      ),
    ),
  ),
  hint(
    { id: "same-answer", title: "Every board gets the same answer" },
    "Every board gets the same answer. What does your test make of rows that all hold 0, and of a row with tokens?",
    behavesLike(
      () => false,
      () => true,
    ),
  ),
];
