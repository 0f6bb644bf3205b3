// Groups the students who failed the same check, or made the same mistake.
import { mistakeTitle } from "../../model/mistakes.ts";
import type { FailureKind } from "../../model/report.ts";
import { type Group, groupBy, highest } from "../collections.ts";
import type { Mistake, StudentResult } from "../results.ts";
import type { Cohort } from "./data.ts";

type Made = Mistake & { student: number };

export function byCheck(students: StudentResult[]): Cohort[] {
  return cohorts(
    students,
    ({ check }) => check,
    (made) => ({ label: commonest(made, "title"), detail: made[0].check }),
  );
}

/** By the mistake that a hint recognised, or else by the check and the way in which it failed. */
export function byMistake(students: StudentResult[]): Cohort[] {
  return cohorts(
    students,
    ({ hintId, check, kind }) => hintId ?? `${check} ${kind}`,
    (made) => ({
      label: mistakeTitle({ ...made[0], kind: made[0].kind as FailureKind }),
      detail: made[0].hintId === undefined ? `Failed: ${commonest(made, "title")}` : commonest(made, "hint"),
    }),
  );
}

/** The largest first. */
function cohorts(
  students: StudentResult[],
  keyOf: (mistake: Mistake) => string,
  describe: (made: Group<Made>) => Pick<Cohort, "label" | "detail">,
): Cohort[] {
  const all = students.flatMap(({ mistakes }, student) => mistakes.map((it) => ({ ...it, student })));
  return [...groupBy(all, keyOf)]
    .map(([key, made]) => ({
      key,
      ...describe(made),
      students: [...new Set(made.map(({ student }) => student))],
    }))
    .sort((a, b) => b.students.length - a.students.length);
}

/** Wording differs with the student's language and names. */
function commonest(made: Group<Made>, key: "title" | "hint"): string {
  const [first = made, ...others] = groupBy(made, (it) => it[key]).values();
  return highest([first, ...others], (group) => group.length)[0][key] ?? "";
}
