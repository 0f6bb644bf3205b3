import { MAX_SCORE } from "../../model/report.ts";
import { suggestion } from "../../model/suggestion.ts";
import type { Platform } from "../submission.ts";
import { complain, parseNumber, type Row, readTable, type Table, textAt } from "./table.ts";

/** A Canvas gradebook export or a Moodle grading worksheet. */
export interface Gradebook extends Table {
  platform?: "canvas" | "moodle";
  /** The one to fill. */
  column: number;
  /** The rows that are about a student. */
  people: Row[];
  /** The columns that tell who a row is about, the platform's own id first. */
  identities: Identity[];
  warnings: string[];
}

export type Identity = (row: Row) => string;

const ID_HEADER =
  /^(id|sis user id|sis login id|integration id|student id|sid|id number|username|email( address)?)$/i;
const NAME_HEADER = /^(student( name)?|last ?name|first ?name|full name|section|identifier)$/i;
const IDENTIFIER = /^identifier$/i;
/** `Participant 123`, in any language. */
const PARTICIPANT = /^\D+(\d+)$/;
const CANVAS_SUFFIX = / ?[(（]\d+[)）]$/;
const NOT_A_STUDENT = /^(points possible|manual posting|muted)$/i;

export function readGradebook(path: string, wanted: string): Gradebook {
  const isHeader = (names: string[]): boolean =>
    names.filter(Boolean).length > 1 &&
    (names.some((name) => ID_HEADER.test(name) || IDENTIFIER.test(name)) ||
      columnsNamed(names, wanted).length > 0);
  const table = readTable(
    path,
    isHeader,
    `the column "${wanted}", and the ids of a Canvas export or a Moodle worksheet`,
  );
  const column = findColumn(table, wanted);
  const { platform, identities } = identitiesOf(table);
  if (identities.length === 0)
    complain(
      path,
      "no column holds students' ids. Use a Canvas gradebook export or a Moodle grading worksheet.",
    );
  const people = table.rows.filter(
    (row) => !NOT_A_STUDENT.test(textAt(row, 0)) && identities.some((identity) => identity(row) !== ""),
  );
  return { ...table, platform, column, people, identities, warnings: checkPoints(table, column) };
}

function columnsNamed(names: string[], wanted: string): number[] {
  const spellings: ((name: string) => string)[] = [(name) => name, (name) => name.toLowerCase()];
  const typed = wanted.replace(/\s+/g, " ").trim().normalize();
  const found = [names, names.map((name) => name.replace(CANVAS_SUFFIX, ""))].flatMap((candidates) =>
    spellings.map((spell) =>
      candidates.flatMap((name, index) => (spell(name) === spell(typed) ? [index] : [])),
    ),
  );
  return found.find((columns) => columns.length > 0) ?? [];
}

function findColumn({ path, names, rows }: Table, wanted: string): number {
  const [column, ...others] = columnsNamed(names, wanted);
  if (column === undefined) {
    const known = names.filter(Boolean).map((name) => name.replace(CANVAS_SUFFIX, ""));
    return complain(path, `there is no column "${wanted}". ${suggestion(wanted, known)}`);
  }
  if (others.length > 0) {
    const all = [column, ...others].map((index) => `"${names[index]}"`).join(" or ");
    complain(path, `"${wanted}" could be ${all}. Give the whole name.`);
  }
  const name = names[column] ?? "";
  const isComputed = rows.some((row) => textAt(row, column) === "(read only)");
  if (ID_HEADER.test(name) || NAME_HEADER.test(name) || isComputed)
    complain(path, `"${name}" is not a column for an assignment's scores.`);
  return column;
}

function identitiesOf({ names, rows }: Table): Pick<Gradebook, "platform" | "identities"> {
  const inColumn =
    (column: number): Identity =>
    (row) =>
      textAt(row, column);
  const canvasId = names.findIndex((name) => /^id$/i.test(name));
  const others = names.flatMap((name, index) =>
    ID_HEADER.test(name) && index !== canvasId ? [inColumn(index)] : [],
  );
  if (canvasId >= 0) return { platform: "canvas", identities: [inColumn(canvasId), ...others] };
  // In another language, only the cells tell. The column is then the first.
  const identifier = names.findIndex((name) => IDENTIFIER.test(name));
  const participant: Identity = (row) => PARTICIPANT.exec(textAt(row, Math.max(identifier, 0)))?.[1] ?? "";
  const isMoodle = identifier >= 0 || (rows.length > 0 && rows.every((row) => participant(row) !== ""));
  return isMoodle ? { platform: "moodle", identities: [participant, ...others] } : { identities: others };
}

/** A download's ids mean nothing in another kind of file, where the same number may be a stranger's. */
export function requireSamePlatform(book: Gradebook, platform: Platform): void {
  if (platform === "canvas" && book.platform !== platform)
    complain(book.path, "a Canvas download needs Canvas's gradebook export, with its ID column.");
  if (platform === "moodle" && book.platform !== platform)
    complain(
      book.path,
      "a Moodle download needs the assignment's grading worksheet, with its Identifier column.",
    );
}

function checkPoints({ path, names, rows }: Table, column: number): string[] {
  const possible = rows.find((row) => /^points possible$/i.test(textAt(row, 0)));
  const maximum = names.findIndex((name) => /^maximum grade$/i.test(name));
  const points = parseNumber(possible ? textAt(possible, column) : (rows[0]?.cells[maximum]?.text ?? ""));
  if (points === undefined || points === MAX_SCORE) return [];
  return [
    `In ${path}, "${names[column]}" is out of ${points}. The scores written to it are out of ${MAX_SCORE}.`,
  ];
}
