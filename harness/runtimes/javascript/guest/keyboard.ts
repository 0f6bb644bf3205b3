// The lines of a scenario's input. As at a terminal, each is typed only when the program is ready for it.
import type { HostFunctions } from "./bridge.ts";
import { currentStack, halt, request, stop } from "./problems.ts";
import type { Terminal } from "./terminal.ts";

/** Something that is given input by the event loop. */
export interface Reader {
  isWaiting(): boolean;
  /** Takes the next piece of input, or learns that there is none. */
  feed(): void;
  /** The program has nothing left to do, so its input ends. */
  finish?(): void;
}

/** Where a stream or a `readline` gets its input: the keyboard, or a file. */
export interface Feed {
  /** Has the reader fed for as long as it is waiting. */
  wait(reader: Reader): void;
  /** `prompt` has been shown. Undefined at the end. */
  line(prompt: string): string | undefined;
  chunk(): string | Uint8Array | undefined;
}

export interface Keyboard extends Feed {
  /** Begins a scenario. One without input that `isPatient` leaves the readers waiting, and is not stopped for them. */
  load(input: string[] | undefined, isPatient: boolean, swapsChunks?: boolean): void;
  /** Shows a question, and gives its answer. With no line left, the code is stopped. */
  ask(prompt: string): string;
  /** Stops the code for a question that has no answer. */
  runOut(stack?: string): never;
  /** Feeds one reader that is waiting. False if there is none. */
  serve(): boolean;
  /** Ends the input of the readers that are still open. */
  finish(): void;
  /** Counts the scenarios, since a stream that has ended is open again in the next. */
  sitting: number;
  /** The program splits texts into lines, so it is written for a pipe, from which all its input comes at once. */
  isPiped: boolean;
  /** See `load`. */
  waitsForever: boolean;
  chunk(): string | undefined;
  /** Everything up to the end. */
  rest(): string;
}

export function openKeyboard(host: HostFunctions, terminal: Terminal): Keyboard {
  let lines: string[] | undefined;
  let [taken, hasEnded, isSwapped] = [0, false, false];
  /** Each with the stack at its first request. */
  let readers: { reader: Reader; stack: string }[] = [];
  let stackOfFed: string | undefined;

  const keyboard: Keyboard = {
    sitting: 0,
    isPiped: false,
    waitsForever: false,
    load(input, isPatient, swapsChunks = false) {
      isSwapped = swapsChunks;
      lines = input;
      taken = 0;
      hasEnded = false;
      keyboard.waitsForever = isPatient && input === undefined;
      readers = [];
      stackOfFed = undefined;
      keyboard.sitting++;
    },
    wait(reader) {
      if (lines === undefined) terminal.askedForInput();
      if (!readers.some((it) => it.reader === reader)) readers.push({ reader, stack: currentStack() });
    },
    line(prompt) {
      if (request.isStopped) halt();
      if (lines === undefined && !keyboard.waitsForever) keyboard.runOut(stackOfFed);
      const line = lines?.[taken];
      if (line === undefined) {
        // To read on past the end is to wait for more, which explains a hang or an error.
        if (hasEnded || keyboard.waitsForever) terminal.askedForInput();
        else terminal.noteRead(undefined, prompt);
        hasEnded = true;
        return undefined;
      }
      taken++;
      terminal.noteRead(line, prompt);
      return line;
    },
    chunk() {
      if (keyboard.isPiped !== isSwapped && lines?.[taken] !== undefined) return keyboard.rest();
      const line = keyboard.line("");
      return line === undefined ? undefined : `${line}\n`;
    },
    rest() {
      let text = "";
      do {
        const line = keyboard.line("");
        if (line !== undefined) text += `${line}\n`;
      } while (lines?.[taken] !== undefined);
      return text;
    },
    ask(prompt) {
      terminal.write("stdout", prompt);
      return keyboard.line(prompt) ?? keyboard.runOut();
    },
    runOut: (stack) => stop(host, "input", "", stack),
    serve() {
      const next = keyboard.waitsForever ? undefined : readers.find(({ reader }) => reader.isWaiting());
      stackOfFed = next?.stack;
      next?.reader.feed();
      stackOfFed = undefined;
      return next !== undefined;
    },
    finish() {
      for (const { reader } of readers.splice(0)) reader.finish?.();
    },
  };
  return keyboard;
}
