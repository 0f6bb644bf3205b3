import { END_OF_INPUT } from "../../../model/observation.ts";
import type { HostFunctions } from "./bridge.ts";
import { max, slice, stringify } from "./primordials.ts";
import { currentStack, halt, request, stop } from "./problems.ts";

/** Of each stream. A reference may not print more. */
const KEPT = 16 * 1024;
/** Every write costs at least this much of the limit, so that a flood of short lines ends soon too. */
const LEAST_COST = 16;

export type Stream = "stdout" | "stderr";

/** The standard streams during one load, program, call or statement. */
export interface Terminal {
  /** Something has been written, or asked for, since the last reset. */
  isUsed: boolean;
  /** Starts afresh. When `muted`, output is only counted. */
  reset(muted: boolean): void;
  write(stream: Stream, text: string): void;
  /** False when the text of a write would be thrown away, so that it need not be formatted. */
  keeps(stream: Stream): boolean;
  /** The listener is given whatever is kept of standard output. */
  listen(listener: ((text: string) => void) | undefined): void;
  /** With no `line`, the input has ended. */
  noteRead(line: string | undefined, prompt: string): void;
  askedForInput(): void;
  /** What was printed and read, as JSON fields that each start with a comma. */
  dialogue(): string;
  /** The stack at the first request for input that there was not, or "". */
  inputStack(): string;
  flooded(): boolean;
}

export function openTerminal(host: HostFunctions, limit: () => number): Terminal {
  const text = { stdout: "", stderr: "" };
  let cost = 0;
  let room = KEPT;
  let reads = "";
  let readAt = 0;
  let inputStack = "";
  let listener: ((text: string) => void) | undefined;
  return {
    isUsed: false,
    reset(muted) {
      this.isUsed = false;
      text.stdout = text.stderr = reads = inputStack = "";
      cost = readAt = 0;
      room = muted ? 0 : KEPT;
    },
    write(stream, chunk) {
      if (request.isStopped) halt();
      this.isUsed = true;
      const left = room - text[stream].length;
      if (left > 0) {
        const kept = chunk.length > left ? slice(chunk, 0, left) : chunk;
        text[stream] += kept;
        if (stream === "stdout") listener?.(kept);
      }
      cost += max(chunk.length, LEAST_COST);
      if (cost > limit()) stop(host, "output-limit", "");
    },
    keeps: (stream) => text[stream].length < room,
    listen(newListener) {
      listener = newListener;
    },
    noteRead(line, prompt) {
      const at = text.stdout.length;
      if (line === undefined && at === readAt) return;
      this.isUsed = true;
      readAt = at;
      // Other output may have come between the question and its answer.
      const shown = prompt === "" || slice(text.stdout, max(at - prompt.length, 0), at) === prompt;
      reads += `${reads && ","}{"line":${stringify(line ?? END_OF_INPUT)},"at":${at},"prompt":${stringify(shown ? prompt : "")}}`;
    },
    askedForInput() {
      this.isUsed = true;
      inputStack ||= currentStack();
    },
    dialogue: () =>
      (text.stdout && `,"stdout":${stringify(text.stdout)}`) +
      (text.stderr && `,"stderr":${stringify(text.stderr)}`) +
      (reads && `,"reads":[${reads}]`),
    inputStack: () => inputStack,
    flooded: () => cost > 2 * KEPT,
  };
}
