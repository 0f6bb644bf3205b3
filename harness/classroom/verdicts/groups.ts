// Whose work counts for whom, among students who are partners.
import { remembered } from "../../model/remembered.ts";
import { distinct, groupBy } from "../collections.ts";
import { describeStudents, type Student } from "../people/roll.ts";
import { isFolder, type Submission } from "../submission.ts";
import {
  bestOf,
  doubtingReplacements,
  earnedBy,
  hasVerdict,
  isEmptyRepository,
  type Result,
  withoutReplaced,
} from "./result.ts";

/** Many schools call a lab section a group, and one pass must not count for a whole section. */
const LARGEST_GROUP = 6;

/** The result that counts for each student, and why it may not be theirs to have. */
export function creditsIn(
  circle: Student[],
  results: Map<Submission, Result>,
): Map<Student, { result?: Result; doubt?: string }> {
  const bestAmong = ([first, ...others]: Result[]): Result | undefined => first && bestOf([first, ...others]);
  const ownResults = remembered(({ own }: Student): Result[] => {
    const all = own.flatMap((it) => results.get(it) ?? []);
    // What came in another input, such as a resubmission, replaces earlier work. What came side by side does not.
    const isSideBySide = distinct(all.map(({ verdict }) => verdict.arrival?.input)).length <= 1;
    return isSideBySide ? all : doubtingReplacements(withoutReplaced(all), all);
  });
  const credits = [...groupBy(circle, (it) => it.person?.group ?? it).values()].flatMap((members) => {
    const work = distinct(members.flatMap(ownResults)).filter((it) => !isEmptyRepository(it));
    const bests = members.flatMap(
      (it) => bestAmong(ownResults(it).filter((own) => work.includes(own))) ?? [],
    );
    const why = members.length > 1 ? doubtOfGroup(members, bests) : undefined;
    return members.map((student) => {
      const own = ownResults(student);
      const result = bestAmong([...own.filter((it) => work.includes(it)), ...work]) ?? own[0];
      const isOwn = ({ verdict, submission }: Result): boolean =>
        own.some((it) => it.verdict === verdict) &&
        // A folder that is named after the group is no one member's.
        !(isFolder(submission.site) && members.some((it) => it !== student && it.own.includes(submission)));
      const { group, place } = student.person ?? {};
      const doubt =
        why && result && !isOwn(result)
          ? `The submission ${result.submission.submitter.id} counts for them through the group ${group} (${place}), but ${why}.`
          : undefined;
      return [student, { result, doubt }] as const;
    });
  });
  return new Map(credits);
}

/** Why a group of the roster may be none. `results` are those of the work that its members handed in. */
function doubtOfGroup(members: Student[], results: Result[]): string | undefined {
  if (members.length > LARGEST_GROUP) return `it has ${members.length} members, like a section`;
  const [first = [], ...others] = members
    .map(({ person }) =>
      (person?.section ?? "")
        .toLowerCase()
        .split(/\s*[,;]\s*(?:and )?| and /)
        .filter(Boolean),
    )
    .filter((sections) => sections.length > 0);
  if (others.length > 0 && !first.some((section) => others.every((it) => it.includes(section))))
    return `its members, ${describeStudents(members)}, are in different sections`;
  const earnings = distinct(results.filter(hasVerdict).map(earnedBy));
  return earnings.length > 1 ? "its members handed in work with different results" : undefined;
}
