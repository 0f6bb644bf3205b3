import { CHANCE_LOT, type HostFunctions } from "./bridge.ts";
import { SafeFloat64Array } from "./primordials.ts";

export interface Chance {
  random(): number;
  /** Starts again from the first of this seed's numbers. */
  reseed(seed: number): void;
}

/** The host works the numbers out, a lot at a time. In here that would be a third of playing a game. */
export function openChance(host: HostFunctions): Chance {
  let [seed, lots, at] = [0, 0, CHANCE_LOT];
  let lot = new SafeFloat64Array();
  return {
    random: () => {
      if (at === CHANCE_LOT) {
        lot = new SafeFloat64Array(host.chance(`${seed}`, `${lots}`));
        lots++;
        at = 0;
      }
      return lot[at++] as number;
    },
    reseed(newSeed) {
      seed = newSeed;
      lots = 0;
      at = CHANCE_LOT;
    },
  };
}
