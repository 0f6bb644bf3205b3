// The instructor's files that treat single students differently: extensions and overrides.
import { DECISIONS, type Override } from "../results.ts";
import { complain, parseNumber, readTable, requireWithinHeader, textAt, unguarded } from "./table.ts";
import { dayOrderOf, type Moment, parseTime } from "./time.ts";

/** Lets a held score go out: the one that it names, or else whichever is held when it is given. */
export interface Acceptance extends Omit<Override, "score"> {
  accepts: number | null;
}

export type Decision = Override | Acceptance;

/** What one row says of a student. `place` names the file and the row. A null takes back what was said before. */
export interface Exception<T> {
  student: string;
  place: string;
  value: T | null;
}

export interface Exceptions<T> {
  rows: Exception<T>[];
  /** About rows that were skipped. */
  notes: string[];
}

const ACCEPTANCE = new RegExp(`^${DECISIONS.accept}(?: (.+))?$`, "i");

export function readExtensions(path: string | undefined): Exceptions<Moment> {
  const records = readRecords(path, ["student", "deadline"]);
  const order = dayOrderOf(records.rows.map(({ value }) => value?.[0] ?? ""));
  return converted(records, ([typed = ""], place) => {
    const moment = parseTime(typed, order);
    if ("problem" in moment) complain(place, `the deadline "${typed}" ${moment.problem}.`);
    // A spreadsheet saves 23:59 as 23:59:00.
    return moment.at % 60_000 === 0 ? { ...moment, end: moment.at + 59_999 } : moment;
  });
}

export function readOverrides(path: string | undefined, points: number): Exceptions<Decision> {
  const records = readRecords(path, ["student", "score", "reason", "feedback"]);
  return converted(records, ([typed = "", reason = "", feedback], place): Decision => {
    const words = { reason, ...(feedback && { feedback }) };
    const [isAcceptance, number = typed] = ACCEPTANCE.exec(typed) ?? [];
    if (isAcceptance && number === typed) return { accepts: null, ...words };
    const score = parseNumber(number);
    if (score === undefined || score < 0 || score > points) {
      const others = `"${DECISIONS.accept}" or "${DECISIONS.undo}"`;
      complain(place, `the score "${typed}" is not a number from 0 to ${points}, ${others}.`);
    }
    return isAcceptance ? { accepts: score, ...words } : { score, ...words };
  });
}

function converted<T>(
  { rows, notes }: Exceptions<string[]>,
  convert: (texts: string[], place: string) => T,
): Exceptions<T> {
  return { rows: rows.map((row) => ({ ...row, value: row.value && convert(row.value, row.place) })), notes };
}

/** The first column names the student. The first two must be there. */
function readRecords(path: string | undefined, columns: string[]): Exceptions<string[]> {
  const { rows, notes }: Exceptions<string[]> = { rows: [], notes: [] };
  if (path === undefined) return { rows, notes };
  const fold = (name: string): string => name.toLowerCase().replace(/^student[ _-]?id$/, "student");
  const isHeader = (names: string[]): boolean =>
    columns.slice(0, 2).every((it) => names.map(fold).includes(it));
  const table = readTable(path, isHeader, `the columns ${columns.slice(0, 3).join(", ")}`);
  const folded = table.names.map(fold);
  const repeated = columns.find((it) => folded.indexOf(it) !== folded.lastIndexOf(it));
  if (repeated !== undefined) complain(path, `two columns are named "${repeated}".`);
  for (const row of table.rows) {
    const place = requireWithinHeader(table, row);
    const [student = "", ...texts] = columns.map((it) => unguarded(textAt(row, folded.indexOf(it))));
    if (texts[0] === "") notes.push(`${place} was skipped: its ${columns[1]} is blank.`);
    else if (student === "") complain(place, "it names no student.");
    else rows.push({ student, place, value: texts[0]?.toLowerCase() === DECISIONS.undo ? null : texts });
  }
  return { rows, notes };
}
