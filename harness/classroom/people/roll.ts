// The one list of who is in the class, and of whose work counts for whom.
import { someOf } from "../../model/text.ts";
import { compareText, distinct, groupBy, highest } from "../collections.ts";
import { describeStudent, type ReviewItem } from "../results.ts";
import { nameOf, type Submission } from "../submission.ts";
import { directoryOf } from "./directory.ts";
import { type Join, joinAll } from "./join.ts";
import type { Id, Person } from "./person.ts";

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
  /** Tells of work that may be theirs: it could not be joined, or is a group's whose members are not known. */
  unclaimed?: string;
}

export interface Roll {
  /** Sorted by id. */
  students: Student[];
  doubts: ReviewItem[];
  /** Undefined without a roster or a gradebook. */
  unjoined: Set<Submission> | undefined;
  /** An earlier run's submissions whose students are no longer in the class. */
  dormant: Submission[];
}

export function rollOf(
  people: Person[],
  submissions: Submission[],
  assignment: string,
  wasJoined: (submission: Submission) => boolean,
): Roll {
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
  const doubtful = [...joins].flatMap(([submission, join]) =>
    "doubt" in join ? [{ submission, ...join }] : [],
  );
  const unjoined = doubtful.filter(({ submission }) => !submission.past?.isJoined);
  const unclaimedBy = suspicions(people, joins, wasJoined);
  const idOf = namer(
    people,
    owned.filter(({ isShared }) => !isShared),
  );

  const [byOwner, byGroup] = [
    groupBy(owned, ({ owner }) => owner),
    groupBy(owned, ({ owner }) => owner.group),
  ];
  const known = people.map((person): Student => {
    const handedIn = byOwner.get(person) ?? [];
    const submitters = handedIn
      .filter(({ isShared }) => !isShared)
      .map(({ submission }) => submission.submitter);
    const alone = submitters.find(({ id, name }) => id !== name) ?? submitters[0];
    const team = handedIn.find(({ isGroups }) => isGroups)?.submission.submitter;
    const ofPartners = person.group === null ? [] : (byGroup.get(person.group) ?? []);
    const isNamedBySite = !person.isInRoster && alone !== undefined && alone.name !== alone.id;
    return {
      id: idOf(person),
      name: isNamedBySite ? alone.name || person.name : person.name,
      email: alone?.email,
      person,
      group: person.group ?? team?.name ?? null,
      own: handedIn.map(({ submission }) => submission),
      submissions: distinct([...handedIn, ...ofPartners].map(({ submission }) => submission)),
      unclaimed: unclaimedBy(person),
    };
  });

  const taken = new Set(known.map(({ id }) => id));
  const labelOf = ({ submitter: { id } }: Submission): string => (taken.has(id) ? `submission ${id}` : id);
  const unowned = people.length === 0 ? submissions : unjoined.map(({ submission }) => submission);
  // With no table to go by, a folder that has the id of an earlier submission is that student's.
  const strangers = [...groupBy(unowned, (it) => (it.isTwin ? it : it.submitter.id)).values()].map(
    (own): Student => {
      const named = highest(own, ({ submitter }) => Number(submitter.name !== submitter.id));
      return { ...named.submitter, id: labelOf(named), group: null, own, submissions: own };
    },
  );
  const doubts = unjoined.map(({ submission, doubt }): ReviewItem => {
    const detail = `${nameOf(submission)} ${doubt}, so its grade is given to nobody.`;
    return { student: labelOf(submission), kind: "doubtful-join", detail };
  });
  const isInClass = ({ person, submissions }: Student): boolean =>
    submissions.length > 0 || !person?.line?.isUnassigned;
  const students = [...known.filter(isInClass), ...strangers].sort((a, b) => compareText(a.id, b.id));
  const dormant = doubtful.map(({ submission }) => submission).filter(({ past }) => past?.isJoined);
  return { students, doubts, unjoined: people.length === 0 ? undefined : new Set(unowned), dormant };
}

/** Returns a function that tells of work that may be a person's, though it is not counted for them. */
function suspicions(
  people: Person[],
  joins: Map<Submission, Join>,
  wasJoined: (submission: Submission) => boolean,
): (person: Person) => string | undefined {
  const own = new Map<Person, string>();
  let anyones: string | undefined;
  let unlisted: string | undefined;
  const hasGradebook = people.some(({ line }) => line !== undefined);
  for (const [submission, join] of joins) {
    if ("doubt" in join) {
      if (submission.past?.isJoined) continue;
      const sign = `${nameOf(submission)} ${join.doubt}, and may be theirs.`;
      // What was once somebody's, and now fits nobody, is the work of someone who has left.
      if (join.suspects === undefined && !wasJoined(submission)) anyones ??= sign;
      for (const suspect of join.suspects ?? []) own.set(suspect, sign);
    } else if (join.hasOtherOwners && join.owners[0]?.group === null)
      anyones ??= `${nameOf(submission)} is not under that student's name, so it may be a group's.`;
    else if (hasGradebook && join.owners.some(({ line }) => line === undefined))
      unlisted ??= `${nameOf(submission)} is from someone in the roster who was not found in the gradebook.`;
  }
  return (person) => own.get(person) ?? anyones ?? (person.isInRoster ? undefined : unlisted);
}

/** Returns a function that gives everyone one kind of id: the roster's, or else the download's if the gradebook has it. */
function namer(
  people: Person[],
  owned: { owner: Person; submission: Submission }[],
): (person: Person) => string {
  const listed = people.filter(({ isInRoster, line }) => isInRoster && line !== undefined);
  const used =
    listed.length > 0
      ? listed.map((owner) => ({ owner, id: owner.id }))
      : owned.map(({ owner, submission }) => ({ owner, id: submission.submitter.id }));
  const columns = used.flatMap(({ owner, id }) => {
    const isUsed = ({ value }: Id): boolean =>
      value.toLowerCase() === id.toLowerCase() || id.endsWith(`-${value}`);
    return distinct(owner.ids.filter(isUsed).map(({ column }) => column));
  });
  const others = people.filter(({ isInRoster }) => !isInRoster);
  const idIn = (wanted: string, { ids }: Person): string | undefined =>
    ids.find(({ column }) => column === wanted)?.value;
  const isWhole = (column: string): boolean => {
    const assigned = others.filter(({ line }) => !line?.isUnassigned);
    return distinct(assigned.flatMap((it) => idIn(column, it) ?? [])).length === assigned.length;
  };
  const [column = ""] =
    [...groupBy(columns, (it) => it)].find(([it, uses]) => 2 * uses.length > used.length && isWhole(it)) ??
    [];
  return (person) => (person.isInRoster ? person.id : (idIn(column, person) ?? person.id));
}

/** A Moodle download holds no times, but the worksheet does. A group has the longest of its members' deadlines. */
function withWorksheetTime(submission: Submission, owners: Person[]): Submission {
  const [first, ...others] = owners.flatMap(({ line }) => (line?.timing ? [line] : []));
  if (submission.site !== "moodle" || first === undefined) return submission;
  const { place, timing } = highest([first, ...others], ({ timing: it }) =>
    it?.mayHaveLonger ? Infinity : Math.max(it?.dueAt ?? 0, it?.extendedTo ?? 0),
  );
  const submittedAt = timing?.submittedAt ?? first.timing?.submittedAt;
  return {
    ...submission,
    place,
    attempts: submission.attempts.map((it) => ({ ...it, ...timing, submittedAt })),
  };
}

export function describeStudents(students: Pick<Student, "id" | "name">[]): string {
  return someOf(students.map(({ id, name }) => describeStudent({ student: id, name })));
}
