import { general, type Hint, hint } from "nimgrade";
import {
  answersWrongly,
  behavesLike,
  both,
  either,
  sum,
  uses,
  wrongExactlyWhen,
  wrongOnlyWhen,
} from "./patterns.ts";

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
    { id: "no-cap", title: "Rows grow past the maximum" },
    "What should happen once a row would hold more than the maximum?",
    behavesLike(({ expected }) => expected.map((_, index) => index + 1)),
  ),
  hint(
    { id: "all-rows-full", title: "Every row starts full" },
    "Should every row start with the maximum, or do the rows grow towards it?",
    behavesLike(({ expected, tokenMax }) => expected.map(() => tokenMax)),
  ),
  hint(
    { id: "cap-starts-over", title: "Rows start again from 1" },
    "After a row reaches the maximum, should the next start again from 1?",
    behavesLike(({ expected, tokenMax }) => expected.map((_, index) => (index % tokenMax) + 1)),
  ),
  general(
    hint(
      { id: "row-too-few", title: "The board is one row short" },
      "The board is one row short. Where does your counting start, and where does it stop?",
      behavesLike(({ expected }) => expected.slice(0, -1)),
    ),
  ),
  general(
    hint(
      { id: "row-too-many", title: "The board has one row too many" },
      "The board has one row too many. Where does your counting start, and where does it stop?",
      both(answersWrongly, ({ witnesses }) =>
        witnesses.every(
          ({ call, seen }) =>
            Array.isArray(seen.returned) && seen.returned.length === Number(call.args[0]) + 1,
        ),
      ),
    ),
  ),
  hint(
    { id: "cap-off-by-one", title: "The maximum is off by one" },
    "Can a row hold exactly the maximum, and can it ever hold more?",
    (symptom) =>
      [1, -1].some((off) =>
        behavesLike(({ expected, tokenMax }) =>
          tokenMax > 1
            ? expected.map((_, index) => (index < tokenMax + off ? index + 1 : tokenMax + off))
            : undefined,
        )(symptom),
      ),
  ),
  hint(
    { id: "size-zero", title: "A board of size 0 has rows" },
    "How many rows does a board of size 0 have?",
    wrongExactlyWhen(({ size }) => size === 0),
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
    { id: "tokens-added", title: "Adds tokens in place of taking them" },
    "Are the tokens taken away, or added?",
    behavesLike(({ state, row, takes }) => state.with(row, (state[row] ?? 0) + takes)),
  ),
  hint(
    { id: "subtracts-backwards", title: "Subtracts the row from the take" },
    "Which of the two numbers should be subtracted from the other?",
    behavesLike(({ state, row, takes }) => state.with(row, takes - (state[row] ?? 0))),
  ),
  hint(
    { id: "row-set-to-takes", title: "The row is set to the take" },
    "Should the row hold what was taken, or what is left?",
    behavesLike(({ state, row, takes }) => state.with(row, takes)),
  ),
  hint(
    { id: "always-takes-one", title: "Always takes one token" },
    "Does the function use the number of tokens to take?",
    behavesLike(({ state, row }) => state.with(row, (state[row] ?? 0) - 1)),
  ),
  hint(
    { id: "row-found-by-value", title: "Finds a row by what it holds" },
    "Two rows can hold the same number of tokens. Do you find the row by its position, or by what it holds?",
    both(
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
    (symptom) =>
      [(left: number) => left <= 1, (left: number) => left === 1].some((isIt) =>
        behavesLike(({ state }) => isIt(sum(state)))(symptom),
      ),
  ),
  hint(
    { id: "over-at-one-empty-row", title: "One empty row ends the game" },
    "Is the game over when one row is empty, or only when all are?",
    behavesLike(({ state }) => state.includes(0)),
  ),
  hint(
    { id: "one-row-decides", title: "Only the first row is looked at" },
    "Only the first row makes a difference. Are the others looked at before the function answers?",
    behavesLike(({ state }) => state[0] === 0),
  ),
  hint(
    { id: "last-row-decides", title: "The last row alone decides" },
    "Only the last row makes a difference. Does it overwrite what the rows before it showed?",
    behavesLike(({ state }) => state.at(-1) === 0),
  ),
  hint(
    { id: "row-overlooked", title: "One row is never looked at" },
    "Tokens in the first or the last row are not noticed. Where does your counting of rows start and stop?",
    either(
      behavesLike(({ state }) => sum(state.slice(1)) === 0),
      behavesLike(({ state }) => sum(state.slice(0, -1)) === 0),
    ),
  ),
  hint(
    { id: "over-for-one-size", title: "Only one size of board can end" },
    "Only an empty board of one size counts as over. Does your test work for any number of rows?",
    (symptom) =>
      [1, 2, 3, 4, 5].some((rows) =>
        behavesLike(({ state }) => state.length === rows && sum(state) === 0)(symptom),
      ),
  ),
  hint(
    { id: "never-over", title: "The game never ends" },
    "No board counted as over. What does your test make of a board whose rows all hold 0?",
    behavesLike(() => false),
  ),
  hint(
    { id: "always-over", title: "The game is always over" },
    "Every board counted as over. What happens when a row still has tokens?",
    behavesLike(() => true),
  ),
  hint(
    { id: "over-inverted", title: "Over and not over are swapped" },
    "Are the two answers the wrong way round?",
    both(
      answersWrongly,
      wrongExactlyWhen(() => true),
    ),
  ),
];
