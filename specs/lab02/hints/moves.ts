import { general, type Hint, hint, plural, type Symptom } from "nimgrade";
import {
  answersWrongly,
  behavesLike,
  both,
  either,
  type Facts,
  factsOf,
  sum,
  throws,
  wrongExactlyWhen,
  wrongOnlyWhen,
} from "./patterns.ts";

const held = ({ state, row }: Facts): number => state[row - 1] ?? 0;

const takesMoreAsText = (it: Facts): boolean => `${it.takes}` > `${held(it)}`;
const rowBeyondAsText = (it: Facts): boolean => `${it.row}` > `${it.state.length}`;

/** The call that is shown is of this kind. */
function failsOn(isOfKind: (facts: Facts) => boolean): (symptom: Symptom) => boolean {
  return ({ failing }) => failing !== undefined && isOfKind(factsOf(failing));
}

function accepts(text: string): (symptom: Symptom) => boolean {
  return ({ witnesses }) => witnesses.some((it) => it.seen.returned === true && factsOf(it).junk === text);
}

const refusesOnly = (isOfKind: (facts: Facts) => boolean): ((symptom: Symptom) => boolean) =>
  both(answersWrongly, wrongExactlyWhen(isOfKind));

const rowsFromZero = hint(
  "move-rows-from-zero",
  "The player counts rows from 1. Where does a list start counting?",
  either(
    behavesLike(({ state, row, takes }) => (state[row] ?? 0) >= takes),
    both(
      throws(/^IndexError/),
      failsOn(({ state, row }) => row === state.length),
    ),
  ),
);
const textAsNumber = general(
  hint(
    "text-as-number",
    "The row and the take arrive as text, as they were typed. Are they turned into numbers before you calculate?",
    throws(/^TypeError: .*\b(int\b.*\bstr|str\b.*\bint)/),
  ),
);
const oneRefused = hint(
  "one-refused",
  "May a player take exactly 1 token?",
  refusesOnly((it) => it.takes === 1),
);
const wholeRowRefused = hint(
  "whole-row-refused",
  "May a player take all the tokens that a row holds?",
  refusesOnly((it) => it.takes === held(it)),
);
const lastTokenRefused = hint(
  "last-token-refused",
  "Taking the last token loses the game, but is it against the rules?",
  refusesOnly((it) => it.takes === sum(it.state)),
);
const edgeRowRefused = [
  hint(
    "last-row-refused",
    "What is the number of the last row, and does your comparison let it through?",
    refusesOnly((it) => it.row === it.state.length),
  ),
  hint(
    "first-row-refused",
    "What is the number of the first row, and does your comparison let it through?",
    refusesOnly((it) => it.row === 1),
  ),
];
const oneDigitRows = hint(
  "one-digit-rows",
  "A row's number can have more than one digit. Does your check allow for that?",
  both(
    wrongOnlyWhen((it) => it.row > 9),
    failsOn((it) => it.row === 10),
  ),
);
const fixedRowCount = hint(
  "fixed-row-count",
  "Does the number of rows come from the board that you were given?",
  (symptom) => [3, 4, 5].some((most) => refusesOnly((it) => it.row > most)(symptom)),
);

const large = [
  oneDigitRows,
  fixedRowCount,
  hint(
    "compared-as-text",
    'Are numbers being compared as text, where "10" comes before "2"?',
    either(
      either(refusesOnly(takesMoreAsText), refusesOnly(rowBeyondAsText)),
      refusesOnly((it) => takesMoreAsText(it) || rowBeyondAsText(it)),
    ),
  ),
];

const rows = [
  hint(
    "row-zero",
    { script: "Is there a row 0?", python: "Is there a row 0? What does Python do with an index of -1?" },
    wrongOnlyWhen((it) => it.row === 0),
  ),
  hint(
    "row-past-end",
    "Do you check that the row exists before you look at what it holds?",
    ({ witnesses }) => witnesses.every((it) => it.wrong || factsOf(it).row !== factsOf(it).state.length + 1),
  ),
];

const junk = [
  hint(
    "converts-before-checking",
    "Do you turn the text into a number before you know that it is all digits?",
    throws(/^ValueError|BigInt|bigint/),
  ),
  hint(
    "not-a-number-slips-through",
    {
      script: 'What does "a" become as a number, and is any comparison with that ever true?',
      python: "What does your function answer when the text is no number at all?",
    },
    accepts("a"),
  ),
  hint(
    "digit-anywhere",
    "Does your check ask that every character is a digit, or only that one is?",
    accepts("a1"),
  ),
  hint(
    "digits-at-start",
    {
      script: 'What does parseInt, or a pattern with no end mark, make of "1a"? Is every character checked?',
      python: 'Is every character checked, or only how "1a" begins?',
    },
    accepts("1a"),
  ),
  hint(
    "number-accepts-more",
    {
      script: 'Number accepts more than digits. What does it make of " 1", "+1" and "1.0"?',
      python: 'int and float accept more than digits. What do they make of " 1" and "+1"?',
    },
    both(accepts("+1"), accepts(" 1")),
  ),
  hint(
    "spaces-trimmed",
    "Is the text trimmed first? A space is not a digit.",
    both(
      answersWrongly,
      wrongOnlyWhen((it) => /^\d+$/.test(it.junk.trim())),
    ),
  ),
];

function takes(maxTake: number): Hint[] {
  return [
    hint(
      "take-zero",
      "May a player take no tokens at all?",
      both(
        answersWrongly,
        failsOn((it) => it.takes === 0),
      ),
    ),
    hint(
      "takes-compared-as-text",
      `Is the take being compared as text, where "10" comes before "${maxTake}"?`,
      both(
        failsOn((it) => it.takes === 10),
        wrongOnlyWhen((it) => it.takes > 9 && `${it.takes}` < `${maxTake}`),
      ),
    ),
    hint(
      "take-over-three",
      "What is the most that a player may take in one turn, however long the row is?",
      both(
        answersWrongly,
        wrongOnlyWhen((it) => it.takes > maxTake && it.takes <= held(it)),
      ),
    ),
    hint(
      "take-more-than-row",
      "Can a player take more tokens than the row holds?",
      both(
        answersWrongly,
        both(
          wrongOnlyWhen((it) => it.takes > held(it) && it.takes <= maxTake),
          failsOn((it) => it.state.length === 1),
        ),
      ),
    ),
  ];
}

/** The hints of each check. `tooStrict` and `wrongRows` are those mistakes of `legal` that spare other checks. */
export function moveHints(
  maxTake: number,
): Record<"legal" | "rows" | "takes" | "junk" | "large" | "tooStrict" | "wrongRows", Hint[]> {
  const mostRefused = hint(
    "three-refused",
    `May a player take exactly ${plural(maxTake, "token")}?`,
    refusesOnly((it) => it.takes === maxTake),
  );
  const takeRefused = [mostRefused, oneRefused, wholeRowRefused];
  return {
    legal: [
      rowsFromZero,
      textAsNumber,
      ...takeRefused,
      lastTokenRefused,
      ...edgeRowRefused,
      oneDigitRows,
      fixedRowCount,
    ],
    rows,
    takes: takes(maxTake),
    junk,
    large,
    tooStrict: [...takeRefused, ...edgeRowRefused],
    wrongRows: [rowsFromZero, fixedRowCount],
  };
}
