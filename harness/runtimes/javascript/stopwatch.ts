/** Reads the milliseconds since it was started. */
export type Stopwatch = () => number;

/** Asking the system takes longer than most calls do, so a reading is good for this long. */
const FRESH_MS = 10;

let reading = { at: -Infinity, ms: 0 };

function processorMs(): number {
  if (performance.now() - reading.at > FRESH_MS) {
    const { user, system } = process.cpuUsage();
    reading = { at: performance.now(), ms: (user + system) / 1000 };
  }
  return reading.ms;
}

/**
 * The lesser of wall time and this process's processor time. The first ignores our other threads, and
 * the second ignores other programs, so a busy machine does not use up a student's time.
 */
export function startStopwatch(): Stopwatch {
  const [wall, processor] = [performance.now(), processorMs()];
  return () => Math.min(performance.now() - wall, processorMs() - processor);
}
