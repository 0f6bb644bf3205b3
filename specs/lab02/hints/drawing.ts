import { type Hint, hintsFor, type Symptom } from "../../../harness/model/assignment.ts";

const drawing = hintsFor("drawGameState.output");

/** Every wrong drawing stands in this relation to the right one. Spaces after an empty row's number are dropped. */
function drawings(relation: (printed: string, expected: string) => boolean): (symptom: Symptom) => boolean {
  const tidy = (text: string): string => text.replace(/^(\d+) $/gm, "$1");
  return ({ kind, witnesses }) =>
    kind === "wrong-output" &&
    witnesses.every(({ call, seen, wrong }) => {
      const expected = (call.prints ?? []).map(([line]) => `${line}\n`).join("");
      return !wrong || relation(tidy(seen.stdout ?? ""), tidy(expected));
    });
}

/** The two agree once this is put right in both. */
function sameApartFrom(pattern: RegExp, replacement = ""): (symptom: Symptom) => boolean {
  return drawings(
    (printed, expected) => printed.replace(pattern, replacement) === expected.replace(pattern, replacement),
  );
}

/** The drawing is the right one with this done to it. */
function alteredBy(alter: (expected: string) => string): (symptom: Symptom) => boolean {
  return drawings((printed, expected) => printed === alter(expected));
}

function holdsInOrder(lines: string[], wanted: string[]): boolean {
  return lines.reduce((found, line) => found + Number(line === wanted[found]), 0) === wanted.length;
}

export const drawingHints: Hint[] = [
  drawing(
    "returns-drawing",
    "Does {drawGameState} return the drawing where it should print it?",
    ({ failing }) => !failing?.seen.stdout && JSON.stringify(failing?.seen.returned ?? "").includes("==="),
  ),
  drawing(
    "prints-to-stderr",
    "Is the board printed to the error stream, rather than to standard output?",
    ({ failing }) => !failing?.seen.stdout && (failing?.seen.stderr ?? "").includes("==="),
  ),
  drawing("bar-length", "How many = signs does each bar have? Count yours.", sameApartFrom(/^=+$/gm, "=")),
  drawing(
    "missing-bar",
    "Is there a bar both above and below the rows, and nowhere else?",
    sameApartFrom(/^={20}\n/gm),
  ),
  drawing(
    "missing-space",
    "What stands between a row's number and its tokens?",
    alteredBy((it) => it.replaceAll(" ", "")),
  ),
  drawing(
    "stray-space",
    {
      script:
        "Is there a space too many, such as padding, or the one that console.log puts between its arguments?",
      python: "Is there a space too many, such as padding, or the one that print puts between its arguments?",
    },
    sameApartFrom(/ /g),
  ),
  drawing(
    "no-final-newline",
    "Does the last line end with a newline, as the others do?",
    alteredBy((it) => it.slice(0, -1)),
  ),
  drawing(
    "line-breaks",
    "Does each line end exactly once? Printing a line already adds a newline.",
    sameApartFrom(/[\r\n]| $/gm),
  ),
  drawing(
    "drawing-rows-from-zero",
    "Which number does the player see beside the first row?",
    alteredBy((it) => it.replace(/^\d+/gm, (row) => `${Number(row) - 1}`)),
  ),
  drawing(
    "empty-row-not-drawn",
    "Should a row with no tokens still have its line?",
    alteredBy((it) => it.replace(/^\d+\n/gm, "")),
  ),
  drawing(
    "row-numbers",
    "Where does the number beside each row come from: its position, or something else?",
    sameApartFrom(/^\d+/gm, "0"),
  ),
  drawing(
    "token-count",
    "Does each row get exactly one # for each token that it holds?",
    sameApartFrom(/ #+$/gm),
  ),
  drawing("token-symbol", "Which character stands for a token?", sameApartFrom(/[^\s\d=]/g, "#")),
  drawing(
    "after-row-number",
    "Is there anything but one space between a row's number and its tokens?",
    sameApartFrom(/(?<=^\d+)[^\d#\n]*/gm),
  ),
  drawing(
    "extra-output",
    "Is something else printed too, such as a debug message? Here everything printed counts.",
    drawings((printed, expected) => holdsInOrder(printed.split("\n"), expected.split("\n"))),
  ),
];
