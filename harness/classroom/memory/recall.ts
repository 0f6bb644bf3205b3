// Finds what earlier runs knew of this run's submissions and students.
import { distinct, groupBy } from "../collections.ts";
import type { Download } from "../layouts/recognise.ts";
import type { Student } from "../people/roll.ts";
import { isFolder, keyOf, type Submission } from "../submission.ts";
import type { PastStudent, PastSubmission } from "./run-file.ts";

export interface Recollection {
  of: Map<Student, PastStudent>;
  /** Those who are not in this run's class. */
  others: PastStudent[];
}

/** The submissions that this run's input lacks. One that was nobody's is forgotten once its download comes without it. */
export function absentSubmissions(
  earlier: PastSubmission[],
  { site, submissions }: Download,
  input: string,
): Submission[] {
  const [keys, ids] = [
    new Set(submissions.map(keyOf)),
    new Set(submissions.map(({ submitter }) => submitter.id)),
  ];
  return earlier.flatMap(({ past, ...it }): Submission[] => {
    if (past.owners ? ids.has(it.submitter.id) : keys.has(keyOf(it))) return [];
    const isLeftOut = past.input === input || !isFolder(site);
    if (isLeftOut && (past.isJoined === false || it.submitter.isAnonymous)) return [];
    return [{ ...it, attempts: [], past: isLeftOut ? { ...past, isJoined: true } : past }];
  });
}

/** The ids that a roster or a gradebook has given someone. */
export function idsOf({ keys }: PastStudent): string[] {
  return keys.flatMap((key) => /^(?:roster .*?|gradebook .*?|canvas|moodle): (.*)/.exec(key)?.[1] ?? []);
}

/** Returns a function that tells whether an earlier run knew whose a submission is. */
export function onceJoined(earlier: PastStudent[]): (submission: Submission) => boolean {
  const known = new Set(earlier.flatMap((it) => (idsOf(it).length > 0 ? it.keys : [])));
  return (submission) => known.has(`submission ${keyOf(submission)}`);
}

/** A roster or a gradebook that is added or left out changes a student's id, but not all of their keys. */
export function recall(earlier: PastStudent[], students: Student[]): Recollection {
  const pairs = earlier.flatMap((past) => past.keys.map((key) => ({ key, past })));
  const byKey = groupBy(pairs, ({ key }) => key);
  const find = (key: string): PastStudent[] => {
    const [only, ...others] = byKey.get(key) ?? [];
    return only === undefined || others.length > 0 ? [] : [only.past];
  };
  const { keys, taken } = keysOf(students);
  const found = students.map((student) => {
    const { id, person, own } = student;
    const ids = [
      id,
      ...(person?.ids ?? []).map(({ value }) => value),
      ...own.map(({ submitter }) => submitter.id),
    ];
    // A record that was rebuilt has only the id that `grades.csv` showed.
    const rebuilt = ids.flatMap((it) => find(`id ${it}`)).slice(0, 1);
    const shared = own.flatMap((it) => find(`submission ${keyOf(it)}`));
    const claimed = own.flatMap(({ past }) =>
      past?.owners?.length === 1 ? find(`id ${past.owners[0]?.id}`) : [],
    );
    return {
      student,
      sure: distinct([...(keys.get(student) ?? []).flatMap(find), ...shared, ...claimed]),
      rebuilt,
    };
  });
  const rivals = groupBy(found, ({ rebuilt }) => rebuilt[0]);
  const records = found.map(({ student, sure, rebuilt }) => {
    const isOwn = (it: PastStudent): boolean => rivals.get(it)?.length === 1 || it.row?.id === student.id;
    return { student, all: distinct([...sure, ...rebuilt.filter(isOwn)]) };
  });
  const used = new Set(records.flatMap(({ all }) => all));
  return {
    of: new Map(records.map(({ student, all }) => [student, merged(all, keys.get(student) ?? [], taken)])),
    others: earlier.filter((it) => !used.has(it)),
  };
}

/** Each student's keys, without those that another has too, and the keys of all. */
function keysOf(students: Student[]): { keys: Map<Student, string[]>; taken: Set<string> } {
  const pairs = students.flatMap((student) => {
    const { person, own } = student;
    const keys = [
      ...(person?.line ? [`row ${person.line.id}`] : []),
      ...(person?.ids ?? []).map(({ column, value }) => `${column}: ${value}`),
      ...own.map((it) => `submission ${keyOf(it)}`),
    ];
    return distinct(keys).map((key) => ({ key, student }));
  });
  const unique = [...groupBy(pairs, ({ key }) => key).values()].filter(({ length }) => length === 1).flat();
  const own = groupBy(unique, ({ student }) => student);
  return {
    keys: new Map(students.map((it) => [it, own.get(it)?.map(({ key }) => key) ?? []])),
    taken: new Set(pairs.map(({ key }) => key)),
  };
}

/** One person may have had two records, such as a row of the gradebook and a submission that fitted nobody. */
function merged(records: PastStudent[], keys: string[], taken: Set<string>): PastStudent {
  const older = records.flatMap((it) => it.keys).filter((key) => !taken.has(key) && !key.startsWith("id "));
  const first = <Key extends keyof PastStudent>(key: Key): PastStudent[Key] | undefined =>
    records.find((it) => it[key] !== undefined)?.[key];
  return {
    keys: distinct([...keys, ...older]),
    row: first("row"),
    hadWork: records.some(({ hadWork }) => hadWork),
    decision: first("decision"),
    extension: first("extension"),
    accepted: records.flatMap(({ accepted = [] }) => accepted),
    uploaded: distinct(records.flatMap(({ uploaded = [] }) => uploaded)),
    uploadedOver: first("uploadedOver"),
    released: records.flatMap(({ released = [] }) => released),
  };
}
