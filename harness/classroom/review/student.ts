import { failedChecks } from "../../model/report.ts";
import { someOf } from "../../model/text.ts";
import type { Student } from "../people/roll.ts";
import type { Policy } from "../policy.ts";
import type { Grade, ReviewItem } from "../results.ts";
import { hasVerdict, type Result } from "../verdicts/attempts.ts";

type Details = Partial<Record<ReviewItem["kind"], string | false | undefined>>;

/** What a person should look at in one student's grade. An override or an excusal shows that someone has. */
export function reviewStudent(
  student: Student,
  result: Result | undefined,
  grade: Grade,
  policy: Policy,
): ReviewItem[] {
  if (grade.override !== null || grade.isExcused) return [];
  const details = result === undefined ? ofAbsentee(student, policy) : ofWork(student, result, policy);
  return Object.entries(details).flatMap(([kind, detail]) =>
    detail ? [{ student: student.id, kind: kind as ReviewItem["kind"], detail }] : [],
  );
}

function ofAbsentee({ mayHaveSubmitted }: Student, { zeroIfMissing }: Policy): Details {
  const detail =
    "No zero was given for missing work, because a doubtful submission or a group's may be theirs. Say whose that is in --roster, or remove it.";
  return { "doubtful-join": zeroIfMissing && mayHaveSubmitted && detail };
}

function ofWork({ person }: Student, result: Result, policy: Policy): Details {
  const { verdict, fault, unseen, elsewhere = [] } = result;
  const { report } = verdict;
  if (!hasVerdict(result)) return { "no-grade": report.error?.message };
  const failures = failedChecks(report).map(({ failure }) => failure);
  const advised = (id: string): string | undefined => report.advice.find((it) => it.id === id)?.message;
  const isUndocumented =
    failures.length > 0 && failures.every(({ kind }) => kind === "missing-documentation");
  return {
    "no-grade": unseen && `Other work that might earn more has no grade: ${unseen}`,
    "kept-grade":
      fault && `An earlier run's verdict stands, since this one could not grade the work: ${fault}`,
    "unknown-lateness": latenessDoubt(result, policy),
    "other-file": advised("other-file-passes"),
    "run-order": advised("run-order-passes"),
    "other-branch": elsewhere.length > 0 && `The default branch scores 0. Not graded: ${someOf(elsewhere)}.`,
    draft:
      person?.line?.isDraft &&
      "Moodle holds this as a draft that was not submitted. It was graded as it stands.",
    documentation: isUndocumented && `The code passes every other check. ${failures[0]?.message}`,
  };
}

function latenessDoubt({ lateness: { late, days } }: Result, { latePenalty }: Policy): string | false {
  if (days !== null) return false;
  if (late === null) return "When this was handed in is not known. It was counted as in time.";
  if (!late)
    return "Marked late, and the download does not say whether it came within the extension. It was counted as in time.";
  return (
    Boolean(latePenalty) &&
    "Marked late, but the download does not say by how much. It was counted as one day late."
  );
}
