// Chance and time, both made up, so that waiting costs nothing and every run is the same.
import { seededRandom } from "../../../model/random.ts";
import { CHANCE_LOT, type HostFunctions } from "./bridge.ts";
import { SafeFloat64Array } from "./primordials.ts";

export interface Clock {
  random(): number;
  /** Milliseconds since the start, with a fraction. Reading it does not move it. */
  time: number;
  /** The time as student code reads it, which moves it on a little. */
  elapsed(): number;
  /** The same in milliseconds since 1970. */
  now(): number;
  /** Starts again from the first of a seed's numbers, a little after the time `from`. See `Job.erratic`. */
  reset(seed: number, from: number, erratic: boolean): void;
}

const START = Date.UTC(2020, 0, 1);
const YEAR = 366 * 24 * 3_600_000;
const { floor } = Math;

export function startClock(host: HostFunctions): Clock {
  let [seed, lots, at, leaps, isErratic] = [0, 0, CHANCE_LOT, 0, false];
  let lot = new SafeFloat64Array();
  let jitter = (): number => 0;
  const clock: Clock = {
    // The host works the numbers out, a lot at a time. In here that would be a third of playing a game.
    random: () => {
      if (at === CHANCE_LOT) {
        lot = new SafeFloat64Array(host.chance(`${seed}`, `${lots++}`));
        if (isErratic) lot = lot.map((it) => (jitter() < 0.5 ? it : it < 0.5 ? 0 : 1 - 2 ** -53));
        at = 0;
      }
      return lot[at++] as number;
    },
    time: 0,
    // Uneven steps keep the clock usable as a source of randomness.
    elapsed: () => (clock.time += jitter() * 4),
    now() {
      if (isErratic) leaps += jitter() * YEAR;
      return START + floor(clock.elapsed() + leaps);
    },
    reset(newSeed, from, erratic) {
      seed = newSeed;
      isErratic = erratic;
      lots = 0;
      at = CHANCE_LOT;
      leaps = erratic ? 5 * YEAR : 0;
      jitter = seededRandom(~seed);
      clock.time = from + jitter() * 1000;
    },
  };
  return clock;
}
