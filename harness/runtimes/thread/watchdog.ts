// Limits are counted in an engine's steps. This clock is only for work that takes no steps: a slow built-in.
import type { Thread } from "./protocol.ts";

const TICK_MS = 100;
/** A longer gap between two ticks means that the process was stopped, or the machine asleep. */
const LONGEST_TICK_MS = 500;
/** A thread that is given this little of the processor is starved or blocked, and is given up. */
const LEAST_SHARE = 1 / 50;

/** The time that a request may take. */
export interface Allowance {
  /** For each call of student code. */
  callMs: number;
  totalMs: number;
}

/** The time has surely gone into one call, or into all of them; or it cannot be told where it has gone. */
export type Overrun = "call" | "total" | "unknown";

export interface Watch {
  extend(ms: number): void;
  /** Returns the time that was charged to the request. */
  stop(): number;
}

/** The requests under way in all threads, which share the processor time between them. */
let underWay = 0;

/** Watches one request. Until it is stopped, it keeps the process alive. */
export function startWatch(
  thread: Thread,
  allowance: Allowance,
  onOverrun: (overrun: Overrun) => void,
): Watch {
  const read = (): { wall: number; processor?: number; calls: number } => ({
    wall: performance.now(),
    processor: thread.processorMs?.(),
    calls: thread.callsBegun(),
  });
  // Most requests end before the first tick, and so never read a clock.
  let last: ReturnType<typeof read> | undefined;
  let [inCall, inAll, waited, grace] = [0, 0, 0, 0];
  underWay++;
  const timer = setInterval(() => {
    const [before, now] = [last, read()];
    last = now;
    if (before === undefined) return;
    const passed = Math.min(now.wall - before.wall, LONGEST_TICK_MS);
    const shared =
      now.processor === undefined ? passed : (now.processor - (before.processor ?? 0)) / underWay;
    const charged = Math.min(passed, shared);
    inAll += charged;
    [inCall, waited] = now.calls === before.calls ? [inCall + charged, waited + passed] : [0, 0];
    const isSure = now.processor !== undefined;
    if (inCall > allowance.callMs + grace) onOverrun(isSure ? "call" : "unknown");
    else if (inAll > allowance.totalMs + grace) onOverrun(isSure ? "total" : "unknown");
    else if (waited * LEAST_SHARE > allowance.callMs + grace) onOverrun("unknown");
  }, TICK_MS);
  return {
    extend(ms) {
      grace += ms;
    },
    stop() {
      clearInterval(timer);
      underWay--;
      return Math.max(inAll - grace, 0);
    },
  };
}
