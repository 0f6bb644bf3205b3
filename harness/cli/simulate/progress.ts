import { plural } from "../../model/text.ts";

const QUIET_MS = 1000;
const PLAIN_LINE_MS = 5000;

/** Tells how far a long run has got: on one line of a terminal, else in a plain line now and then. */
export function startProgress(
  total: number,
  stream: NodeJS.WriteStream = process.stderr,
): { update(done: number): void; end(): void } {
  const { isTTY } = stream;
  const clearLine = "\r\x1b[K";
  let dueAt = performance.now() + (isTTY ? 0 : QUIET_MS);
  return {
    update(done) {
      if (performance.now() < dueAt) return;
      const line = `Played ${done.toLocaleString("en-US")} of ${plural(total, "game")} (${Math.floor((100 * done) / total)}%)`;
      stream.write(isTTY ? clearLine + line : `${line}\n`);
      if (!isTTY) dueAt = performance.now() + PLAIN_LINE_MS;
    },
    end: () => void (isTTY && stream.write(clearLine)),
  };
}
