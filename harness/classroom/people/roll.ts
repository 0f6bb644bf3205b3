// The one list of who is in the class, and of whose work counts for whom.
import { someOf } from "../../model/text.ts";
import { compareText, distinct, groupBy, mapGroup } from "../collections.ts";
import { describeStudent, type ReviewItem } from "../results.ts";
import type { Submission } from "../submission.ts";
import { directoryOf } from "./directory.ts";
import { type Join, joinAll } from "./join.ts";
import type { Person } from "./person.ts";

/** A person, or whoever handed in a submission that fits no person. Each gets one grade. */
export interface Student {
  id: string;
  name: string;
  email?: string;
  person?: Person;
  group: string | null;
  /** What they handed in themselves. It may be a group's. */
  own: Submission[];
  /** What can count for them: their own work first, and then their partners'. */
  submissions: Submission[];
  /** A submission that could not be joined, or one of a group whose members are not known, may be theirs. */
  mayHaveSubmitted: boolean;
}

export interface Roll {
  /** Sorted by id. */
  students: Student[];
  doubts: ReviewItem[];
}

export function rollOf(people: Person[], submissions: Submission[], assignment: string): Roll {
  const joins =
    people.length === 0 ? new Map<Submission, Join>() : joinAll(directoryOf(people), submissions, assignment);
  const owned = [...joins].flatMap(([submission, join]) => {
    if (!("owners" in join)) return [];
    // A repository that the roster lists for one person is no group's, but a Moodle group may have one member.
    const isGroups = join.isShared && (join.owners.length > 1 || submission.site === "moodle");
    const timed = withWorksheetTime(submission, join.owners);
    return join.owners.map((owner) => ({
      owner,
      submission: timed,
      isShared: join.isShared,
      isGroups,
    }));
  });
  const unjoined = [...joins].flatMap(([submission, join]) =>
    "doubt" in join ? [{ submission, ...join }] : [],
  );
  const suspects = new Set(unjoined.flatMap((it) => it.suspects ?? []));
  const isAnyoneSuspect = [...joins.values()].some((join) =>
    "doubt" in join ? join.suspects === undefined : join.hasOtherOwners && join.owners[0]?.group === null,
  );

  const [byOwner, byGroup] = [
    groupBy(owned, ({ owner }) => owner),
    groupBy(owned, ({ owner }) => owner.group),
  ];
  const known = people.map((person): Student => {
    const handedIn = byOwner.get(person) ?? [];
    const alone = handedIn.find(({ isShared }) => !isShared)?.submission.submitter;
    const team = handedIn.find(({ isGroups }) => isGroups)?.submission.submitter;
    const ofPartners = person.group === null ? [] : (byGroup.get(person.group) ?? []);
    const { id, name } = person.isInRoster ? person : (alone ?? person);
    return {
      id,
      name,
      email: alone?.email,
      person,
      group: person.group ?? team?.name ?? null,
      own: handedIn.map(({ submission }) => submission),
      submissions: distinct([...handedIn, ...ofPartners].map(({ submission }) => submission)),
      mayHaveSubmitted: isAnyoneSuspect || suspects.has(person),
    };
  });

  const taken = new Set(known.map(({ id }) => id));
  const idOf = ({ submitter: { id } }: Submission): string => (taken.has(id) ? `submission ${id}` : id);
  const strangers = (people.length === 0 ? submissions : unjoined.map(({ submission }) => submission)).map(
    (it): Student => ({
      ...it.submitter,
      id: idOf(it),
      group: null,
      own: [it],
      submissions: [it],
      mayHaveSubmitted: false,
    }),
  );
  const doubts = unjoined.map(({ submission, doubt }): ReviewItem => {
    const { id, name } = submission.submitter;
    const detail = `The submission ${describeStudent({ student: id, name })} ${doubt}, so its grade is given to nobody.`;
    return { student: idOf(submission), kind: "doubtful-join", detail };
  });
  const isInClass = ({ person, submissions }: Student): boolean =>
    submissions.length > 0 || !person?.line?.isUnassigned;
  const students = [...known.filter(isInClass), ...strangers].sort((a, b) => compareText(a.id, b.id));
  return { students, doubts };
}

/** A Moodle download holds no times, but the worksheet does. */
function withWorksheetTime(submission: Submission, owners: Person[]): Submission {
  const submittedAt = owners[0]?.line?.submittedAt;
  if (submission.site !== "moodle" || submittedAt === undefined) return submission;
  return {
    ...submission,
    attempts: mapGroup(submission.attempts, (attempt) => ({ ...attempt, submittedAt })),
  };
}

export function describeStudents(students: Pick<Student, "id" | "name">[]): string {
  return someOf(students.map(({ id, name }) => describeStudent({ student: id, name })));
}
