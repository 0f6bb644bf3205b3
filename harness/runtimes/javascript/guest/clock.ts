/** A made-up time that moves when it is read, so that waiting costs nothing and every run is the same. */
export interface Clock {
  /** Milliseconds since the start, with a fraction. */
  elapsed(): number;
  /** Milliseconds since 1970. */
  now(): number;
  schedule(action: () => void, delay: number, repeats: boolean): Timer;
  /** Sets the time to a little after `from`, and takes its chance from `random` from now on. */
  reset(from: number, random: () => number): void;
  cancel(timer: unknown): void;
  /** Runs the timer that is due first. False when none is left. */
  runNextTimer(): boolean;
}

export interface Timer {
  ref(): Timer;
  unref(): Timer;
}

const START = Date.UTC(2020, 0, 1);

export function startClock(): Clock {
  const { floor } = Math;
  const pending = new Map<unknown, { due: number; action: () => void; period?: number }>();
  let time = 0;
  let random = (): number => 0;
  // Uneven steps keep the clock usable as a source of randomness.
  const elapsed = (): number => (time += random() * 4);
  return {
    elapsed,
    now: () => START + floor(elapsed()),
    schedule(action, delay, repeats) {
      const timer: Timer = { ref: () => timer, unref: () => timer };
      pending.set(timer, { due: time + delay, action, period: repeats ? delay + 1 : undefined });
      return timer;
    },
    reset(from, newRandom) {
      random = newRandom;
      time = from + random() * 1000;
    },
    cancel: (timer) => void pending.delete(timer),
    runNextTimer() {
      const [next] = [...pending].sort(([, a], [, b]) => a.due - b.due);
      if (next === undefined) return false;
      const [timer, task] = next;
      time = Math.max(time, task.due);
      if (task.period === undefined) pending.delete(timer);
      else task.due = time + task.period;
      task.action();
      return true;
    },
  };
}
