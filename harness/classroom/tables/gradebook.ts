import { suggestion } from "../../model/suggestion.ts";
import type { Person } from "../people/person.ts";
import type { Site } from "../submission.ts";
import {
  blackboardForm,
  brightspaceForm,
  canvasForm,
  columnsLike,
  type Form,
  ID_HEADER,
  NAME_HEADER,
  plainForm,
} from "./forms.ts";
import { complain, placeOf, type Row, readTable, type Table, textAt } from "./table.ts";
import { moodleForm } from "./worksheet.ts";

/** A course site's file of grades, with a row for each student. */
export interface Gradebook extends Table {
  form: Form;
  /** The one to fill. */
  column: number;
  people: Person[];
}

/** The most particular come first. */
const FORMS = [brightspaceForm, blackboardForm, moodleForm, canvasForm];
/** What Canvas, Brightspace and Blackboard add to an assignment's title. */
const SUFFIX = /( ?[(（]\d+[)）]| Points Grade( <.*>)?|( ?\[[^[\]]*\])? ?\|\d+)$/i;
const NOT_A_STUDENT = /^(points possible|manual posting|muted)$/i;
const EXCUSED = /^(ex|excused|exempt)$/i;
export const AWAITS_GRADE = /^(needs (grading|marking)|in progress)$/i;
const SITES = "a file of grades from Canvas, Moodle, Brightspace or Blackboard";

export function readGradebook(path: string, wanted: string): Gradebook {
  const isHeader = (names: string[]): boolean =>
    names.filter(Boolean).length > 1 &&
    (names.some((name) => ID_HEADER.test(name)) || columnsNamed(names, wanted).length > 0);
  const table = readTable(path, isHeader, `the column "${wanted}", and the ids of ${SITES}`);
  const column = findColumn(table, wanted);
  const form = FORMS.map((formOf) => formOf(table, column)).find(Boolean) ?? plainForm(table);
  if (form.ids.length === 0) complain(path, `no column holds students' ids. Use ${SITES}.`);
  const all = table.rows.flatMap((row) => personIn(table, row, form, column) ?? []);
  // A row that somebody has added below the class, such as "Total", has a label and nothing else of a person's.
  const marksOf = ({ ids, name }: Person): number => ids.length + Number(name !== "");
  const last = all.findLastIndex((it) => marksOf(it) > 1 || /[\d@]/.test(it.id));
  const hasMore = all.some((it) => marksOf(it) > 1);
  return { ...table, form, column, people: hasMore ? all.slice(0, last + 1) : all };
}

function personIn(table: Table, row: Row, form: Form, column: number): Person | undefined {
  const ids = form.ids
    .map(({ kind, of }) => ({ column: kind, value: of(row) }))
    .filter(({ value }) => value !== "");
  const id = ids[0]?.value;
  if (id === undefined || NOT_A_STUDENT.test(textAt(row, 0))) return undefined;
  const name = form.nameOf(row);
  const { sharedNames = [], ...details } = form.detailsOf?.(row) ?? {};
  const line = {
    row,
    place: placeOf(table, row),
    cell: textAt(row, column),
    id,
    names: [name],
    isExcused: EXCUSED.test(textAt(row, column)),
    isUnassigned: false,
    hasAttempt: AWAITS_GRADE.test(textAt(row, column)),
    ...details,
  };
  const section = textAt(row, columnsLike(table, /^section$/i)[0] ?? -1);
  return { id, name, ids, group: null, section, sharedNames, isInRoster: false, line };
}

function columnsNamed(names: string[], wanted: string): number[] {
  const spellings: ((name: string) => string)[] = [(name) => name, (name) => name.toLowerCase()];
  const typed = wanted.replace(/\s+/g, " ").trim().normalize();
  const found = [names, names.map((name) => name.replace(SUFFIX, ""))].flatMap((candidates) =>
    spellings.map((spell) =>
      candidates.flatMap((name, index) => (spell(name) === spell(typed) ? [index] : [])),
    ),
  );
  return found.find((columns) => columns.length > 0) ?? [];
}

function findColumn({ path, names, rows }: Table, wanted: string): number {
  const [column, ...others] = columnsNamed(names, wanted);
  if (column === undefined) {
    const known = names.filter(Boolean).map((name) => name.replace(SUFFIX, ""));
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

/** A download's ids mean nothing in another kind of file, where the same number may be a stranger's. */
export function requireSameSite({ path, form }: Gradebook, site: Site): void {
  if (site === "canvas" && form.site !== site)
    complain(path, "a Canvas download needs Canvas's gradebook export, with its ID column, or a --roster.");
  if (site === "moodle" && form.site !== site)
    complain(
      path,
      "a Moodle download needs the assignment's grading worksheet, with its Identifier column, or a --roster.",
    );
}
