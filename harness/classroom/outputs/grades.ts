import Papa from "papaparse";
import { inertLine } from "../../model/text.ts";
import type { Grade } from "../grade.ts";

const COLUMNS: Record<string, (grade: Grade) => string | number | null | undefined> = {
  student: (it) => it.student,
  name: (it) => it.name,
  score: (it) => it.score,
  status: (it) => it.status,
  late: ({ late }) => (late === null ? null : ["no", "yes"][Number(late)]),
  reason: (it) => it.reason,
  graded_score: (it) => it.gradedScore,
  override: (it) => it.override?.score,
  submitted_at: (it) => it.submittedAt,
  commit: (it) => it.commit,
  later_commits: (it) => it.laterCommits,
};

/** What a spreadsheet would take for the start of a formula. */
const FORMULA = /^\s*[-+=@－＋＝＠]/;

export function renderGrades(grades: Grade[]): string {
  const rows = grades.map((grade) =>
    Object.values(COLUMNS).map((cell) => inertLine(String(cell(grade) ?? ""))),
  );
  const options = { newline: "\n", escapeFormulae: FORMULA, quotes: (text: string) => text.includes(";") };
  return `${Papa.unparse([Object.keys(COLUMNS), ...rows], options)}\n`;
}
