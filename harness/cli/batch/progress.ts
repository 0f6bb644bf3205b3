const BAR_WIDTH = 30;
const REDRAW_MS = 100;
const LINE_MS = 10_000;

export interface Progress {
  advance(count: number): void;
  /** Leaves the terminal's line clean. */
  stop(): void;
}

/** A bar on a terminal. Elsewhere, a plain line for each tenth, and at least every ten seconds. */
export function startProgress(total: number, stream: NodeJS.WriteStream): Progress {
  const isTerminal = stream.isTTY === true && process.env.TERM !== "dumb";
  const step = Math.max(Math.ceil(total / 10), 10);
  let done = 0;
  const show = (): void => {
    const count = `${done} of ${total}`;
    if (!isTerminal) return void stream.write(`Graded ${count}\n`);
    const width = Math.max(Math.min(BAR_WIDTH, (stream.columns || 80) - count.length - 2), 0);
    const filled = Math.floor((width * done) / total);
    stream.write(`\r${"█".repeat(filled)}${"░".repeat(width - filled)} ${count}`);
  };
  const timer = setInterval(show, isTerminal ? REDRAW_MS : LINE_MS);
  if (isTerminal) show();
  return {
    advance(count) {
      done += count;
      if (count > 0 && (done === total || (!isTerminal && done % step < count))) show();
    },
    stop() {
      clearInterval(timer);
      if (isTerminal) stream.write("\r\x1b[K");
    },
  };
}
