/** Reads the milliseconds since it was started. */
export type Stopwatch = () => number;

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * The lesser of wall time and this process's processor time. The first ignores our other threads, and
 * the second ignores other programs, so a busy machine does not use up a student's time.
 */
export function startStopwatch(): Stopwatch {
  const [wall, processor] = [performance.now(), processorMs()];
  return () => Math.min(performance.now() - wall, processorMs() - processor);
}
