import { general, type Hint, hint, plural, type Symptom, type Witness } from "nimgrade";
import {
  all,
  answersWrongly,
  behavesLike,
  either,
  type Facts,
  factsOf,
  sum,
  throws,
  uses,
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
  all(answersWrongly, wrongExactlyWhen(isOfKind));

const rowsFromZero = hint(
  { id: "move-rows-from-zero", title: "Takes the player's row as counted from 0" },
  "The player counts rows from 1. Where does a list start counting?",
  either(
    behavesLike(({ state, row, takes }) => (state[row] ?? 0) >= takes),
    all(
      throws(/^IndexError/),
      failsOn(({ state, row }) => row === state.length),
    ),
  ),
);
const textAsNumber = general(
  hint(
    { id: "text-as-number", title: "Calculates with the typed text" },
    "The row and the take arrive as text, as they were typed. Are they turned into numbers before you calculate?",
    throws(/^TypeError: .*\b(int\b.*\bstr|str\b.*\bint)/),
  ),
);
const expectsNumbers = general(
  hint(
    { id: "expects-numbers", title: "Expects numbers where text is passed" },
    'No move was accepted. The row and the take arrive as text, such as "2". Does your check expect numbers?',
    all(
      behavesLike(() => false),
      uses(/\b(type|isinstance)\(|\btypeof\b|\.isInteger\(/),
    ),
  ),
);
const allRefused = general(
  hint(
    { id: "all-refused", title: "Refuses every move" },
    "No move at all was accepted. Follow this one through your code: what keeps it from the answer that it is valid?",
    behavesLike(() => false),
  ),
);
const oneRefused = hint(
  { id: "one-refused", title: "Refuses a take of one token" },
  "May a player take exactly 1 token?",
  refusesOnly((it) => it.takes === 1),
);
const wholeRowRefused = hint(
  { id: "whole-row-refused", title: "Refuses to empty a row" },
  "May a player take all the tokens that a row holds?",
  refusesOnly((it) => it.takes === held(it)),
);
const lastTokenRefused = hint(
  { id: "last-token-refused", title: "Refuses to take the last token" },
  "Taking the last token loses the game, but is it against the rules?",
  refusesOnly((it) => it.takes === sum(it.state)),
);
const edgeRowRefused = hint(
  { id: "edge-row-refused", title: "Refuses the first or the last row" },
  "What are the numbers of the first and the last row, and does your comparison let both through?",
  either(
    refusesOnly((it) => it.row === 1),
    refusesOnly((it) => it.row === it.state.length),
  ),
);
const oneDigitRows = hint(
  { id: "one-digit-rows", title: "Refuses rows past the ninth" },
  "A row's number can have more than one digit. Does your check allow for that?",
  all(
    wrongExactlyWhen((it) => it.row > 9),
    failsOn((it) => it.row === 10),
  ),
);
const zeroDigitRefused = hint(
  { id: "zero-digit-refused", title: "Refuses a row with a 0 in its number" },
  "Row 10 is refused, though row 11 is not. Which digits does your check allow?",
  refusesOnly((it) => String(it.row).includes("0")),
);
const fixedRowCount = hint(
  { id: "fixed-row-count", title: "Assumes a fixed number of rows" },
  "Does the number of rows come from the board that you were given?",
  (symptom) => [3, 4, 5].some((most) => refusesOnly((it) => it.row > most)(symptom)),
);

const large = [
  zeroDigitRefused,
  oneDigitRows,
  fixedRowCount,
  hint(
    { id: "compared-as-text", title: "Compares numbers as text" },
    'Are numbers being compared as text, where "10" comes before "2"?',
    either(
      refusesOnly(takesMoreAsText),
      refusesOnly(rowBeyondAsText),
      refusesOnly((it) => takesMoreAsText(it) || rowBeyondAsText(it)),
    ),
  ),
];

const rows = [
  hint(
    { id: "row-zero", title: "Accepts row 0" },
    { script: "Is there a row 0?", python: "Is there a row 0? What does Python do with an index of -1?" },
    wrongOnlyWhen((it) => it.row === 0),
  ),
  hint(
    { id: "row-past-end", title: "Does not check that the row exists" },
    "Do you check that the row exists before you look at what it holds?",
    ({ witnesses }) => witnesses.every((it) => it.wrong || factsOf(it).row !== factsOf(it).state.length + 1),
  ),
];

const junk = [
  hint(
    { id: "both-must-be-junk", title: "Refuses a move only if both texts are no numbers" },
    "Is a move refused when either text is no number, or only when both are?",
    uses(
      /(!|not )[\w.]+\(\w*\) +(&&|and) +(!|not )[\w.]+\(\w*\)\)?( *[:{]\s*| +)return false|== False and .*== False/i,
    ),
  ),
  hint(
    { id: "one-text-unchecked", title: "Checks only one of the two texts" },
    "The row and the take are both typed. Is each of them checked for digits?",
    (symptom) =>
      [1, 2].some((place) => {
        const isJunkHere = ({ call }: Witness): boolean => /\D/.test(String(call.args[place]));
        const others = symptom.witnesses.filter((it) => !isJunkHere(it));
        return (
          others.some((it) => factsOf(it).junk === "a") &&
          wrongOnlyWhen((_, it) => isJunkHere(it))(symptom) &&
          failsOn((it) => it.junk === "a")(symptom)
        );
      }),
  ),
  hint(
    { id: "converts-before-checking", title: "Converts text before checking it" },
    "Do you turn the text into a number before you know that it is all digits?",
    throws(/^ValueError|BigInt|bigint/),
  ),
  hint(
    { id: "not-a-number-slips-through", title: "Accepts letters as a move" },
    {
      script: 'What does "a" become as a number, and is any comparison with that ever true?',
      python: "What does your function answer when the text is no number at all?",
    },
    accepts("a"),
  ),
  hint(
    { id: "digit-anywhere", title: "Accepts text with any digit in it" },
    "Does your check ask that every character is a digit, or only that one is?",
    accepts("a1"),
  ),
  hint(
    { id: "digit-anywhere", title: "Accepts text with any digit in it" },
    "Does your pattern have to match the whole text, from its start to its end, or only some part?",
    all(accepts("+1"), uses(/\.(test|match|search)\(/)),
  ),
  hint(
    { id: "digits-at-start", title: "Accepts text that only starts with a digit" },
    'What does parseInt make of "1a"? Is every character checked before that?',
    all(accepts("1a"), uses(/\bparseInt\(/)),
  ),
  hint(
    { id: "digits-at-start", title: "Accepts text that only starts with a digit" },
    'Is every character checked, or only how "1a" begins?',
    accepts("1a"),
  ),
  hint(
    { id: "number-accepts-more", title: "Accepts signs and spaces in a number" },
    'Turning text into a number works for more than digits. What becomes of " 1" and "+1"?',
    all(accepts("+1"), accepts(" 1")),
  ),
  hint(
    { id: "spaces-trimmed", title: "Accepts spaces around a number" },
    "Are spaces taken off the text before it is checked? A space is not a digit.",
    all(
      answersWrongly,
      uses(/\.(trim|[lr]?strip|replace)/),
      wrongOnlyWhen((it) => /^\d+$/.test(it.junk.trim())),
    ),
  ),
];

function takes(maxTake: number): Hint[] {
  return [
    hint(
      { id: "take-zero", title: "Accepts a take of no tokens" },
      "May a player take no tokens at all?",
      all(
        answersWrongly,
        failsOn((it) => it.takes === 0),
      ),
    ),
    hint(
      { id: "takes-compared-as-text", title: "Compares the take as text" },
      `Is the take being compared as text, where "10" comes before "${maxTake}"?`,
      all(
        failsOn((it) => it.takes === 10),
        wrongOnlyWhen((it) => it.takes > 9 && `${it.takes}` < `${maxTake}`),
      ),
    ),
    hint(
      { id: "take-over-three", title: "Accepts a take over the limit" },
      "What is the most that a player may take in one turn, however long the row is?",
      all(
        answersWrongly,
        wrongOnlyWhen((it) => it.takes > maxTake && it.takes <= held(it)),
      ),
    ),
    hint(
      { id: "take-more-than-row", title: "Accepts a take of more than the row holds" },
      "Can a player take more tokens than the row holds?",
      all(
        answersWrongly,
        wrongOnlyWhen((it) => it.takes > held(it) && it.takes <= maxTake),
        failsOn((it) => it.state.length === 1),
      ),
    ),
  ];
}

/** The hints of each check. `tooStrict` and `wrongRows` are those mistakes of `legal` that spare other checks. */
export function moveHints(
  maxTake: number,
): Record<"legal" | "rows" | "takes" | "junk" | "large" | "tooStrict" | "wrongRows", Hint[]> {
  const mostRefused = hint(
    { id: "three-refused", title: "Refuses the largest take" },
    `May a player take exactly ${plural(maxTake, "token")}?`,
    refusesOnly((it) => it.takes === maxTake),
  );
  const takeRefused = [mostRefused, oneRefused, wholeRowRefused];
  return {
    legal: [
      rowsFromZero,
      textAsNumber,
      expectsNumbers,
      allRefused,
      ...takeRefused,
      lastTokenRefused,
      edgeRowRefused,
      oneDigitRows,
      fixedRowCount,
    ],
    rows,
    takes: takes(maxTake),
    junk,
    large,
    tooStrict: [...takeRefused, edgeRowRefused],
    wrongRows: [rowsFromZero, fixedRowCount],
  };
}
