import { firstDifference, showAround, showText } from "../languages/show.ts";
import type { Failure } from "../model/report.ts";
import { escapeCharacter } from "../model/text.ts";

const NAMES: Record<string, string> = {
  " ": "a space",
  "\t": "a tab",
  "\n": "the end of the line",
  "\r": "a carriage return (\\r)",
  "\u00a0": "a no-break space (\\u00a0)",
  "\u001b": "a colour or cursor code (\\u001b)",
};

/** The lines of a text, each with its line feed. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Where printed text first departs from the accepted spellings of its lines, if it does. */
export function compareOutput(accepted: string[][], printed: string): Failure | undefined {
  const lines = linesOf(printed);
  const index = Array.from({ length: Math.max(accepted.length, lines.length) }, (_, i) => i).find(
    (i) => !accepted[i]?.some((spelling) => `${spelling}\n` === lines[i]),
  );
  if (index === undefined) return undefined;
  const line = index + 1;
  const actual = lines[index];
  const shared = (text: string): number => firstDifference(text, actual ?? "");
  const [expected] = (accepted[index] ?? [])
    .map((spelling) => `${spelling}\n`)
    .sort((a, b) => shared(b) - shared(a));
  const at = shared(expected ?? "");
  let message = `Line ${line} of the output differs at column ${at + 1}: expected ${nameAt(expected, at)}, but found ${nameAt(actual, at)}.`;
  if (actual === undefined)
    message =
      line === 1
        ? "The call printed nothing to standard output."
        : `The output ends too soon: line ${line} is missing.`;
  if (expected === undefined) message = `The output goes on too long: there should be no line ${line}.`;
  const shown = (text: string | undefined): string =>
    text === undefined ? "(no more output)" : showAround(text, at);
  return {
    kind: "wrong-output",
    message,
    expected: shown(expected),
    actual: shown(actual),
    difference: { line, column: at + 1 },
  };
}

export function nameAt(text: string | undefined, index: number): string {
  const code = text?.codePointAt(index);
  if (code === undefined) return "the end of the output";
  const character = String.fromCodePoint(code);
  const [shown, escaped] = [showText(character), escapeCharacter(character)];
  return (
    NAMES[character] ??
    (/[^!-~]/.test(character) && shown.includes(escaped) ? `the character ${escaped}` : shown)
  );
}
