import { general, type Hint, hint, isNothing, isTagged, type Symptom, type Value } from "nimgrade";
import { answersWrongly, behavesLike, both, sum, wrongExactlyWhen, wrongOnlyWhen } from "./patterns.ts";

function returned(isIt: (value: Value) => boolean): (symptom: Symptom) => boolean {
  return ({ failing }) => failing?.seen.returned !== undefined && isIt(failing.seen.returned);
}

const results = [
  hint(
    "prints-result",
    "Does the function print its answer where it should return it?",
    both(
      returned(isNothing),
      wrongOnlyWhen((_, { seen }) => /^(\[.*\]|true|false)\n$/is.test(seen.stdout ?? "")),
    ),
  ),
  hint("no-return", "Does every way through the function end in a return with a value?", returned(isNothing)),
  hint(
    "async-function",
    "Is the function marked async, so that it returns a promise of its answer?",
    returned((it) => isTagged(it) && "type" in it && /Promise|coroutine/.test(it.type)),
  ),
].map(general);

const lists = [
  hint(
    "not-a-list",
    "Is the result built with round brackets, or a range, where a list is wanted?",
    returned((it) => isTagged(it) && (it.is === "tuple" || (it.is === "other" && it.type === "range"))),
  ),
  hint(
    "rows-as-text",
    "Should a row be its number of tokens, rather than text?",
    returned((it) => Array.isArray(it) && it.some((row) => typeof row === "string")),
  ),
  hint(
    "kept-list",
    "Is the list made once, outside the function or as a default argument, and used again by every call?",
    ({ failing }) => typeof failing?.seen.sameAs === "number",
  ),
].map(general);

export const booleans: Hint[] = [
  ...results,
  general(
    hint(
      "boolean-as-text",
      "Are there quotes around the answer, making it a string?",
      returned((it) => typeof it === "string" && /^(true|false)$/i.test(it)),
    ),
  ),
  general(
    hint(
      "truthy-result",
      "Is the result something that only counts as true or false, such as a number or a match?",
      returned((it) => typeof it !== "string"),
    ),
  ),
];

export const shared = [
  general(
    hint(
      "shared-list",
      "Is a list kept between calls and handed out again, where each call should make its own?",
    ),
  ),
];

export const create: Hint[] = [
  ...results,
  ...lists,
  hint(
    "first-row-zero",
    "How many tokens should the first row hold, and where does your counting start?",
    wrongOnlyWhen(
      (_, { seen }) =>
        Array.isArray(seen.returned) && seen.returned[0] === 0 && (seen.returned[1] ?? 1) === 1,
    ),
  ),
  hint(
    "no-cap",
    "What should happen once a row would hold more than the maximum?",
    behavesLike(({ expected }) => expected.map((_, index) => index + 1)),
  ),
  hint(
    "all-rows-full",
    "Should every row start with the maximum, or do the rows grow towards it?",
    behavesLike(({ expected, tokenMax }) => expected.map(() => tokenMax)),
  ),
  hint(
    "cap-starts-over",
    "After a row reaches the maximum, should the next start again from 1?",
    behavesLike(({ expected, tokenMax }) => expected.map((_, index) => (index % tokenMax) + 1)),
  ),
  general(
    hint(
      "row-too-few",
      "Does your loop stop one row too soon?",
      behavesLike(({ expected }) => expected.slice(0, -1)),
    ),
  ),
  general(
    hint(
      "row-too-many",
      "Does your loop make one row too many?",
      both(answersWrongly, ({ witnesses }) =>
        witnesses.every(
          ({ call, seen }) =>
            Array.isArray(seen.returned) && seen.returned.length === Number(call.args[0]) + 1,
        ),
      ),
    ),
  ),
  hint("cap-off-by-one", "Can a row hold exactly the maximum, and can it ever hold more?", (symptom) =>
    [1, -1].some((off) =>
      behavesLike(({ expected, tokenMax }) =>
        tokenMax > 1
          ? expected.map((_, index) => (index < tokenMax + off ? index + 1 : tokenMax + off))
          : undefined,
      )(symptom),
    ),
  ),
  hint(
    "size-zero",
    "How many rows does a board of size 0 have?",
    wrongExactlyWhen(({ size }) => size === 0),
  ),
];

export const update: Hint[] = [
  ...results,
  ...lists,
  hint(
    "update-rows-from-one",
    "In {update}, is the row counted from 0 or from 1? The caller has already subtracted 1.",
    behavesLike(({ state, row, takes }) =>
      row === 0 ? undefined : state.with(row - 1, (state[row - 1] ?? 0) - takes),
    ),
  ),
  hint(
    "emptied-row-dropped",
    "Should a row disappear when it is empty, or stay in its place with 0 tokens?",
    wrongOnlyWhen(({ expected, row }, { seen }) => {
      const shown = JSON.stringify(seen.returned);
      return [expected.filter(Boolean), expected.toSpliced(row, expected[row] === 0 ? 1 : 0)].some(
        (it) => JSON.stringify(it) === shown,
      );
    }),
  ),
  hint(
    "nothing-taken",
    "Is the list that you return the one that you took the tokens from?",
    behavesLike(({ state }) => state),
  ),
  hint(
    "tokens-added",
    "Are the tokens taken away, or added?",
    behavesLike(({ state, row, takes }) => state.with(row, (state[row] ?? 0) + takes)),
  ),
  hint(
    "row-set-to-takes",
    "Should the row hold what was taken, or what is left?",
    behavesLike(({ state, row, takes }) => state.with(row, takes)),
  ),
  hint(
    "always-takes-one",
    "Does the function use the number of tokens to take?",
    behavesLike(({ state, row }) => state.with(row, (state[row] ?? 0) - 1)),
  ),
  hint(
    "row-found-by-value",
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
      "changed-input",
      "Do you change the caller's list, directly or under a second name? What could you change in its place?",
    ),
  ),
];

export const changedByReader = [
  general(
    hint(
      "reader-changes-input",
      "This function only needs to look at the board. Does it sort, remove from or count down the caller's list?",
    ),
  ),
];

export const over: Hint[] = [
  hint("over-at-one-token", "With one token left, does someone still have to take it?", (symptom) =>
    [(left: number) => left <= 1, (left: number) => left === 1].some((isIt) =>
      behavesLike(({ state }) => isIt(sum(state)))(symptom),
    ),
  ),
  hint(
    "over-at-one-empty-row",
    "Is the game over when one row is empty, or only when all are?",
    behavesLike(({ state }) => state.includes(0)),
  ),
  hint("one-row-decides", "Does your loop return before it has looked at every row?", (symptom) =>
    [0, -1].some((index) => behavesLike(({ state }) => state.at(index) === 0)(symptom)),
  ),
  hint(
    "over-for-one-size",
    "Can a board have any number of rows? Does your test only fit one size?",
    behavesLike(({ state }) => state.length === 4 && sum(state) === 0),
  ),
  hint(
    "never-over",
    {
      script:
        "The answer was never true. Do you look at what each row holds? === does not compare two arrays' items.",
      python: "The answer was never True. Do you look at what each row holds?",
    },
    behavesLike(() => false),
  ),
  hint(
    "always-over",
    {
      script:
        "The answer was never false. Does it reach the caller? A return inside forEach leaves only the callback.",
      python: "The answer was never False. What happens when a row still has tokens?",
    },
    behavesLike(() => true),
  ),
  hint(
    "over-inverted",
    "Are the two answers the wrong way round?",
    both(
      answersWrongly,
      wrongExactlyWhen(() => true),
    ),
  ),
];
