import { failedChecks, type Report } from "../model/report.ts";
import { type Group, groupBy, highest } from "./collections.ts";
import type { Grade } from "./grade.ts";

/** A failed check, cut down to what is needed to compare students. */
export interface Mistake {
  check: string;
  title: string;
  kind: string;
  hintId?: string;
  hint?: string;
}

/** Students who have something in common, by their place in the class. */
export interface Cohort {
  label: string;
  detail: string;
  students: number[];
}

type Made = Mistake & { student: number };

export function mistakesOf(report: Report): Mistake[] {
  return failedChecks(report).map(({ id, title, failure: { kind, hintId, hint } }) => ({
    // Having no file is not the same as having one that does not load.
    check: kind === "missing-file" ? kind : id,
    title,
    kind,
    hintId,
    hint,
  }));
}

/** Whether documentation is all that the checks found wrong with a student who has 0. */
export function isZeroForDocumentation({ grade, mistakes }: { grade: Grade; mistakes: Mistake[] }): boolean {
  const isOnlyFault = mistakes.length > 0 && mistakes.every(({ kind }) => kind === "missing-documentation");
  return isOnlyFault && grade.score === 0 && grade.override === null;
}

export function byCheck(mistakes: Mistake[][]): Cohort[] {
  return cohorts(
    mistakes,
    ({ check }) => check,
    (made) => ({ label: commonest(made, "title"), detail: made[0].check }),
  );
}

/** By the mistake that a hint recognised, or else by the check and the way in which it failed. */
export function byMistake(mistakes: Mistake[][]): Cohort[] {
  return cohorts(
    mistakes,
    ({ hintId, check, kind }) => hintId ?? `${check} ${kind}`,
    (made) => {
      const { hintId, kind } = made[0];
      const words = (hintId ?? kind).replaceAll("-", " ");
      const label = words.charAt(0).toUpperCase() + words.slice(1);
      return {
        label,
        detail: hintId === undefined ? `Failed: ${commonest(made, "title")}` : commonest(made, "hint"),
      };
    },
  );
}

/** The largest first. */
function cohorts(
  mistakes: Mistake[][],
  keyOf: (mistake: Mistake) => string,
  describe: (made: Group<Made>) => Omit<Cohort, "students">,
): Cohort[] {
  const all = mistakes.flatMap((own, student) => own.map((mistake) => ({ ...mistake, student })));
  return [...groupBy(all, keyOf).values()]
    .map((made) => ({ ...describe(made), students: [...new Set(made.map(({ student }) => student))] }))
    .sort((a, b) => b.students.length - a.students.length);
}

/** Wording differs with the student's language and names. */
function commonest(made: Group<Made>, key: "title" | "hint"): string {
  const [first = made, ...others] = groupBy(made, (it) => it[key]).values();
  return highest([first, ...others], (group) => group.length)[0][key] ?? "";
}
