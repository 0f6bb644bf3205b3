import { distinct, groupBy } from "../collections.ts";
import type { ReviewItem } from "../results.ts";
import type { Exception } from "../tables/exceptions.ts";
import { complain } from "../tables/table.ts";
import { indexById } from "./directory.ts";
import { describeStudents, type Student } from "./roll.ts";

/** An id, and whom it stands for: one student, or all members of a group. */
interface Target {
  id: string | undefined;
  students: Student[];
}

/** Gives each row of extensions or overrides to its students. A row that fits nobody, or is unclear, is not used. */
export function assign<T>(
  exceptions: Exception<T>[],
  students: Student[],
): { values: Map<Student, T | null>; doubts: ReviewItem[] } {
  const values = new Map<Student, T | null>();
  const doubts: ReviewItem[] = [];
  const finders =
    exceptions.length === 0 ? [] : targetsOf(students).map((it) => indexById(it, ({ id }) => id));
  for (const { student: id, place, value } of exceptions) {
    const targets = finders.map((find) => find(id)).find((found) => found.length > 0) ?? [];
    const meant = distinct(targets.flatMap((target) => target.students));
    if (meant.length === 0 || targets.some((target) => target.students.length < meant.length)) {
      const why =
        meant.length === 0
          ? `nobody has the id "${id}"`
          : `more than one has the id "${id}": ${describeStudents(meant)}`;
      for (const student of meant.length === 0 ? [id] : meant.map((it) => it.id))
        doubts.push({ student, kind: "doubtful-join", detail: `${place} was not used: ${why}.` });
      continue;
    }
    for (const student of meant) {
      if (values.has(student) && JSON.stringify(values.get(student)) !== JSON.stringify(value))
        complain(place, `an earlier row says something else about "${student.id}". Keep one of them.`);
      values.set(student, value);
    }
  }
  return { values, doubts };
}

/** First the ids that `grades.csv` shows, then the download's, and then all others. */
function targetsOf(students: Student[]): Target[][] {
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
  const personal = (idsOf: (student: Student) => (string | undefined)[]): Target[] =>
    students.flatMap((student) => idsOf(student).map((id) => ({ id, students: [student] })));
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
  ];
}
