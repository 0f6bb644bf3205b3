// The instructor's files that treat single students differently: extensions and overrides.
import { MAX_SCORE } from "../../model/report.ts";
import type { Student } from "../submission.ts";
import { indexById } from "./ids.ts";
import { complain, parseNumber, readTable, textAt } from "./table.ts";
import { type Moment, parseTime } from "./time.ts";

export interface Override {
  score: number;
  reason: string;
}

/** What one row says of a student. `place` names the file and the row. */
export interface Exception<T> {
  student: string;
  place: string;
  value: T;
}

export function readExtensions(path: string): Exception<Moment>[] {
  return readRecords(path, ["student", "deadline"], ([typed = ""], place) => {
    const moment = parseTime(typed);
    return "problem" in moment ? complain(place, `the deadline "${typed}" ${moment.problem}.`) : moment;
  });
}

export function readOverrides(path: string): Exception<Override>[] {
  return readRecords(path, ["student", "score", "reason"], ([typed = "", reason = ""], place) => {
    const score = parseNumber(typed);
    if (score !== undefined && score >= 0 && score <= MAX_SCORE) return { score, reason };
    return complain(place, `the score "${typed}" is not a number from 0 to ${MAX_SCORE}.`);
  });
}

/** The first column names the student. The first two must be there. */
function readRecords<T>(
  path: string,
  columns: string[],
  read: (texts: string[], place: string) => T,
): Exception<T>[] {
  const fold = (name: string): string => name.toLowerCase().replace(/^student[ _-]?id$/, "student");
  const isHeader = (names: string[]): boolean =>
    columns.slice(0, 2).every((it) => names.map(fold).includes(it));
  const { names, rows, separator } = readTable(path, isHeader, `the columns ${columns.join(", ")}`);
  const folded = names.map(fold);
  const repeated = columns.find((it) => folded.indexOf(it) !== folded.lastIndexOf(it));
  if (repeated !== undefined) complain(path, `two columns are named "${repeated}".`);
  return rows.map((row) => {
    const place = `${path}, row ${row.number}`;
    const [student = "", ...texts] = columns.map((column) => textAt(row, folded.indexOf(column)));
    if (row.cells.slice(names.length).some(({ text }) => text !== ""))
      complain(
        place,
        `it has more cells than the header. Put quotes around a value that holds "${separator}".`,
      );
    if (student === "") complain(place, "it names no student.");
    return { student, place, value: read(texts, place) };
  });
}

/** Gives each row to its student. A row that fits nobody, or several, becomes a warning. */
export function assign<T>(
  exceptions: Exception<T>[],
  students: Student[],
): { values: Map<Student, T>; warnings: string[] } {
  const [byId, byEmail] = [indexById(students, (it) => it.id), indexById(students, (it) => it.email)];
  const values = new Map<Student, T>();
  const warnings: string[] = [];
  for (const { student: id, place, value } of exceptions) {
    const [student, twin] = byId(id).length > 0 ? byId(id) : byEmail(id);
    if (student === undefined || twin !== undefined) {
      warnings.push(`${place} was not used: ${twin ? "more than one" : "no"} submission has the id "${id}".`);
      continue;
    }
    if (JSON.stringify(values.get(student) ?? value) !== JSON.stringify(value))
      complain(place, `an earlier row says something else about "${id}". Keep one of them.`);
    values.set(student, value);
  }
  return { values, warnings };
}
