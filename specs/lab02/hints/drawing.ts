import { general, type Hint, hint, type Symptom } from "nimgrade";
import type { Variant } from "../variant.ts";
import { all, uses } from "./patterns.ts";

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
  // Only the start of a very long drawing is kept.
  return drawings((printed, expected) => printed.slice(0, 1000) === alter(expected).slice(0, 1000));
}

function holdsInOrder(lines: string[], wanted: string[]): boolean {
  return lines.reduce((found, line) => found + Number(line === wanted[found]), 0) === wanted.length;
}

export function drawingHints({ barWidth, token }: Variant): Hint[] {
  const mark = token.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return [
    general(
      hint(
        { id: "returns-drawing", title: "Returns the drawing in place of printing it" },
        "Does {drawGameState} return the drawing where it should print it?",
        ({ failing }) =>
          !failing?.seen.stdout && JSON.stringify(failing?.seen.returned ?? "").includes("==="),
      ),
    ),
    general(
      hint(
        { id: "prints-to-stderr", title: "Prints to the error stream" },
        "Is the board printed to the error stream, rather than to standard output?",
        ({ failing }) => !failing?.seen.stdout && (failing?.seen.stderr ?? "").includes("==="),
      ),
    ),
    general(
      hint(
        { id: "bar-length", title: "The bars have the wrong length" },
        "How many = signs does each bar have? Count yours.",
        sameApartFrom(/^=+$/gm, "="),
      ),
    ),
    hint(
      { id: "missing-bar", title: "A bar is missing or out of place" },
      "Is there a bar both above and below the rows, and nowhere else?",
      sameApartFrom(new RegExp(`^={${barWidth}}\\n`, "gm")),
    ),
    general(
      hint(
        { id: "missing-space", title: "No space after a row's number" },
        "What stands between a row's number and its tokens?",
        alteredBy((it) => it.replaceAll(" ", "")),
      ),
    ),
    general(
      hint(
        { id: "stray-space", title: "The drawing has a stray space" },
        {
          script: "Is there a space too many, such as the one that console.log puts between its arguments?",
          python: "Is there a space too many, such as the one that print puts between its arguments?",
        },
        all(sameApartFrom(/ /g), uses(/(print|console\.log)\(.*,(?! *(end|sep) *=)/)),
      ),
    ),
    general(
      hint(
        { id: "stray-space", title: "The drawing has a stray space" },
        "Is there a space too many, or one too few? Each of them counts.",
        sameApartFrom(/ /g),
      ),
    ),
    general(
      hint(
        { id: "no-final-newline", title: "The last line has no newline" },
        "Does the last line end with a newline, as the others do?",
        alteredBy((it) => it.slice(0, -1)),
      ),
    ),
    general(
      hint(
        { id: "line-breaks", title: "Too many or too few line breaks" },
        "Does each bar and each row have one line to itself, with no empty lines between them?",
        sameApartFrom(/[\r\n]| $/gm),
      ),
    ),
    hint(
      { id: "drawing-rows-from-zero", title: "The drawing numbers rows from 0" },
      "Which number does the player see beside the first row?",
      alteredBy((it) => it.replace(/^\d+/gm, (row) => `${Number(row) - 1}`)),
    ),
    general(
      hint(
        { id: "empty-row-not-drawn", title: "Empty rows are not drawn" },
        "Should a row with no tokens still have its line?",
        alteredBy((it) => it.replace(/^\d+\n/gm, "")),
      ),
    ),
    hint(
      { id: "row-numbers", title: "The drawing has wrong row numbers" },
      "Where does the number beside each row come from: its position, or something else?",
      sameApartFrom(/^\d+/gm, "0"),
    ),
    hint(
      { id: "extra-row-drawn", title: "Draws a row too many" },
      "There is one row more than the board has. Where does your counting of rows stop?",
      drawings((printed, expected) => printed.replace(/^\d+.*\n(?==+\n$(?!.))/m, "") === expected),
    ),
    hint(
      { id: "tokens-carried-over", title: "A row keeps the tokens of the rows above" },
      "Each row also shows the tokens of the rows above it. Does the text start afresh for every row?",
      alteredBy((it) => {
        let tokens = "";
        return it.replace(/^(\d+) ?(.*)$/gm, (_, row, own) => {
          tokens += own;
          return `${row} ${tokens}`.trimEnd();
        });
      }),
    ),
    hint(
      { id: "token-count", title: "Draws the wrong number of tokens" },
      `Does each row get exactly one ${token} for each token that it holds?`,
      sameApartFrom(new RegExp(`(?<=^\\d+)( (${mark})+)?$`, "gmu")),
    ),
    general(
      hint(
        { id: "token-symbol", title: "Draws tokens with the wrong character" },
        "Which character stands for a token?",
        sameApartFrom(/(?<=^\d+ [^\s\d=]*)[^\s\d=]/gmu, "#"),
      ),
    ),
    hint(
      { id: "after-row-number", title: "Something extra follows a row's number" },
      "Is there anything but one space between a row's number and its tokens?",
      sameApartFrom(new RegExp(`(?<=^\\d+)((?!${mark})[^\\d\\n])*`, "gmu")),
    ),
    general(
      hint(
        { id: "extra-output", title: "Prints more than the board" },
        "Is something else printed too, such as a debug message? Here everything printed counts.",
        drawings((printed, expected) => {
          const [lines, wanted] = [printed.split("\n"), expected.split("\n")];
          const isForeign = (line: string): boolean =>
            !wanted.includes(line) && !new RegExp(`^\\d* ?(${mark})*$`, "u").test(line);
          return holdsInOrder(lines, wanted) && lines.some(isForeign);
        }),
      ),
    ),
  ];
}
