// What a person should look at that shows in one student's work.
import { failedChecks } from "../../model/report.ts";
import { someOf } from "../../model/text.ts";
import { formatByName } from "../../source/language.ts";
import type { PastStudent } from "../memory/run-file.ts";
import type { Student } from "../people/roll.ts";
import type { Grade } from "../results.ts";
import { formatTime } from "../tables/time.ts";
import { allOf, hasVerdict, type Result } from "../verdicts/result.ts";
import type { Doubts } from "./kinds.ts";

/** For someone who has no work. `repository` is their empty one. */
export function doubtsOfAbsentee(
  { person, unclaimed }: Student,
  repository: Result | undefined,
  { score }: Grade,
  { hadWork, extension = 0 }: PastStudent,
): Doubts {
  const extendedTo = Math.max(extension, person?.line?.timing?.extendedTo ?? 0);
  const signs = [
    person?.line?.hasAttempt &&
      `${person.line.place} shows an attempt, but the download holds no files for it.`,
    repository?.doubts["maybe-submitted"],
    // These may be true of a whole class, and matter only to a zero.
    score !== null && hadWork && "Work counted for them in an earlier run, and does not in this one.",
    score !== null && unclaimed,
    score !== null && extendedTo > Date.now() && `Their extension lasts until ${formatTime(extendedTo)}.`,
  ];
  return { "maybe-submitted": signs.find((it) => typeof it === "string") };
}

/** `entry` is the pattern that the file to grade had to fit. */
export function doubtsOfWork({ person }: Student, result: Result, entry: string | undefined): Doubts {
  const { report } = result.verdict;
  if (!hasVerdict(result)) return { "no-grade": report.error?.message };
  const failures = failedChecks(report).map(({ failure }) => failure);
  const isUndocumented =
    failures.length > 0 && failures.every(({ kind }) => kind === "missing-documentation");
  const draft = `${person?.line?.place} shows a draft that was not submitted. It was graded as it stands.`;
  const code = [...(result.snapshot?.files.keys() ?? [])].filter((path) => formatByName(path) !== undefined);
  const isPassedOver = entry !== undefined && code.length > 0 && failures[0]?.kind === "missing-file";
  return allOf([
    result.doubts,
    {
      "maybe-submitted": isPassedOver ? `--entry ${entry} does not fit ${someOf(code)}.` : undefined,
      draft: person?.line?.isDraft ? draft : undefined,
      documentation: isUndocumented
        ? `The code passes every other check. ${failures[0]?.message}`
        : undefined,
    },
  ]);
}
