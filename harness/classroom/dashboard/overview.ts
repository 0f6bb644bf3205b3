// What the dashboard shows of a class before any student is opened.
import { inertLine } from "../../model/text.ts";
import { type ClassResults, type Grade, latenessOf } from "../results.ts";
import { byCheck, byMistake } from "./cohorts.ts";
import { DASHBOARD_SCHEMA, type Overview, type StudentRow } from "./data.ts";

export function overviewOf(results: ClassResults): Overview {
  const { title, source, seed, points, scoresDocumentation, notes, students, review } = results;
  const places = new Map(students.map(({ grade }, index) => [grade.student, index]));
  return {
    schema: DASHBOARD_SCHEMA,
    title,
    source,
    seed,
    points,
    scoresDocumentation,
    notes: notes.map(inertLine),
    rows: students.map(({ grade }) => rowOf(grade)),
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

function rowOf(grade: Grade): StudentRow {
  const { student, rosterName, email, group, score, daysLate, reason, override } = grade;
  const name = rosterName || grade.name || student;
  return {
    student: inertLine(student),
    name: inertLine(name),
    aliases: [grade.name, email].filter((alias) => alias && alias !== name).join(" "),
    group: inertLine(group ?? ""),
    // The gradebook gets no score for them.
    score: grade.isExcused ? null : score,
    outcome: outcomeOf(grade),
    isOverridden: override !== null,
    lateness: describeLateness(grade),
    daysLate,
    reason: inertLine(reason),
  };
}

function outcomeOf({ isExcused, status, override, score, points }: Grade): StudentRow["outcome"] {
  if (isExcused) return "excused";
  if (status === "missing" && override === null) return "missing";
  if (score === null) return "error";
  if (score >= points) return "passed";
  return score > 0 ? "partial" : "failed";
}

function describeLateness(grade: Grade): StudentRow["lateness"] {
  const isLate = grade.status === "missing" ? false : latenessOf(grade);
  if (isLate === null) return "unknown";
  return isLate ? "late" : "no";
}
