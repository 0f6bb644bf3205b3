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
