// Brings what `batch` knows of a class to the shape that the dashboard reads.
import type { Graded } from "../class.ts";
import { isZeroForDocumentation } from "../mistakes.ts";
import type { Verdict } from "../outputs/folder.ts";
import { renderStudentText } from "../outputs/reports.ts";
import type { ClassResults } from "../results.ts";
import { renderDashboard as render } from "./html.ts";

export function renderDashboard(
  about: Pick<ClassResults, "title" | "source" | "seed" | "scoresDocumentation" | "notes">,
  all: Graded[],
  verdictOf: (student: string) => Verdict | undefined,
): Generator<string> {
  const workOf = (index: number): Verdict | undefined => {
    const grade = all[index]?.grade;
    return grade === undefined || grade.status === "error" ? undefined : verdictOf(grade.student);
  };
  const students = all.map(({ grade, mistakes }, index) => {
    const unknown = { rosterName: null, group: null, submission: null, isExcused: false };
    const report = workOf(index)?.report;
    return {
      grade: { ...grade, ...unknown, points: 10, daysLate: grade.late === false ? 0 : null },
      mistakes,
      text: report ? renderStudentText(report, grade) : "",
    };
  });
  const review = all
    .filter(isZeroForDocumentation)
    .map(({ grade }) => ({ student: grade.student, kind: "documentation" as const, detail: grade.reason }));
  return render({ ...about, points: 10, students, review, workOf });
}
