// Cases near an author's, made with no knowledge of the task. Each keeps what holds in all of the author's cases.
import { numberOf } from "../model/number.ts";
import { isTagged, itemsOf, partsOf, type Value } from "../model/value.ts";
import type { Random } from "./random.ts";

/** A case with more parts than this is there to test speed, and is not varied. */
export const MOST_PARTS = 300;
const TRIES_FOR_EACH = 30;
/** So many neighbours must be in order before that is taken for a rule, and not for chance. */
const LEAST_SORTED_PAIRS = 5;

/** A part of a case. Its `place` is shared by all that play the same role, such as the items of one list. */
interface Spot {
  place: string;
  value: Value;
  /** The whole case, with this part replaced. */
  put(value: Value): Value[];
}

/** What the author's cases have at each place. */
export interface Survey {
  values: Map<string, Value[]>;
  /** Places that hold a fixed number of fields, and not a collection. */
  records: Set<string>;
}

/**
 * Up to `count` new cases that vary the `seeds`, from the smallest up. `all` are the author's cases of the same
 * function, from which the values and the rules are taken.
 */
export function nearbyCases(seeds: Value[][], all: Value[][], random: Random, count: number): Value[][] {
  const isSmall = (it: Value[]): boolean => sizeOf(it) <= MOST_PARTS;
  const [starts, known] = [seeds.filter(isSmall), all.filter(isSmall)];
  if (starts.length === 0) return [];
  const survey = surveyOf(known);
  const rules = rulesOf(known, survey);
  const seen = new Set(all.map((it) => JSON.stringify(it)));
  const found: Value[][] = [];
  for (let tries = count * TRIES_FOR_EACH; tries > 0 && found.length < count; tries--) {
    let varied = random.pick(starts);
    for (let steps = random.between(1, 4); steps > 0; steps--) varied = vary(varied, survey, random);
    const key = JSON.stringify(varied);
    if (!seen.has(key) && rules.every((holds) => holds(varied))) found.push(varied);
    seen.add(key);
  }
  return found.sort((a, b) => sizeOf(a) - sizeOf(b));
}

export function sizeOf(value: Value): number {
  if (typeof value === "string") return 1 + value.length / 4;
  return (
    partsOf(value)?.reduce<number>((sum, it) => sum + sizeOf(it), 1) ??
    1 + Math.log10(1 + Math.abs(numberOf(value) || 0)) / 4
  );
}

/** The members of a collection. Each of a record's is a pair of its key and its value. */
function membersOf(value: Value): Value[] | undefined {
  return isTagged(value) && value.is === "keyed" ? value.entries : itemsOf(value);
}

export function withMembers(value: Value, members: Value[]): Value {
  if (!isTagged(value)) return members;
  return value.is === "keyed"
    ? { ...value, entries: members as [Value, Value][] }
    : ({ ...value, items: members } as Value);
}

function spotsIn(whole: Value[], records: Set<string>): Spot[] {
  const spots: Spot[] = [];
  const visit = (spot: Spot): void => {
    spots.push(spot);
    const members = membersOf(spot.value) ?? [];
    for (const [index, value] of members.entries()) {
      const put = (it: Value): Value[] => spot.put(withMembers(spot.value, members.with(index, it)));
      visit({ place: `${spot.place}/${records.has(spot.place) ? index : "*"}`, value, put });
    }
  };
  visit({ place: "", value: whole, put: (it) => it as Value[] });
  return spots;
}

export function surveyOf(cases: Value[][]): Survey {
  const records = new Set([""]);
  for (;;) {
    const values = new Map<string, Value[]>();
    for (const { place, value } of cases.flatMap((it) => spotsIn(it, records)))
      values
        .set(place, values.get(place) ?? [])
        .get(place)
        ?.push(value);
    // The outermost comes first, since the places inside a record are others than those inside a collection.
    const next = [...values].find(([place, some]) => !records.has(place) && isRecord(place, some));
    if (next === undefined) return { values, records };
    records.add(next[0]);
  }
}

function isRecord(place: string, values: Value[]): boolean {
  const [first = null] = values;
  const { length } = membersOf(first) ?? [];
  if (length < 2 || values.some((it) => membersOf(it)?.length !== length)) return false;
  const keysOf = (it: Value): string => JSON.stringify(membersOf(it)?.map((pair) => itemsOf(pair)?.[0]));
  if (isTagged(first) && first.is === "keyed") return values.every((it) => keysOf(it) === keysOf(first));
  const isMixed = new Set(membersOf(first)?.map((it) => typeof it)).size > 1;
  const isPair = isTagged(first) && first.is === "tuple" && length <= 3 && values.length > 1;
  return place.lastIndexOf("/") > 0 || isMixed || isPair;
}

function vary(whole: Value[], { values, records }: Survey, random: Random): Value[] {
  const spots = spotsIn(whole, records).filter(({ place }) => !records.has(place));
  // Each place has the same chance, however many items lie there.
  const place = random.pick([...new Set(spots.map((it) => it.place))]);
  const spot = random.pick(spots.filter((it) => it.place === place));
  if (spot === undefined) return whole;
  const { value, put } = spot;
  const like = (where: string): Value | undefined => random.pick(values.get(where) ?? []);
  const members = membersOf(value);
  if (members !== undefined) return put(withMembers(value, rearranged(members, like(`${place}/*`), random)));
  if (typeof value === "boolean") return put(!value);
  const number = numberOf(value);
  if (number !== undefined && random() < 0.6) {
    const near = random.pick([number + 1, number - 1, number + 1, number - 1, 0, -number || 0]);
    return put(typeof value === "number" || !Number.isFinite(near) ? near : value);
  }
  // A text in a record, or one that is looked up in a collection, is a name, and not a row of letters.
  const isName = (): boolean =>
    /\/\*\/\d/.test(place) ||
    [...values].some(([other, some]) => other !== place && other.includes("*") && some.includes(value));
  if (typeof value === "string" && random() < 0.7 && !isName()) {
    const letter = random.pick([...String(like(place) ?? "")]);
    return put(rearranged([...value], letter, random).join(""));
  }
  return put(like(place) ?? value);
}

function rearranged<T>(items: T[], another: T | undefined, random: Random): T[] {
  const [at, to] = [random.between(0, items.length - 1), random.between(0, items.length)];
  const inserted = (item: T | undefined): T[] => (item === undefined ? items : items.toSpliced(to, 0, item));
  return random.pick([
    () => items.toSpliced(at, 1),
    () => items.slice(Math.min(at, to), Math.max(at, to) + 1),
    () => items.filter(() => random() < 0.4),
    () => inserted(items[at]),
    () => inserted(another),
    () =>
      items
        .map((item) => ({ item, key: random() }))
        .sort((a, b) => a.key - b.key)
        .map(({ item }) => item),
  ])();
}

type Test = (value: Value) => boolean;

export const lengthOf = (value: Value | undefined): number =>
  (typeof value === "string" ? value.length : membersOf(value ?? null)?.length) ?? Number.NaN;
const areDistinct = (items: unknown[]): boolean =>
  new Set(items.map((it) => JSON.stringify(it))).size === items.length;
const isSorted: Test = (value) =>
  (itemsOf(value) ?? []).every(
    (it, at, items) => at === 0 || (typeof it !== "object" && (items[at - 1] as number) <= (it as number)),
  );
const spelt =
  (pattern: RegExp): Test =>
  (value) =>
    typeof value !== "string" || pattern.test(value);

/** What may hold of everything at one place. A flat list may always repeat an item: that is the commonest missed case. */
function testsAt(place: string, { values, records }: Survey): Test[] {
  const some = values.get(place) ?? [];
  const distinct = [...new Map(some.map((it) => [JSON.stringify(it), it])).values()];
  const pairs = distinct.reduce<number>((sum, it) => sum + Math.max((itemsOf(it)?.length ?? 0) - 1, 0), 0);
  const fields = records.has(`${place}/*`) ? (membersOf(values.get(`${place}/*`)?.[0] ?? null) ?? []) : [];
  const column =
    (index: number): Test =>
    (value) =>
      areDistinct((membersOf(value) ?? []).map((it) => membersOf(it)?.[index]));
  const isSet = (value: Value): boolean => isTagged(value) && value.is === "set";
  return [
    (value) => lengthOf(value) !== 0,
    (value) => !((numberOf(value) ?? 0) < 0),
    (value) => !(isSet(value) || fields.length > 0) || areDistinct(membersOf(value) ?? []),
    (value) => new Set((itemsOf(value) ?? []).map((it) => itemsOf(it)?.length)).size <= 1,
    (value) => typeof value !== "string" || value.length <= 1,
    ...[/^\d*$/, /^\S(.*\S)?$|^$/s, /^(?!.* {2})/s].map(spelt),
    ...fields.map((_, index) => column(index)),
    ...(pairs >= LEAST_SORTED_PAIRS ? [isSorted] : []),
  ];
}

/** What may hold between arguments. */
const RELATIONS: ((a: Value | undefined, b: Value | undefined, c: Value | undefined) => boolean)[] = [
  (number, list) => typeof number === "number" && number <= lengthOf(list),
  (number, list) => typeof number === "number" && number < lengthOf(list),
  (a, b) => typeof a === "object" && lengthOf(a) === lengthOf(b),
  (number, list, index) =>
    typeof number === "number" &&
    typeof index === "number" &&
    number <= Number(itemsOf(list ?? null)?.[index]),
];

export function rulesOf(cases: Value[][], survey: Survey): ((whole: Value[]) => boolean)[] {
  const tests = new Map(
    [...survey.values].map(([place, some]) => [
      place,
      testsAt(place, survey).filter((test) => some.every(test)),
    ]),
  );
  const places = Array.from(cases[0]?.slice(0, 6).keys() ?? []);
  const triples = places.flatMap((a) =>
    places.flatMap((b) => (a === b ? [] : places.map((c) => [a, b, c] as const))),
  );
  const relations = RELATIONS.flatMap((relation) =>
    triples.map(
      ([a, b, c]) =>
        (whole: Value[]) =>
          relation(whole[a], whole[b], whole[c]),
    ),
  );
  return [
    ...relations.filter((holds) => cases.every(holds)),
    (whole) =>
      spotsIn(whole, survey.records).every(
        ({ place, value }) => tests.get(place)?.every((test) => test(value)) ?? true,
      ),
  ];
}
