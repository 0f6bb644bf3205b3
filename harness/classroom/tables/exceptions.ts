// The instructor's files that treat single students differently: extensions and overrides.
import type { Override } from "../results.ts";
import { complain, parseNumber, readTable, requireWithinHeader, textAt } from "./table.ts";
import { type Moment, parseTime } from "./time.ts";

/** What one row says of a student. `place` names the file and the row. */
export interface Exception<T> {
  student: string;
  place: string;
  value: T;
}

export interface Exceptions<T> {
  rows: Exception<T>[];
  /** About rows that were skipped. */
  notes: string[];
}

export function readExtensions(path: string | undefined): Exceptions<Moment> {
  return readRecords(path, ["student", "deadline"], ([typed = ""], place) => {
    const moment = parseTime(typed);
    return "problem" in moment ? complain(place, `the deadline "${typed}" ${moment.problem}.`) : moment;
  });
}

export function readOverrides(path: string | undefined, points: number): Exceptions<Override> {
  return readRecords(path, ["student", "score", "reason"], ([typed = "", reason = ""], place) => {
    const score = parseNumber(typed);
    if (score !== undefined && score >= 0 && score <= points) return { score, reason };
    return complain(place, `the score "${typed}" is not a number from 0 to ${points}.`);
  });
}

/** The first column names the student. The first two must be there. */
function readRecords<T>(
  path: string | undefined,
  columns: string[],
  read: (texts: string[], place: string) => T,
): Exceptions<T> {
  const { rows, notes }: Exceptions<T> = { rows: [], notes: [] };
  if (path === undefined) return { rows, notes };
  const fold = (name: string): string => name.toLowerCase().replace(/^student[ _-]?id$/, "student");
  const isHeader = (names: string[]): boolean =>
    columns.slice(0, 2).every((it) => names.map(fold).includes(it));
  const table = readTable(path, isHeader, `the columns ${columns.join(", ")}`);
  const folded = table.names.map(fold);
  const repeated = columns.find((it) => folded.indexOf(it) !== folded.lastIndexOf(it));
  if (repeated !== undefined) complain(path, `two columns are named "${repeated}".`);
  for (const row of table.rows) {
    const place = requireWithinHeader(table, row);
    const [student = "", ...texts] = columns.map((column) => textAt(row, folded.indexOf(column)));
    if (texts[0] === "") notes.push(`${place} was skipped: its ${columns[1]} is blank.`);
    else if (student === "") complain(place, "it names no student.");
    else rows.push({ student, place, value: read(texts, place) });
  }
  return { rows, notes };
}
