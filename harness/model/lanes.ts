/** Maps every value, `width` at a time. After a failure no more are begun, and those under way are awaited. */
export async function inLanes<T, U>(values: T[], width: number, act: (value: T) => Promise<U>): Promise<U[]> {
  const results: U[] = [];
  // A generator is closed for all lanes when one of them leaves its loop.
  const queue = (function* () {
    yield* values.entries();
  })();
  const lane = async (): Promise<void> => {
    for (const [index, value] of queue) results[index] = await act(value);
  };
  for (const ending of await Promise.allSettled(Array.from({ length: width }, lane)))
    if (ending.status === "rejected") throw ending.reason;
  return results;
}
