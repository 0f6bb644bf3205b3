import { readFileSync, statSync } from "node:fs";
import Papa from "papaparse";
import { GraderFault } from "../../model/fault.ts";
import { plural } from "../../model/text.ts";
import { decode } from "../../source/decode.ts";
import { MIB } from "../sources/limits.ts";

export interface Row {
  /** As a spreadsheet counts, from 1. */
  number: number;
  /** Trimmed, and each on one line. */
  cells: string[];
  /** The cells as they were written. */
  verbatim: string[];
}

export interface Table {
  path: string;
  separator: string;
  /** The header's texts. */
  names: string[];
  /** The rows below the header that are not blank. */
  rows: Row[];
}

const MAX_ROWS = 50_000;
const MAX_BYTES = 64 * MIB;
const WORKBOOK_MARKS = ["PK\x03\x04", "\xd0\xcf\x11\xe0"];
const SEPARATORS = [",", ";", "\t", "|"];

/**
 * Reads a CSV file as spreadsheets save it. The header is the first row that `isHeader` accepts under any
 * separator. `wanted` says what that is, for the message when there is none.
 */
export function readTable(path: string, isHeader: (names: string[]) => boolean, wanted: string): Table {
  const bytes = readBytes(path);
  if (WORKBOOK_MARKS.includes(bytes.toString("latin1", 0, 4)))
    complain(path, "this is a workbook. Save it as CSV.");
  const text = decode(bytes)
    .replace(/^\ufeff+|\0/g, "")
    .replace(/\r\n?/g, "\n");
  for (const separator of SEPARATORS) {
    const [header, ...rows] = rowsFromHeader(path, text, separator, isHeader);
    if (header !== undefined) return { path, separator, names: header.cells, rows };
  }
  const problem = text.trim() === "" ? "the file is empty" : "no header row was found";
  return complain(path, `${problem}. It needs ${wanted}.`);
}

function rowsFromHeader(
  path: string,
  text: string,
  separator: string,
  isHeader: (names: string[]) => boolean,
): Row[] {
  // People type a space between a comma and a quote, which the parser takes only inside the quote.
  const quoted = new RegExp(`(?<=^|[${separator}\\n])( *)"([^"]*(?:""[^"]*)*)"`, "g");
  const rows: Row[] = [];
  let number = 0;
  Papa.parse<string[]>(text.replace(quoted, '"$1$2"'), {
    delimiter: separator,
    newline: "\n",
    step({ data: verbatim, errors }, parser) {
      number += 1;
      if (rows.length === 0 && number > MAX_ROWS) parser.abort();
      if (!verbatim.some((cell) => /[\p{L}\p{N}]/u.test(cell))) return;
      const cells = verbatim.map((cell) => cell.replace(/\s+/g, " ").trim().normalize());
      if (rows.length === 0 && !isHeader(cells)) return;
      if (rows.length > 0 && errors.length > 0)
        complain(`${path}, row ${number}`, "a quotation mark is out of place.");
      if (rows.length > MAX_ROWS) complain(path, `it has more than the limit of ${plural(MAX_ROWS, "row")}.`);
      rows.push({ number, cells, verbatim });
    },
  });
  return rows;
}

function readBytes(path: string): Buffer {
  try {
    if (statSync(path).size <= MAX_BYTES) return readFileSync(path);
  } catch (error) {
    complain(path, `the file cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
  return complain(path, `it is larger than the limit of ${MAX_BYTES / MIB} MiB.`);
}

export function complain(place: string, problem: string): never {
  throw new GraderFault("usage", `${place}: ${problem}`);
}

export function placeOf({ path }: Pick<Table, "path">, row: Row): string {
  return `${path}, row ${row.number}`;
}

/** Throws if a separator in a value has shifted the row's cells. Returns the row's place, for other complaints. */
export function requireWithinHeader(table: Table, row: Row): string {
  const place = placeOf(table, row);
  if (row.cells.slice(table.names.length).some(Boolean))
    complain(
      place,
      `it has more cells than the header. Put quotes around a value that holds "${table.separator}".`,
    );
  return place;
}

export function textAt(row: Row, column: number): string {
  return row.cells[column] ?? "";
}

/** A text without the quote that keeps a spreadsheet from taking it for a formula. */
export function unguarded(text: string): string {
  return text.replace(/^'(?=\s*[-+=@－＋＝＠])/, "");
}

/** A number with either decimal mark. */
export function parseNumber(text: string): number | undefined {
  const plain = text.normalize("NFKC").replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : undefined;
}
