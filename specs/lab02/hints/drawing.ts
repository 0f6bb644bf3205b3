import { general, type Hint, hint, type Symptom } from "nimgrade";
import type { Variant } from "../variant.ts";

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

export function drawingHints({ barWidth, token }: Variant): Hint[] {
  const mark = token.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return [
    general(
      hint(
        "returns-drawing",
        "Does {drawGameState} return the drawing where it should print it?",
        ({ failing }) =>
          !failing?.seen.stdout && JSON.stringify(failing?.seen.returned ?? "").includes("==="),
      ),
    ),
    general(
      hint(
        "prints-to-stderr",
        "Is the board printed to the error stream, rather than to standard output?",
        ({ failing }) => !failing?.seen.stdout && (failing?.seen.stderr ?? "").includes("==="),
      ),
    ),
    general(
      hint("bar-length", "How many = signs does each bar have? Count yours.", sameApartFrom(/^=+$/gm, "=")),
    ),
    hint(
      "missing-bar",
      "Is there a bar both above and below the rows, and nowhere else?",
      sameApartFrom(new RegExp(`^={${barWidth}}\\n`, "gm")),
    ),
    general(
      hint(
        "missing-space",
        "What stands between a row's number and its tokens?",
        alteredBy((it) => it.replaceAll(" ", "")),
      ),
    ),
    general(
      hint(
        "stray-space",
        {
          script:
            "Is there a space too many, such as padding, or the one that console.log puts between its arguments?",
          python:
            "Is there a space too many, such as padding, or the one that print puts between its arguments?",
        },
        sameApartFrom(/ /g),
      ),
    ),
    general(
      hint(
        "no-final-newline",
        "Does the last line end with a newline, as the others do?",
        alteredBy((it) => it.slice(0, -1)),
      ),
    ),
    general(
      hint(
        "line-breaks",
        "Does each line end exactly once? Printing a line already adds a newline.",
        sameApartFrom(/[\r\n]| $/gm),
      ),
    ),
    hint(
      "drawing-rows-from-zero",
      "Which number does the player see beside the first row?",
      alteredBy((it) => it.replace(/^\d+/gm, (row) => `${Number(row) - 1}`)),
    ),
    general(
      hint(
        "empty-row-not-drawn",
        "Should a row with no tokens still have its line?",
        alteredBy((it) => it.replace(/^\d+\n/gm, "")),
      ),
    ),
    hint(
      "row-numbers",
      "Where does the number beside each row come from: its position, or something else?",
      sameApartFrom(/^\d+/gm, "0"),
    ),
    hint(
      "token-count",
      `Does each row get exactly one ${token} for each token that it holds?`,
      sameApartFrom(new RegExp(` (${mark})+$`, "gmu")),
    ),
    general(
      hint(
        "token-symbol",
        "Which character stands for a token?",
        sameApartFrom(/(?<=^\d+ [^\s\d=]*)[^\s\d=]/gmu, "#"),
      ),
    ),
    hint(
      "after-row-number",
      "Is there anything but one space between a row's number and its tokens?",
      sameApartFrom(new RegExp(`(?<=^\\d+)((?!${mark})[^\\d\\n])*`, "gmu")),
    ),
    general(
      hint(
        "extra-output",
        "Is something else printed too, such as a debug message? Here everything printed counts.",
        drawings((printed, expected) => holdsInOrder(printed.split("\n"), expected.split("\n"))),
      ),
    ),
  ];
}
