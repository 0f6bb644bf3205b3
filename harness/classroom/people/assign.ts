import { distinct, groupBy } from "../collections.ts";
import { idsOf, type Recollection } from "../memory/recall.ts";
import type { ReviewItem } from "../results.ts";
import type { Exception } from "../tables/exceptions.ts";
import { complain } from "../tables/table.ts";
import { indexById } from "./directory.ts";
import { describeStudents, type Student } from "./roll.ts";

/** An id, and whom it stands for: one student, all members of a group, or nobody who is still in the class. */
interface Target {
  id: string | undefined;
  students: Student[];
}

/**
 * Gives each row of extensions or overrides to its students. A row that is unclear is not used, nor is one that
 * fits nobody. That is no doubt if its student has left the class.
 */
export function assign<T>(
  exceptions: Exception<T>[],
  memory: Recollection,
): { values: Map<Student, T | null>; doubts: ReviewItem[]; unused: Exception<T>[] } {
  const values = new Map<Student, T | null>();
  const doubts: ReviewItem[] = [];
  const unused: Exception<T>[] = [];
  const finders = exceptions.length === 0 ? [] : targetsOf(memory).map((it) => indexById(it, ({ id }) => id));
  for (const exception of exceptions) {
    const { student: id, place, value } = exception;
    const targets = finders.map((find) => find(id)).find((found) => found.length > 0) ?? [];
    const meant = distinct(targets.flatMap((target) => target.students));
    const doubt = (student: string, why: string): void =>
      void doubts.push({ student, kind: "doubtful-join", detail: `${place} was not used: ${why}.` });
    if (targets.length === 0) {
      doubt(id, `nobody has the id "${id}"`);
      unused.push(exception);
    }
    if (targets.some((target) => target.students.length < meant.length)) {
      for (const it of meant) doubt(it.id, `more than one has the id "${id}": ${describeStudents(meant)}`);
      continue;
    }
    for (const student of meant) {
      if (values.has(student) && JSON.stringify(values.get(student)) !== JSON.stringify(value))
        complain(place, `an earlier row says something else about "${student.id}". Keep one of them.`);
      values.set(student, value);
    }
  }
  return { values, doubts, unused };
}

/** First the ids that `grades.csv` shows, then the download's, then all others, and last those of earlier runs. */
function targetsOf({ of, others }: Recollection): Target[][] {
  const students = [...of.keys()];
  const shared = <Key>(
    keysOf: (student: Student) => Key[],
    idOf: (key: Key) => string | undefined,
  ): Target[] => {
    const pairs = students.flatMap((student) => distinct(keysOf(student)).map((key) => ({ key, student })));
    return [...groupBy(pairs, ({ key }) => key)].map(([key, all]) => ({
      id: idOf(key),
      students: all.map((it) => it.student),
    }));
  };
  const personal = (ids: (student: Student) => (string | undefined)[]): Target[] =>
    students.flatMap((student) => ids(student).map((id) => ({ id, students: [student] })));
  return [
    personal(({ id }) => [id]),
    shared(
      ({ own }) => own,
      ({ submitter }) => submitter.id,
    ),
    [
      ...personal(({ email, person }) => [email, ...(person?.ids ?? []).map(({ value }) => value)]),
      ...shared(
        ({ group }) => [group],
        (group) => group ?? undefined,
      ),
    ],
    [
      ...[...of].flatMap(([student, past]) => idsOf(past).map((id) => ({ id, students: [student] }))),
      ...others.flatMap(idsOf).map((id) => ({ id, students: [] })),
    ],
  ];
}
