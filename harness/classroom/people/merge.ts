import { someOf } from "../../model/text.ts";
import { distinct, groupBy } from "../collections.ts";
import { describeStudent, type ReviewItem } from "../results.ts";
import { directoryOf, finderAmong, peopleIn } from "./directory.ts";
import { type Person, wordsOf } from "./person.ts";

/** Everyone in the roster or the gradebook. Someone who is in both is one person. */
export function merge(roster: Person[], gradebook: Person[]): { people: Person[]; doubts: ReviewItem[] } {
  if (roster.length === 0 || gradebook.length === 0) return { people: [...roster, ...gradebook], doubts: [] };
  const fitsOf = fitter(roster, gradebook);
  const fits = new Map(roster.map((person) => [person, fitsOf(person)]));
  const claims = groupBy([...fits.values()].flat(), (it) => it);
  const merged = new Set<Person>();
  const doubts: ReviewItem[] = [];
  const people = [...fits].map(([person, all]) => {
    const [other] = all;
    if (
      other !== undefined &&
      all.length === 1 &&
      claims.get(other)?.length === 1 &&
      mayBeOne(person, other)
    ) {
      merged.add(other);
      const [ids, sharedNames] = [
        [...person.ids, ...other.ids],
        [...person.sharedNames, ...other.sharedNames],
      ];
      return { ...person, name: person.name || other.name, ids, sharedNames, line: other.line };
    }
    const detail =
      other === undefined
        ? "This row of the roster fits no row of the gradebook, so no grade is filled in."
        : `This row of the roster may be ${describePeople(all)} in the gradebook, but that is not certain.`;
    doubts.push({ student: person.id, kind: "doubtful-join", detail });
    return person;
  });
  return { people: [...people, ...gradebook.filter((person) => !merged.has(person))], doubts };
}

export function describePeople(people: Person[]): string {
  return someOf(people.map(({ id, name }) => describeStudent({ student: id, name })));
}

function fitter(roster: Person[], gradebook: Person[]): (person: Person) => Person[] {
  const directory = directoryOf(gradebook);
  const columns = groupBy(
    roster.flatMap(({ ids }) => ids),
    ({ column }) => column,
  );
  const finders = new Map(
    [...columns].map(([column, ids]) => {
      const inCanvas = (id: string): Person[] =>
        peopleIn(directory.withId(id).filter((it) => it.column === column));
      return [
        column,
        column === "canvas"
          ? inCanvas
          : finderAmong(
              directory,
              ids.map(({ value }) => value),
              true,
            ),
      ];
    }),
  );
  return ({ ids, name }) => {
    const byId = distinct(ids.flatMap(({ column, value }) => finders.get(column)?.(value) ?? []));
    return byId.length > 0 ? byId : directory.withName(name);
  };
}

/** Two names with no word in common show that a number fits by chance. */
function mayBeOne(a: Person, b: Person): boolean {
  const [ours, theirs] = [wordsOf(a.name), wordsOf(b.name)];
  return ours.length === 0 || theirs.length === 0 || ours.some((word) => theirs.includes(word));
}
