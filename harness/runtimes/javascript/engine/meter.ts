// Work is counted in the engine's steps, so a limit means the same on every machine.
import type { Instance } from "./instance.ts";

/** A warm engine on a server of today takes 10 to 16 million steps in a millisecond. */
export const STEPS_PER_MS = 20_000_000;
/**
 * Code that is past its limit is stopped in good order when QuickJS next asks, which a slow built-in puts off.
 * This much later, the engine traps wherever it is.
 */
const GRACE_STEPS = 200 * STEPS_PER_MS;

export interface Meter {
  /** All the steps taken so far. */
  taken(): number;
  /** Sets the limit, counted from now, and returns the steps taken so far. */
  allow(steps: number): number;
  /** Counts work that the host does for the guest. */
  charge(steps: number): void;
  isOverdrawn(): boolean;
}

export function startMeter({ stepsLeft }: Instance): Meter {
  let trapsAt = Number(stepsLeft.value);
  const taken = (): number => trapsAt - Number(stepsLeft.value);
  return {
    taken,
    allow(steps) {
      const [now, left] = [taken(), Math.min(Math.ceil(steps), 2 ** 51) + GRACE_STEPS];
      trapsAt = now + left;
      stepsLeft.value = BigInt(left);
      return now;
    },
    charge(steps) {
      stepsLeft.value -= BigInt(steps);
    },
    isOverdrawn: () => Number(stepsLeft.value) < GRACE_STEPS,
  };
}
