/** The same order on every machine, unlike one that depends on the locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

export type Group<T> = [T, ...T[]];

export function groupBy<T, Key>(values: Iterable<T>, keyOf: (value: T) => Key): Map<Key, Group<T>> {
  const groups = new Map<Key, Group<T>>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [value]);
    else group.push(value);
  }
  return groups;
}

/** The value with the highest rank. Of equals, the first. */
export function highest<T>(values: Group<T>, rank: (value: T) => number): T {
  return values.reduce((best, other) => (rank(other) > rank(best) ? other : best));
}

export function mapGroup<T, U>(values: Group<T>, change: (value: T, index: number) => U): Group<U> {
  return values.map(change) as Group<U>;
}

/** From the lowest rank to the highest. Equals keep their order. */
export function ranked<T>(values: Group<T>, rank: (value: T) => number): Group<T> {
  return values.toSorted((a, b) => rank(a) - rank(b)) as Group<T>;
}

export function lastOf<T>(values: Group<T>): T {
  return values.at(-1) as T;
}

export function distinct<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** Splits values into sets, so that any two that have a link in common are in the same one. */
export function connected<T>(values: T[], linksOf: (value: T) => unknown[]): T[][] {
  const pairs = values.flatMap((value) => linksOf(value).map((link) => ({ value, link })));
  const unvisited = groupBy(pairs, ({ link }) => link);
  const placed = new Set<T>();
  return values.flatMap((first) => {
    if (placed.has(first)) return [];
    const set = new Set([first]);
    for (const value of set) {
      placed.add(value);
      for (const link of linksOf(value)) {
        for (const pair of unvisited.get(link) ?? []) set.add(pair.value);
        unvisited.delete(link);
      }
    }
    return [[...set]];
  });
}
