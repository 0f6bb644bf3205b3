// Whether two collections hold the same items, in any order.
import { numberOf } from "../model/number.ts";
import { isInstance, isNothing, isTagged, itemsOf, type Value } from "../model/value.ts";
import { hasFloat, numbersIn } from "./numbers.ts";

type Alike = (actual: Value, expected: Value) => boolean;

/**
 * Whether each item has a partner of its own. Within a tolerance one item may suit several, so taking the first
 * that fits would not do. Items are grouped by shape and sorted by their numbers, which settles nearly all.
 */
export function pairUp(actual: Value[], expected: Value[], alike: Alike, tolerance = 0): boolean {
  if (actual.length !== expected.length) return false;
  const isExact = tolerance === 0 && !hasFloat([actual, expected]);
  const groups = new Map<string, [Value[], Value[]]>();
  for (const side of [0, 1] as const) {
    for (const item of side === 0 ? actual : expected) {
      const shape = shapeOf(item, isExact);
      const group = groups.get(shape) ?? [[], []];
      groups.set(shape, group);
      group[side].push(item);
    }
  }
  return [...groups.values()].every(([got, wanted]) => {
    if (got.length !== wanted.length) return false;
    const [ours, theirs] = [byNumbers(wanted), byNumbers(got)];
    return hasMatching(ours.length, (i, j) => alike(theirs[j] ?? null, ours[i] ?? null));
  });
}

/** A text that values share if they could be alike. It leaves numbers out, unless they must be exact. */
export function shapeOf(value: Value, isExact: boolean): string {
  if (isNothing(value)) return "null";
  if (isInstance(value)) return "object";
  if (numberOf(value) !== undefined) return isExact ? numberText(value) : "#";
  const items = itemsOf(value)?.map((it) => shapeOf(it, isExact));
  if (!isTagged(value) || value.is === "tuple") return items ? `[${items}]` : JSON.stringify(value);
  if (value.is !== "keyed") return items ? `{${items.sort()}}` : value.is;
  return `<${value.entries.map(([key, it]) => `${keyAsText(key)}:${shapeOf(it, isExact)}`).sort()}>`;
}

/** The same for 1, 1n and 1.0. */
function numberText(value: Value): string {
  const number = numberOf(value) ?? 0;
  if (isTagged(value) && value.is === "bigint") return value.digits;
  return Number.isInteger(number) ? String(BigInt(number)) : String(number);
}

/** A key as a JavaScript object would hold it. */
export function keyAsText(key: Value): string {
  return typeof key === "string" ? key : shapeOf(key, true);
}

function byNumbers(items: Value[]): Value[] {
  if (items.length === 1) return items;
  const order = (a: number[], b: number[]): number => {
    const at = a.findIndex((it, index) => it !== b[index]);
    return (a[at] ?? 0) - (b[at] ?? 0) || 0;
  };
  return items
    .map((item) => ({ item, numbers: numbersIn(item).map((it) => (Number.isNaN(it) ? Infinity : it)) }))
    .sort((a, b) => order(a.numbers, b.numbers))
    .map(({ item }) => item);
}

/** Bipartite matching by augmenting paths. It starts from the pairs that stand side by side. */
function hasMatching(size: number, suits: (wanted: number, got: number) => boolean): boolean {
  const places = Array.from({ length: size }, (_, index) => index);
  const holderOf = places.map((index) => (suits(index, index) ? index : -1));
  const heldBy = [...holderOf];
  const augment = (start: number): boolean => {
    const reachedFrom = new Map<number, number>();
    const queue = [start];
    for (const wanted of queue) {
      // Outwards from its own place, since both sides are sorted.
      for (let turn = 0; turn < 2 * size; turn++) {
        const got = wanted + (turn % 2 === 0 ? turn / 2 : -(turn + 1) / 2);
        const holder = holderOf[got];
        if (holder === undefined || reachedFrom.has(got) || !suits(wanted, got)) continue;
        reachedFrom.set(got, wanted);
        if (holder >= 0) {
          queue.push(holder);
          continue;
        }
        for (let free = got; free >= 0; ) {
          const taker = reachedFrom.get(free) ?? start;
          holderOf[free] = taker;
          [heldBy[taker], free] = [free, heldBy[taker] ?? -1];
        }
        return true;
      }
    }
    return false;
  };
  const unmatched = places.filter((index) => heldBy[index] === -1);
  // One wrong item shifts the rest, and is then the first or the last of them. Trying those first ends it soonest.
  const isHopeless = (index: number): boolean => !places.some((got) => suits(index, got));
  return !unmatched.slice(-1).some(isHopeless) && unmatched.every(augment);
}
