// What the dashboard shows of a class before any student is opened.
import { inertLine, shellWord } from "../../model/text.ts";
import { type ClassResults, type Grade, outcomeOf, type StudentResult } from "../results.ts";
import { digest } from "../verdicts/verdict.ts";
import { byCheck, byMistake } from "./cohorts.ts";
import { DASHBOARD_SCHEMA, OVERRIDES_FILE, type Overview, type StudentRow } from "./data.ts";

export function overviewOf(results: ClassResults): Overview {
  const { title, source, seed, points, scoresDocumentation, notes, warnings, students, review } = results;
  const { command, overridesPath, copies } = results;
  const places = new Map(students.map(({ grade }, index) => [grade.student, index]));
  return {
    schema: DASHBOARD_SCHEMA,
    title,
    source,
    seed,
    points,
    scoresDocumentation,
    notes: notes.map(inertLine),
    warnings: warnings.map(inertLine),
    command: `${command} --overrides ${shellWord(overridesPath ?? OVERRIDES_FILE)}`,
    overridesPath,
    rows: students.map(rowOf),
    copies: copies.map((group) => group.flatMap((student) => places.get(student) ?? [])),
    checks: byCheck(students),
    mistakes: byMistake(students),
    review: review.map(({ student, kind, detail }) => ({
      student: inertLine(student),
      kind,
      detail: inertLine(detail),
      index: places.get(student),
    })),
  };
}

function rowOf({ grade, ids, digest: work }: StudentResult): StudentRow {
  const { student, rosterName, email, group, score, points, daysLate, reason, override, held } = grade;
  const name = rosterName || grade.name || student;
  const outcome = outcomeOf(grade);
  return {
    student,
    name: inertLine(name),
    alias: grade.name === name ? "" : grade.name,
    ids: [...new Set([...ids, ...(email ? [email] : [])])].filter((id) => id !== student),
    group: inertLine(group ?? ""),
    // The gradebook gets no score for them.
    score: grade.isExcused ? null : score,
    outcome,
    override: override ?? undefined,
    held,
    basis: digest([work, grade.submittedAt, grade.gradedScore, score, points, outcome, override, held]).slice(
      0,
      16,
    ),
    lateness: describeLateness(grade),
    daysLate,
    reason: inertLine(reason),
  };
}

function describeLateness({ status, late }: Grade): StudentRow["lateness"] {
  if (late === null && status !== "missing") return "unknown";
  return late ? "late" : "no";
}
