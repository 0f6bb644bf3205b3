// Cases smaller than an author's, in which a student sees a mistake more easily.
import { findPart, itemsOf, type Value } from "../model/value.ts";
import { lengthOf, MOST_PARTS, rulesOf, sizeOf, surveyOf, withMembers } from "./nearby.ts";
import type { Random } from "./random.ts";

/** A list that is no longer than this is small enough. */
const MOST_KEPT = 6;

/** What may tie an argument to another, or to itself. */
const TIES: Record<string, (a: Value, b: Value) => boolean> = {
  isFoundIn: (a, b) =>
    typeof a === "string" && typeof b === "string"
      ? b.includes(a)
      : findPart(b, (it) => JSON.stringify(it) === JSON.stringify(a)) !== undefined,
  isAsLongAsARow: (a, b) => lengthOf(a) === lengthOf(itemsOf(b)?.[0]),
  hasEvenLength: (a) => (itemsOf(a)?.length ?? 0) % 2 === 0,
  hasOddLength: (a) => (itemsOf(a)?.length ?? 1) % 2 === 1,
  holdsItsOwnPlaces: (a) =>
    (itemsOf(a) ?? []).every((it, _, items) => Number.isInteger(it) && Number(it) <= items.length),
};

/**
 * Up to `count` of the author's large cases with items or words left out, from the smallest up. Nothing is put in or
 * moved, and they keep more rules than nearby cases do, since a student may be shown one.
 */
export function smallerCases(all: Value[][], random: Random, count: number): Value[][] {
  const isLong = (arg: Value): boolean => (piecesOf(arg)?.length ?? 0) > MOST_KEPT;
  const known = all.some((it) => it.some(isLong)) ? all.filter((it) => sizeOf(it) <= MOST_PARTS) : [];
  const starts = known.filter((it) => it.some(isLong));
  if (starts.length === 0) return [];
  const survey = surveyOf(known);
  const places = Array.from(starts[0]?.slice(0, 6).keys() ?? []);
  const ties = Object.values(TIES).flatMap((tie) =>
    places.flatMap((a) => places.map((b) => (it: Value[]) => tie(it[a] ?? null, it[b] ?? null))),
  );
  const rules = [...ties.filter((holds) => known.every(holds)), ...rulesOf(known, survey)];
  // Where several lists all have one length, that may be a part of the task.
  const isFree = (at: number): boolean => {
    const lists = [...new Set(known.map((it) => JSON.stringify(it[at] ?? null)))];
    const lengths = new Set(known.map((it) => lengthOf(it[at])));
    return !survey.records.has(`/${at}`) && (lists.length < 3 || lengths.size > 1);
  };
  const free = places.filter(isFree);
  const found = new Map<string, Value[]>();
  for (let tries = 0; tries < 4 * count && found.size < count; tries++) {
    const [start, keeps] = [random.pick(starts), random.between(2, MOST_KEPT)];
    // Lists of one length lose the same places.
    const lots: number[] = [];
    const shrunk = start.map((arg, at) => {
      const pieces = free.includes(at) && isLong(arg) ? piecesOf(arg) : undefined;
      if (pieces === undefined) return arg;
      while (lots.length < pieces.length) lots.push(random());
      const most = lots.slice(0, pieces.length).sort((a, b) => a - b)[keeps - 1] ?? 1;
      const kept = pieces.filter((_, index) => (lots[index] ?? 0) <= most);
      return typeof arg === "string" ? kept.join(" ") : withMembers(arg, kept);
    });
    if (sizeOf(shrunk) < sizeOf(start) && rules.every((holds) => holds(shrunk)))
      found.set(JSON.stringify(shrunk), shrunk);
  }
  return [...found.values()].sort((a, b) => sizeOf(a) - sizeOf(b));
}

/** The items of a list, or the words of plain prose. Other texts, and records, may have a grammar. */
function piecesOf(value: Value): Value[] | undefined {
  return typeof value === "string" && /^[\p{L} ,.!?'-]+$/u.test(value) ? value.split(" ") : itemsOf(value);
}
