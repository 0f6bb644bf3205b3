import { groupBy, highest } from "../collections.ts";
import { describeStudent, type Grade } from "../grade.ts";
import type { Platform } from "../submission.ts";
import type { Gradebook } from "../tables/gradebook.ts";
import { indexById } from "../tables/ids.ts";
import { type Row, textAt } from "../tables/table.ts";

export interface Filled {
  bytes: Buffer;
  /** How many cells got a score. */
  count: number;
  excused: string[];
  notInGradebook: string[];
  withoutSubmission: string[];
  /** Students who fit several rows, or share one. */
  unclear: string[];
}

const EXCUSED = /^(ex|excused)$/i;

/** The instructor's file with scores in one column, and every other byte as it was. */
export function fillGradebook(book: Gradebook, grades: Grade[], platform: Platform): Filled {
  const findRows = rowFinder(book, grades, platform);
  const found = grades.map((grade) => ({ grade, ...findRows(grade) }));
  const claims = groupBy(
    found.flatMap(({ rows }) => rows),
    (row) => row,
  );
  const scores = new Map<Row, number>();
  const lists: Omit<Filled, "bytes" | "count"> = {
    excused: [],
    notInGradebook: [],
    withoutSubmission: book.people.filter((row) => !claims.has(row)).map((row) => describeRow(book, row)),
    unclear: [],
  };
  for (const { grade, rows, isGroup } of found) {
    const isShared = rows.some((row) => claims.get(row)?.length !== 1);
    if (rows.length === 0) lists.notInGradebook.push(describeStudent(grade));
    else if (isShared || (rows.length > 1 && !isGroup)) lists.unclear.push(describeStudent(grade));
    else {
      for (const row of rows) {
        if (EXCUSED.test(textAt(row, book.column))) lists.excused.push(describeRow(book, row));
        else if (grade.score !== null) scores.set(row, grade.score);
      }
    }
  }
  return { bytes: withScores(book, scores), count: scores.size, ...lists };
}

function rowFinder(
  book: Gradebook,
  grades: Grade[],
  platform: Platform,
): (grade: Grade) => { rows: Row[]; isGroup: boolean } {
  const [own = () => [], ...others] = book.identities.map((identity) => indexById(book.people, identity));
  const groupColumn = book.names.findIndex((name) => /^group$/i.test(name));
  const groups = groupBy(book.people, (row) => textAt(row, groupColumn).replaceAll("_", " "));
  // One student's number in one column may be another's in the next, so all numbers are sought in one.
  const usesOwnIds = platform === "canvas" || platform === "moodle";
  // Another site knows students by the school's numbers, so of columns that fit equally the site's own id is last.
  const [first = own, ...rest] =
    platform === "gradescope" || platform === "blackboard" ? [...others, own] : [own, ...others];
  const best = usesOwnIds
    ? own
    : highest([first, ...rest], (find) => grades.filter((it) => find(it.student).length > 0).length);
  return ({ student, name, email }) => {
    // Moodle names a group's work after the group, with a number that may be a stranger's participant id.
    const members = platform === "moodle" && name !== "" ? groups.get(name) : undefined;
    if (members !== undefined) return { rows: members, isGroup: true };
    const words = [student, email ?? ""].filter((id) => /\D/.test(id));
    const tries = [best(student), ...words.flatMap((word) => [own, ...others].map((find) => find(word)))];
    return { rows: tries.find((rows) => rows.length > 0) ?? [], isGroup: false };
  };
}

function withScores(book: Gradebook, scores: Map<Row, number>): Buffer {
  const { file, separator, column } = book;
  const mark = decimalMark(book);
  const pieces: string[] = [];
  let copied = 0;
  for (const row of book.people) {
    const text = scores.get(row)?.toString().replace(".", mark);
    if (text === undefined) continue;
    const rowEnd = row.cells.at(-1)?.end ?? 0;
    const { start, end } = row.cells[column] ?? { start: rowEnd, end: rowEnd };
    const missingCells = separator.repeat(Math.max(column + 1 - row.cells.length, 0));
    const isQuoted = file.raw[start] === '"' || text.includes(separator);
    pieces.push(file.raw.slice(copied, start), missingCells, isQuoted ? `"${text}"` : text);
    copied = end;
  }
  return file.encode(pieces.join("") + file.raw.slice(copied));
}

function decimalMark({ rows, separator }: Gradebook): string {
  const example = rows.flatMap((row) => row.cells).find(({ text }) => /^\d+[.,]\d\d?$/.test(text));
  return example?.text.replace(/\d/g, "") ?? (separator === ";" ? "," : ".");
}

function describeRow({ names, identities }: Gradebook, row: Row): string {
  const id = identities.map((identity) => identity(row)).find(Boolean);
  const column = names.findIndex((name) => /^(student|full name|last ?name)$/i.test(name));
  return `${id} (${textAt(row, column < 0 ? 1 : column)})`;
}
