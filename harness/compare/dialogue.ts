// Compares what code printed around its reads of the keyboard, where prompts may be worded freely.
import { END_OF_INPUT, type Observation, type Read } from "../model/observation.ts";
import type { Failure } from "../model/report.ts";
import { linesOf } from "./output.ts";
import { compareText, type TextDifference, type TextLeeway } from "./text.ts";

export type Dialogue = Pick<Observation, "stdout" | "reads">;

export interface DialogueLeeway extends TextLeeway {
  /** With `exact`, the prompts must be the reference's too. */
  prompts?: "exact";
}

/** What was printed, read in one way. `rawOffset` leads from a place in its text back to one in all that was printed. */
interface View {
  text: string;
  rawOffset(offset: number): number;
}

/** How many characters before a read are its prompt. `before` is what was printed since the read before. */
type PromptLength = (before: string, prompt: string) => number;

const lastLineOf = (text: string): number => text.length - text.lastIndexOf("\n") - 1;

const GIVEN: PromptLength = (_, prompt) => prompt.length;
/** A menu may be given as part of the prompt. */
const LAST_LINE: PromptLength = (_, prompt) => lastLineOf(prompt);
/** This and `printed` are for code that prints its prompts itself. Of the reference, that could leave out real output. */
const OPEN_LINE: PromptLength = (before, prompt) => prompt.length || lastLineOf(before);
/** Blank lines may set a prompt apart. */
const SET_APART: PromptLength = (before, prompt) =>
  withLinesAbove(before, prompt.length, (line) => line === "");

/** The length of a prompt, with the lines above it for as long as they belong to it. */
function withLinesAbove(before: string, length: number, belongs: (line: string) => boolean): number {
  const above = linesOf(before.slice(0, Math.max(before.length - length, 0)));
  const kept = above.findLastIndex((line) => !belongs(line.trim())) + 1;
  return length + above.slice(kept).join("").length;
}

const hasWords = (text: string): boolean => /\p{L}/u.test(text);
const shapeOf = (line: string): string => line.trim().replace(/-?\d+(\.\d+)?/g, "0");

/**
 * A prompt of several lines, which a terminal shows alike however they were printed. A line above a read belongs to it
 * if it asks, if it came before the first read as a menu does, or if it is all the words that the read has. It never
 * does if the reference prints its like as output.
 */
function printed(expected: Dialogue, actual: Dialogue, all: Dialogue[]): PromptLength {
  const output = new Set(all.flatMap((it) => withoutPrompts(it).split("\n")).map(shapeOf));
  const [ourOpening, opening] = [expected, actual].map(({ stdout = "", reads = [] }) =>
    stdout.slice(0, (reads[0]?.at ?? 0) - (reads[0]?.prompt.length ?? 0)),
  );
  const first = linesOf(opening ?? "").map((line) => line.trim());
  // Where the reference opens with output, a further line may be a wrong part of that, unless it comes again.
  const later = new Set(linesOf(actual.stdout?.slice(opening?.length) ?? "").map((line) => line.trim()));
  const menu = new Set(first.filter((line) => !ourOpening?.trim() || later.has(line)));
  const firstAsksAbove =
    first.some((line) => hasWords(line) && !output.has(shapeOf(line))) &&
    !hasWords(actual.reads?.[0]?.prompt ?? "");
  return (before, prompt) => {
    const length = opening ? OPEN_LINE(before, prompt) : prompt.length;
    let lacksWords = firstAsksAbove && !hasWords(before.slice(before.length - length));
    return withLinesAbove(before, length, (line) => {
      if (line === "") return true;
      const belongs = menu.has(line) || /[?:]$/.test(line) || (lacksWords && hasWords(line));
      lacksWords = false;
      return belongs && !output.has(shapeOf(line));
    });
  };
}

function viewOf({ stdout = "", reads = [] }: Dialogue, promptLength?: PromptLength): View {
  const pieces: { start: number; from: number }[] = [];
  let [text, from] = ["", 0];
  for (const { line, at, prompt } of reads) {
    const before = stdout.slice(from, at);
    const kept = before.slice(0, Math.max(before.length - (promptLength?.(before, prompt) ?? 0), 0));
    pieces.push({ start: text.length, from });
    // With its prompts left in, a line ends where the user presses Enter.
    const shown = promptLength === undefined && /[^\n]$/.test(kept) ? `${kept}\n` : kept;
    text += shown;
    // Where the input ends, nobody does, so code often ends the prompt's line itself.
    const endsPrompt = line === END_OF_INPUT && shown !== before && stdout[at] === "\n";
    from = Math.max(at + Number(endsPrompt), from);
  }
  pieces.push({ start: text.length, from });
  return {
    text: text + stdout.slice(from),
    rawOffset(offset) {
      const piece = pieces.findLast(({ start }) => start <= offset) ?? { start: 0, from: 0 };
      return Math.min(piece.from + offset - piece.start, stdout.length);
    },
  };
}

/** What a dialogue says, with its prompts left out. */
export function withoutPrompts(dialogue: Dialogue): string {
  return viewOf(dialogue, GIVEN).text;
}

/**
 * It passes if it agrees with the prompts left out, or with them left in. The failure is of the nearest reading.
 * `all` is what the reference did in all cases of the check.
 */
export function compareDialogue(
  expected: Dialogue,
  actual: Dialogue,
  leeway: DialogueLeeway = {},
  all: Dialogue[] = [expected],
): Failure | undefined {
  if (leeway.prompts !== "exact" && withoutPrompts(expected) === withoutPrompts(actual)) return undefined;
  // Code that asks for its first line in silence leaves no prompt open.
  const printsPrompts = (actual.reads?.[0]?.at ?? 0) > 0;
  const ways = [GIVEN, LAST_LINE, ...(printsPrompts ? [OPEN_LINE] : []), printed(expected, actual, all)];
  const ourWays = [GIVEN, LAST_LINE, ...(leeway.spacing === "exact" ? [] : [SET_APART])];
  const withoutThem = ourWays.flatMap((ours) => ways.map((theirs) => [ours, theirs] as const));
  const readings = [...(leeway.prompts === "exact" ? [] : withoutThem), [undefined, undefined] as const];
  let nearest: (TextDifference & { rawOffset: number; lineStart: number }) | undefined;
  for (const [ours, theirs] of readings) {
    const view = viewOf(actual, theirs);
    const difference = compareText(viewOf(expected, ours).text, view.text, leeway);
    if (difference === undefined) return undefined;
    const { offset } = difference;
    // That a prompt begins like the reference's makes no reading nearer.
    const lineStart = view.rawOffset(offset - lastLineOf(view.text.slice(0, offset)));
    if (lineStart > (nearest?.lineStart ?? -1))
      nearest = { ...difference, lineStart, rawOffset: view.rawOffset(offset) };
  }
  const { what, expected: wanted, actual: got, rawOffset } = nearest as NonNullable<typeof nearest>;
  const before = (actual.stdout ?? "").slice(0, rawOffset);
  return {
    kind: "wrong-output",
    message: `The output ${what}.`,
    expected: wanted,
    actual: got,
    difference: { line: before.split("\n").length, column: lastLineOf(before) + 1 },
  };
}

/** The dialogue as a terminal shows it, with ⏎ after what was typed. */
export function transcriptOf({ stdout = "", reads = [] }: Dialogue): string {
  const typed = ({ at, line }: Read, index: number): string =>
    `${stdout.slice(reads[index - 1]?.at ?? 0, at)}${line === END_OF_INPUT ? "(the input ends)" : `${line}⏎`}\n`;
  return reads.map(typed).join("") + stdout.slice(reads.at(-1)?.at ?? 0);
}
