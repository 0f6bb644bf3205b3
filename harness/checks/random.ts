import { seededRandom } from "../model/random.ts";

/** Chance that depends on the seed alone. Called, it gives a number from 0 up to 1, as `Math.random` does. */
export interface Random {
  (): number;
  /** A whole number from `least` to `most`, both included. */
  between(least: number, most: number): number;
  /** One of the items. */
  pick<T>(items: readonly T[]): T;
  /** Each check has chance of its own. This starts chance that is the same in all, so that they can share cases. */
  shared(): Random;
}

/** Each `name` has a stream of its own, so a new check does not change the cases of the others. */
export function randomFrom(seed: number, name = ""): Random {
  const next = seededRandom(
    [...name].reduce((hash, it) => Math.imul(hash ^ it.charCodeAt(0), 0x01000193), seed),
  );
  const between = (least: number, most: number): number => least + Math.floor(next() * (most - least + 1));
  return Object.assign(next, {
    between,
    shared: () => randomFrom(seed),
    pick: <T>(items: readonly T[]): T => items[between(0, items.length - 1)] as T,
  });
}
