import { type Hint, hintsFor, type Symptom } from "../../../harness/model/assignment.ts";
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

const legal = hintsFor("isValidMove.legal");
const rows = hintsFor("isValidMove.rows");
const takes = hintsFor("isValidMove.takes");
const junk = hintsFor("isValidMove.junk");
const large = hintsFor("isValidMove.large");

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

export const moveHints: Hint[] = [
  legal(
    "move-rows-from-zero",
    "The player counts rows from 1. Where does a list start counting?",
    either(
      behavesLike(({ state, row, takes }) => (state[row] ?? 0) >= takes),
      both(
        throws(/^IndexError/),
        failsOn(({ state, row }) => row === state.length),
      ),
    ),
  ),
  legal(
    "text-as-number",
    "The row and the take arrive as text, as they were typed. Are they turned into numbers before you calculate?",
    throws(/^TypeError: .*\b(int\b.*\bstr|str\b.*\bint)/),
  ),
  legal(
    "three-refused",
    "May a player take exactly 3 tokens?",
    refusesOnly((it) => it.takes === 3),
  ),
  legal(
    "one-refused",
    "May a player take exactly 1 token?",
    refusesOnly((it) => it.takes === 1),
  ),
  legal(
    "whole-row-refused",
    "May a player take all the tokens that a row holds?",
    refusesOnly((it) => it.takes === held(it)),
  ),
  legal(
    "last-token-refused",
    "Taking the last token loses the game, but is it against the rules?",
    refusesOnly((it) => it.takes === sum(it.state)),
  ),
  legal(
    "last-row-refused",
    "What is the number of the last row, and does your comparison let it through?",
    refusesOnly((it) => it.row === it.state.length),
  ),
  legal(
    "first-row-refused",
    "What is the number of the first row, and does your comparison let it through?",
    refusesOnly((it) => it.row === 1),
  ),
  hintsFor("isValidMove.legal", "isValidMove.large")(
    "one-digit-rows",
    "A row's number can have more than one digit. Does your check allow for that?",
    both(
      wrongOnlyWhen((it) => it.row > 9),
      failsOn((it) => it.row === 10),
    ),
  ),
  hintsFor("isValidMove.legal", "isValidMove.large")(
    "fixed-row-count",
    "Does the number of rows come from the board that you were given?",
    (symptom) => [3, 4, 5].some((most) => refusesOnly((it) => it.row > most)(symptom)),
  ),
  large(
    "compared-as-text",
    'Are numbers being compared as text, where "10" comes before "2"?',
    either(
      either(refusesOnly(takesMoreAsText), refusesOnly(rowBeyondAsText)),
      refusesOnly((it) => takesMoreAsText(it) || rowBeyondAsText(it)),
    ),
  ),

  rows(
    "row-zero",
    { script: "Is there a row 0?", python: "Is there a row 0? What does Python do with an index of -1?" },
    wrongOnlyWhen((it) => it.row === 0),
  ),
  rows(
    "row-past-end",
    "Do you check that the row exists before you look at what it holds?",
    ({ witnesses }) => witnesses.every((it) => it.wrong || factsOf(it).row !== factsOf(it).state.length + 1),
  ),

  takes(
    "take-zero",
    "May a player take no tokens at all?",
    both(
      answersWrongly,
      failsOn((it) => it.takes === 0),
    ),
  ),
  takes(
    "takes-compared-as-text",
    'Is the take being compared as text, where "10" comes before "3"?',
    both(
      failsOn((it) => it.takes === 10),
      wrongOnlyWhen((it) => it.takes > 9 && `${it.takes}` < "3"),
    ),
  ),
  takes(
    "take-over-three",
    "What is the most that a player may take in one turn, however long the row is?",
    both(
      answersWrongly,
      wrongOnlyWhen((it) => it.takes > 3 && it.takes <= held(it)),
    ),
  ),
  takes(
    "take-more-than-row",
    "Can a player take more tokens than the row holds?",
    both(
      answersWrongly,
      both(
        wrongOnlyWhen((it) => it.takes > held(it) && it.takes <= 3),
        failsOn((it) => it.state.length === 1),
      ),
    ),
  ),

  junk(
    "converts-before-checking",
    "Do you turn the text into a number before you know that it is all digits?",
    throws(/^ValueError|BigInt|bigint/),
  ),
  junk(
    "not-a-number-slips-through",
    {
      script: 'What does "a" become as a number, and is any comparison with that ever true?',
      python: "What does your function answer when the text is no number at all?",
    },
    accepts("a"),
  ),
  junk(
    "digit-anywhere",
    "Does your check ask that every character is a digit, or only that one is?",
    accepts("a1"),
  ),
  junk(
    "digits-at-start",
    {
      script: 'What does parseInt, or a pattern with no end mark, make of "1a"? Is every character checked?',
      python: 'Is every character checked, or only how "1a" begins?',
    },
    accepts("1a"),
  ),
  junk(
    "number-accepts-more",
    {
      script: 'Number accepts more than digits. What does it make of " 1", "+1" and "1.0"?',
      python: 'int and float accept more than digits. What do they make of " 1" and "+1"?',
    },
    both(accepts("+1"), accepts(" 1")),
  ),
  junk(
    "spaces-trimmed",
    "Is the text trimmed first? A space is not a digit.",
    both(
      answersWrongly,
      wrongOnlyWhen((it) => /^\d+$/.test(it.junk.trim())),
    ),
  ),
];
