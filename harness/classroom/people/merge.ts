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
    if (other !== undefined && all.length === 1 && claims.get(other)?.length === 1) {
      if (!mayBeOne(person, other)) {
        const detail = `${person.place} has the id of ${describePeople([other])} in ${other.line?.place}, but another name.`;
        doubts.push({ student: person.id, kind: "doubtful-join", detail });
      }
      merged.add(other);
      const [ids, sharedNames] = [
        [...person.ids, ...other.ids],
        [...person.sharedNames, ...other.sharedNames],
      ];
      return {
        ...person,
        name: person.name || other.name,
        section: person.section || other.section,
        ids,
        sharedNames,
        line: other.line,
      };
    }
    const detail =
      other === undefined
        ? `${person.place} fits no row of the gradebook, so no grade is filled in.`
        : `${person.place} may be ${describePeople(all)} in the gradebook, but that is not certain.`;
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

/** Two names with no word in common suggest that a number fits by chance, unless only one is in Latin letters. */
function mayBeOne(a: Person, b: Person): boolean {
  const [ours, theirs] = [wordsOf(a.name), wordsOf(b.name)];
  const isLatin = (words: string[]): boolean => /\p{sc=Latin}/u.test(words.join(""));
  if (ours.length === 0 || theirs.length === 0 || isLatin(ours) !== isLatin(theirs)) return true;
  return ours.some((word) => theirs.includes(word));
}
