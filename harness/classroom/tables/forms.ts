// How each course site lays out its file of grades.
import { distinct } from "../collections.ts";
import type { GradebookLine } from "../people/person.ts";
import { parseNumber, type Row, type Table, textAt } from "./table.ts";

export interface Form {
  site?: "canvas" | "moodle" | "brightspace" | "blackboard";
  /** The columns that tell who a row is about, the site's own first. `kind` is a Person's `Id.column`. */
  ids: { kind: string; of(row: Row): string }[];
  nameOf(row: Row): string;
  /** What the assignment is out of, where the file says. */
  maximum?: number;
  /** The labels of a scale, which the site takes in place of numbers. */
  scale?: string;
  /** The column of when each row was graded, if it is in a language that Moodle's import may not read. */
  foreignDates?: number;
  /** The columns that the site needs in an upload, beside the score's. */
  needed: number[];
  /** Comments are HTML on the site. With `isStripped`, its export holds only their text. */
  feedback?: { column: number; formatColumn?: number; isStripped?: boolean };
  /** What else the site says of a row's work. */
  detailsOf?(row: Row): Partial<GradebookLine> & { sharedNames?: string[] };
}

export const ID_HEADER =
  /^(id|identifier|sis user id|sis login id|integration id|student id|sid|id number|org ?defined ?id|username|e-?mail( address)?)$/i;
export const NAME_HEADER = /^(student( name)?|last ?name|first ?name|(full )?name|section)$/i;

export function columnsLike({ names }: Table, pattern: RegExp): number[] {
  return names.flatMap((name, column) => (pattern.test(name.normalize("NFKC")) ? [column] : []));
}

export function idIn({ names }: Table, column: number): Form["ids"][number] {
  // Brightspace writes a `#` before each id.
  return { kind: `gradebook ${names[column]}`, of: (row) => textAt(row, column).replace(/^#/, "") };
}

/** Any table with a column of ids. */
export function plainForm(table: Table): Form {
  // The id that is shown does not depend on the order of the columns.
  const ids = distinct(
    [/^org ?defined ?id$/i, /^username$/i, ID_HEADER].flatMap((it) => columnsLike(table, it)),
  );
  const [whole] = columnsLike(table, /^(student( name)?|(full )?name)$/i);
  const parts =
    whole === undefined
      ? [/^first ?name$/i, /^last ?name$/i].flatMap((it) => columnsLike(table, it))
      : [whole];
  return {
    ids: ids.map((column) => idIn(table, column)),
    nameOf: (row) =>
      parts
        .map((column) => textAt(row, column))
        .join(" ")
        .trim(),
    needed: [...ids, ...columnsLike(table, NAME_HEADER)],
  };
}

export function canvasForm(table: Table, column: number): Form | undefined {
  const [own] = columnsLike(table, /^id$/i);
  if (own === undefined) return undefined;
  const plain = plainForm(table);
  // The row "Points Possible", in whatever language, is the one that has points and is nobody's.
  const possible = table.rows.find(
    (row) => plain.ids.every(({ of }) => of(row) === "") && /\d/.test(textAt(row, column)),
  );
  return {
    ...plain,
    site: "canvas",
    ids: [
      { ...idIn(table, own), kind: "canvas" },
      ...plain.ids.filter(({ kind }) => kind !== idIn(table, own).kind),
    ],
    maximum: possible && parseNumber(textAt(possible, column)),
    needed: [0, ...plain.needed, ...columnsLike(table, /^root account$/i)],
    detailsOf: (row) => ({
      isUnassigned:
        textAt(row, column) === "N/A" || /^(student,? test|test student)$/i.test(plain.nameOf(row)),
    }),
  };
}

export function brightspaceForm(table: Table, column: number): Form | undefined {
  const end = columnsLike(table, /^end.?of.?line.?indicator$/i);
  if (end.length === 0) return undefined;
  return {
    ...plainForm(table),
    site: "brightspace",
    maximum: parseNumber(
      /Max.?Points\W*([\d.,]+)/i.exec(table.names[column]?.normalize("NFKC") ?? "")?.[1] ?? "",
    ),
    needed: [...columnsLike(table, /^(org ?defined ?id|username)$/i), ...end],
  };
}

export function blackboardForm(table: Table, column: number): Form | undefined {
  const header = table.names[column] ?? "";
  if (!/\|\d+$/.test(header)) return undefined;
  const [[feedback], [formatColumn]] = [
    columnsLike(table, /^feedback to learner$/i),
    columnsLike(table, /^feedback format$/i),
  ];
  // In another language, the last name, the first name and the username still come first.
  const byPlace: Form = {
    ids: [idIn(table, 2)],
    nameOf: (row) => `${textAt(row, 1)} ${textAt(row, 0)}`,
    needed: [0, 1, 2],
  };
  return {
    ...(columnsLike(table, /^username$/i).length > 0 || column < 3 ? plainForm(table) : byPlace),
    site: "blackboard",
    maximum: parseNumber(/\[[^[\]\d]*([\d.,]+)[^[\]]*\] ?\|\d+$/.exec(header)?.[1] ?? ""),
    feedback: feedback === undefined ? undefined : { column: feedback, formatColumn },
  };
}
