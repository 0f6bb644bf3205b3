/** The same function, which works out its result only once for each object. That object must not change. */
export function remembered<Key extends object, Result>(make: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, make(key));
    return results.get(key) as Result;
  };
}

const indexOf = remembered((items: readonly { id: string }[]) => new Map(items.map((it) => [it.id, it])));

/** A list that no longer changes, as a table. */
export function byId<T extends { id: string }>(items: readonly T[]): ReadonlyMap<string, T> {
  return indexOf(items) as Map<string, T>;
}
