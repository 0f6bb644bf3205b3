import { createInterface } from "node:readline";
import type { Player } from "../../../specs/lab02/play.ts";
import { inert, inertLine } from "../../model/text.ts";

const INTERRUPTED = 130;

/** The player at standard input, be that a terminal or a pipe. The caller closes it. */
export function openKeyboard(): Player & { close(): void; exitCode(): number } {
  // A terminal edits and echoes the line by itself.
  const reader = createInterface({ input: process.stdin, terminal: false, crlfDelay: Infinity });
  const lines = reader[Symbol.asyncIterator]();
  let exitCode: number | undefined;
  const leave = (code: number): void => {
    exitCode ??= code;
    reader.close();
  };
  process.once("SIGINT", () => leave(INTERRUPTED));
  // With nobody left to read the game, endless input must not keep it going.
  process.stdout.once("error", () => leave(0));
  return {
    show: (text) => void process.stdout.write(inert(text)),
    async ask(prompt) {
      process.stdout.write(prompt);
      const next = await lines.next();
      const line = next.done || exitCode !== undefined ? undefined : next.value.replace(/^\ufeff/, "");
      // Piped moves are echoed, so that the game reads as it does in the handout.
      if (line === undefined || !process.stdin.isTTY) process.stdout.write(`${inertLine(line ?? "")}\n`);
      return line;
    },
    close() {
      reader.close();
      // A pipe whose writer lives on would keep this process alive.
      process.stdin.destroy();
    },
    exitCode: () => exitCode ?? 0,
  };
}
