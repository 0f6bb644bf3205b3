// The CSV files that are for the instructor.
import Papa from "papaparse";
import { inertLine } from "../../model/text.ts";
import type { Graded } from "../class.ts";
import { distinct } from "../collections.ts";
import { type Grade, outcomeOf, type ReviewItem } from "../results.ts";
import { REVIEW_KINDS } from "../review/kinds.ts";

type Cell = string | number | null | undefined;

const COLUMNS: Record<string, (grade: Grade) => Cell> = {
  student: (it) => it.student,
  name: (it) => it.name,
  score: (it) => it.score,
  status: (it) => it.status,
  late: (it) => yesOrNo(it.late),
  reason: (it) => it.reason,
  graded_score: (it) => it.gradedScore,
  override: (it) => it.override?.score,
  submitted_at: (it) => it.submittedAt,
  commit: (it) => it.commit,
  later_commits: (it) => it.laterCommits,
  roster_name: (it) => it.rosterName,
  group: (it) => it.group,
  submission: (it) => it.submission,
  days_late: (it) => it.daysLate,
  points: (it) => it.points,
  excused: (it) => yesOrNo(it.isExcused),
  outcome: outcomeOf,
  held: (it) => it.held.join(" "),
};

/** What a spreadsheet would take for the start of a formula. */
const FORMULA = /^\s*[-+=@－＋＝＠]/;

export function renderGrades(grades: Grade[]): string {
  return renderCsv([
    Object.keys(COLUMNS),
    ...grades.map((grade) => Object.values(COLUMNS).map((cell) => cell(grade))),
  ]);
}

export function renderReview(items: ReviewItem[], grades: Grade[]): string {
  const held = new Map(grades.map((it) => [it.student, it.held]));
  return renderCsv([
    ["student", "kind", "detail", "holds_score", "what_to_do"],
    ...items.map(({ student, kind, detail }) => {
      const holds = held.get(student)?.includes(kind) ?? false;
      const release = holds ? ` To let the score go out as it is, give --accept ${kind}.` : "";
      return [student, kind, detail, yesOrNo(holds), REVIEW_KINDS[kind].remedy + release];
    }),
  ]);
}

/** A suite fails unless all of its checks ran and passed. `scored` are the assignment's, in their order. */
export function renderSuites(all: Graded[], scored: string[]): string {
  const seen = distinct(all.flatMap(({ suites }) => [...(suites?.keys() ?? [])]));
  const names = [...seen.filter((name) => !scored.includes(name)), ...scored];
  const rows = all.map(({ grade, suites }) => [
    grade.student,
    ...names.map((name) => suites && markOf(suites, name)),
  ]);
  return renderCsv([["student", ...names], ...rows]);
}

/** A report leaves out what is not scored, and has nothing but the load where there was no file. */
function markOf(suites: Map<string, boolean>, name: string): Cell {
  const isPass = suites.get(name);
  if (isPass === undefined && suites.get("load")) return null;
  return isPass ? "pass" : "fail";
}

export function renderCsv(rows: Cell[][], formula = FORMULA): string {
  const texts = rows.map((row) => row.map((cell) => inertLine(String(cell ?? ""))));
  const options = { newline: "\n", escapeFormulae: formula, quotes: (text: string) => text.includes(";") };
  return `${Papa.unparse(texts, options)}\n`;
}

function yesOrNo(value: boolean | null): Cell {
  return value === null ? null : ["no", "yes"][Number(value)];
}
