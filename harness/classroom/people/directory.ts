// Finds people by what a file calls them.
import { distinct, groupBy } from "../collections.ts";
import { nameKey, type Person, SITE_COLUMNS, squashed } from "./person.ts";

export interface Hit {
  person: Person;
  column: string;
}

export interface Directory {
  people: Person[];
  withId(id: string): Hit[];
  withName(name: string): Person[];
  /** The members of each group that has this name, give or take its punctuation. */
  sharing(name: string): Person[][];
}

export function directoryOf(people: Person[]): Directory {
  const ids = people.flatMap((person) => person.ids.map((id) => ({ person, ...id })));
  const columns = [...groupBy(ids, ({ column }) => column).values()].map((it) =>
    indexById(it, ({ value }) => value),
  );
  const named = people.flatMap((person) =>
    distinct([person.name, ...(person.line?.names ?? [])].map(nameKey)).map((key) => ({ person, key })),
  );
  const names = groupBy(named, ({ key }) => key);
  const shares = people.flatMap((person) => distinct(person.sharedNames).map((name) => ({ person, name })));
  const exact = groupBy(shares, ({ name }) => name);
  const spellings = groupBy(exact.keys(), squashed);
  return {
    people,
    withId: (id) => columns.flatMap((find) => find(id)),
    withName: (name) => (nameKey(name) === "" ? [] : peopleIn(names.get(nameKey(name)))),
    sharing(name) {
      const near = squashed(name) === "" ? [] : (spellings.get(squashed(name)) ?? []);
      return (exact.has(name) ? [name] : near).map((spelling) => peopleIn(exact.get(spelling)));
    },
  };
}

export function peopleIn(hits: { person: Person }[] = []): Person[] {
  return distinct(hits.map(({ person }) => person));
}

/**
 * Returns a function that finds who has one of `ids`, which are all of one kind. One person's number in one
 * column may be another's in the next, so the column that holds the most of them decides between the two.
 * Ids that `areForeign` come from another system, which is unlikely to know a site's own numbers.
 */
export function finderAmong(
  directory: Directory,
  ids: string[],
  areForeign: boolean,
): (id: string) => Person[] {
  const columnsOf = (id: string): string[] => distinct(directory.withId(id).map(({ column }) => column));
  const uses = groupBy(ids.flatMap(columnsOf), (column) => column);
  const weightOf = (column: string): number => uses.get(column)?.length ?? 0;
  const usual = Math.max(0, ...[...uses.keys()].filter((it) => !SITE_COLUMNS.includes(it)).map(weightOf));
  const isPlausible = ({ column }: Hit): boolean =>
    !areForeign || !SITE_COLUMNS.includes(column) || (column === "canvas" && weightOf(column) > usual);
  return (id) => {
    const hits = directory.withId(id).filter(isPlausible);
    const heaviest = hits.reduce((most, { column }) => Math.max(most, weightOf(column)), 0);
    return peopleIn(hits.filter(({ column }) => weightOf(column) === heaviest));
  };
}

/** An id without what a spreadsheet or a typist may change: its case, leading zeros, a `.0` or a guarding quote. */
function loosely(id: string): string {
  const plain = id.normalize("NFKC").toLowerCase().replace(/^'/, "");
  return /^\d+([.,]0+|([.,]\d+)?e\+?\d+)$/.test(plain)
    ? String(Number(plain.replace(",", ".")))
    : plain.replace(/^0+(?=\d+$)/, "");
}

/** Returns a function that finds the values with an id: those spelt exactly so, or else those spelt nearly so. */
export function indexById<T>(values: T[], idOf: (value: T) => string | undefined): (id: string) => T[] {
  const named = values.filter((value) => idOf(value));
  const exact = groupBy(named, idOf);
  const loose = groupBy(named, (value) => loosely(idOf(value) ?? ""));
  return (id) => exact.get(id) ?? loose.get(loosely(id)) ?? [];
}
