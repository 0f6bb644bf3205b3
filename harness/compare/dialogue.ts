// Compares what code printed around its reads of the keyboard, where prompts may be worded freely.
import type { Observation, Read } from "../model/observation.ts";
import type { Failure } from "../model/report.ts";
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
/** This and `lineAbove` are for code that prints its prompts itself. Of the reference, that could leave out real output. */
const OPEN_LINE: PromptLength = (before, prompt) => prompt.length || lastLineOf(before);

/** A whole line is no prompt if the reference prints it as output. */
function lineAbove(output: Set<string>): PromptLength {
  return (before, prompt) => {
    const above = before.slice(before.slice(0, -1).lastIndexOf("\n") + 1);
    return OPEN_LINE(before, prompt) || (output.has(above.trim()) ? 0 : above.length);
  };
}

function viewOf({ stdout = "", reads = [] }: Dialogue, promptLength?: PromptLength): View {
  const pieces: { start: number; from: number }[] = [];
  let [text, from] = ["", 0];
  for (const { at, prompt } of reads) {
    const before = stdout.slice(from, at);
    const kept = before.slice(0, Math.max(before.length - (promptLength?.(before, prompt) ?? 0), 0));
    pieces.push({ start: text.length, from });
    // With its prompts left in, a line ends where the user presses Enter.
    text += promptLength === undefined && /[^\n]$/.test(kept) ? `${kept}\n` : kept;
    from = Math.max(at, from);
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
  const output = new Set(all.flatMap((it) => withoutPrompts(it).split("\n")).map((line) => line.trim()));
  // Code that asks for its first line in silence has no prompts.
  const printsPrompts = (actual.reads?.[0]?.at ?? 0) > 0;
  const ways = [GIVEN, LAST_LINE, ...(printsPrompts ? [OPEN_LINE, lineAbove(output)] : [])];
  const withoutThem = [GIVEN, LAST_LINE].flatMap((ours) => ways.map((theirs) => [ours, theirs] as const));
  const readings = [...(leeway.prompts === "exact" ? [] : withoutThem), [undefined, undefined] as const];
  let nearest: (TextDifference & { rawOffset: number }) | undefined;
  for (const [ours, theirs] of readings) {
    const view = viewOf(actual, theirs);
    const difference = compareText(viewOf(expected, ours).text, view.text, leeway);
    if (difference === undefined) return undefined;
    const rawOffset = view.rawOffset(difference.offset);
    if (rawOffset > (nearest?.rawOffset ?? -1)) nearest = { ...difference, rawOffset };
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
    `${stdout.slice(reads[index - 1]?.at ?? 0, at)}${line}⏎\n`;
  return reads.map(typed).join("") + stdout.slice(reads.at(-1)?.at ?? 0);
}
