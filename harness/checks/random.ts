import { seededRandom } from "../model/random.ts";

/** Chance that depends on the seed alone. Called, it gives a number from 0 up to 1, as `Math.random` does. */
export interface Random {
  (): number;
  /** A whole number from `least` to `most`, both included. */
  between(least: number, most: number): number;
  /** One of the items. */
  pick<T>(items: readonly T[]): T;
}

export function randomFrom(seed: number): Random {
  const next = seededRandom(seed);
  const between = (least: number, most: number): number => least + Math.floor(next() * (most - least + 1));
  return Object.assign(next, {
    between,
    pick: <T>(items: readonly T[]): T => items[between(0, items.length - 1)] as T,
  });
}
