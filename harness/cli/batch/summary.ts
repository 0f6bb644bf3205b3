import type { Graded } from "../../classroom/class.ts";
import { describeStudent, type Grade, isUnsettled } from "../../classroom/grade.ts";
import { isZeroForDocumentation } from "../../classroom/mistakes.ts";
import type { Run } from "../../classroom/outputs/folder.ts";
import type { Filled } from "../../classroom/outputs/gradebook.ts";
import { CONFIG_FILE } from "../../model/settings.ts";
import { inertLine, plural } from "../../model/text.ts";

/** Lines of text, any of which may come from a student, as a paragraph for the terminal. */
export function paragraph(lines: string[]): string {
  return lines.map((line) => `${inertLine(line)}\n`).join("");
}

export function totals(all: Graded[]): string[] {
  const count = (test: (graded: Graded) => boolean | null): number => all.filter(test).length;
  const [passed, failed, error] = ["passed", "failed", "error"].map((it) =>
    count(({ grade }) => grade.status === it),
  );
  const reused = count(({ isReused }) => isReused);
  const late = count(({ grade }) => grade.late);
  const overridden = count(({ grade }) => grade.override !== null);
  const undocumented = count(isZeroForDocumentation);
  const lines = [
    `${plural(all.length, "student")}: ${passed} passed, ${failed} failed, ${error} could not be graded.`,
    reused > 0 && `${all.length - reused} graded now, ${reused} unchanged since an earlier run.`,
    late + overridden > 0 && `${late} late, ${overridden} overridden.`,
    undocumented > 0 &&
      `${plural(undocumented, "zero")} for documentation alone. To make that advice, put "advice": ["documentation"] in ${CONFIG_FILE}.`,
  ];
  return lines.filter((line) => line !== false);
}

export function unsettled(grades: Grade[]): string[] {
  const lines = grades.filter(isUnsettled).map((grade) => `${describeStudent(grade)}: ${grade.reason}`);
  return section("No verdict from this run (this is not a zero):", lines);
}

export function changes(earlier: Run["students"], grades: Grade[]): string[] {
  if (earlier.length === 0) return [];
  const before = new Map(earlier.map(({ id, score }) => [id, score]));
  const present = new Set(grades.map(({ student }) => student));
  const scoreBefore = (id: string): number | string => (before.has(id) ? (before.get(id) ?? "none") : "new");
  const changed = grades
    .filter(({ student, score }) => before.get(student) !== score)
    .map((it) => `${describeStudent(it)}: ${scoreBefore(it.student)} -> ${it.score ?? "none"}`);
  const gone = [...before.keys()].filter((id) => !present.has(id));
  return [
    ...(changed.length === 0 ? ["No score changed."] : section("Scores that changed:", changed)),
    ...section("No longer among the submissions:", gone),
  ];
}

export function gradebookLines({
  count,
  excused,
  notInGradebook,
  withoutSubmission,
  unclear,
}: Filled): string[] {
  return [
    `Filled in ${plural(count, "score")} in the gradebook.`,
    ...section("Submitted, but not in the gradebook:", notInGradebook),
    ...section("In the gradebook with no submission, and left as they were:", withoutSubmission),
    ...section("Not matched to one row of their own, and left as they were:", unclear),
    ...section("Excused, and left as they were:", excused),
  ];
}

function section(heading: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [heading, ...lines.map((line) => `  ${line}`)];
}
