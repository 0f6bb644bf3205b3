import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { GraderFault } from "../../model/fault.ts";
import { type Lossless, lossless } from "./encoding.ts";

export interface TableCell {
  /** Trimmed, and on one line. */
  text: string;
  /** Its place in the raw file, with its quotes. */
  start: number;
  end: number;
}

export interface Row {
  /** As a spreadsheet counts, from 1. */
  number: number;
  cells: TableCell[];
  hasBadQuotes: boolean;
}

export interface Table {
  path: string;
  file: Lossless;
  separator: string;
  /** The header's texts. */
  names: string[];
  /** The rows below the header that are not blank. */
  rows: Row[];
}

const WORKBOOK_MARKS = ["PK\x03\x04", "\xd0\xcf\x11\xe0"];
const SEPARATORS = [",", ";", "\t", "|"];

/**
 * Reads a CSV file as spreadsheets save it. The header is the first row that `isHeader` accepts under any
 * separator. `wanted` says what that is, for the message when there is none.
 */
export function readTable(path: string, isHeader: (names: string[]) => boolean, wanted: string): Table {
  const file = lossless(readBytes(path));
  if (WORKBOOK_MARKS.some((mark) => file.raw.startsWith(mark)))
    complain(path, "this is a workbook. Save it as CSV.");
  const textsOf = (row: Row): string[] => row.cells.map(({ text }) => text);
  for (const separator of SEPARATORS) {
    const all = parseRows(file, separator);
    const header = all.find((row) => isHeader(textsOf(row)));
    if (header === undefined) continue;
    const rows = all.filter((row) => row.number > header.number && /[\p{L}\p{N}]/u.test(textsOf(row).join()));
    const broken = rows.find((row) => row.hasBadQuotes);
    if (broken !== undefined) complain(`${path}, row ${broken.number}`, "a quotation mark is out of place.");
    return { path, file, separator, names: textsOf(header), rows };
  }
  const isEmpty = file.raw.slice(file.start).trim() === "";
  return complain(path, `${isEmpty ? "the file is empty" : "no header row was found"}. It needs ${wanted}.`);
}

export function complain(place: string, problem: string): never {
  throw new GraderFault("usage", `${place}: ${problem}`);
}

/** Throws if a separator in a value has shifted the row's cells. Returns the row's place, for other complaints. */
export function requireWithinHeader({ path, names, separator }: Table, row: Row): string {
  const place = `${path}, row ${row.number}`;
  if (row.cells.slice(names.length).some(({ text }) => text !== ""))
    complain(
      place,
      `it has more cells than the header. Put quotes around a value that holds "${separator}".`,
    );
  return place;
}

export function textAt(row: Row, column: number): string {
  return row.cells[column]?.text ?? "";
}

/** A number with either decimal mark. */
export function parseNumber(text: string): number | undefined {
  const plain = text.normalize("NFKC").replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : undefined;
}

function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    return complain(path, `the file cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}

function parseRows({ raw, start, decode }: Lossless, separator: string): Row[] {
  // Each change keeps every character's place: line ends become one kind, and spaces move inside a quote.
  const quoted = new RegExp(`(?<=^|[${separator}\\n])( *)"([^"]*(?:""[^"]*)*)"`, "g");
  const text = raw.slice(start).replaceAll("\r", "\n").replace(quoted, '"$1$2"');
  const rows: Row[] = [];
  let offset = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    step({ data, errors, meta }) {
      const isRestOfLineEnd = raw.startsWith("\r\n", start + offset - 1) && offset > 0;
      const cells = data.map((value): TableCell => {
        const from = offset;
        const end = endOfCell(text, from, value, separator);
        offset = end + 1;
        return {
          text: decode(value).replace(/\s+/g, " ").trim().normalize(),
          start: start + from,
          end: start + end,
        };
      });
      if (!isRestOfLineEnd) rows.push({ number: rows.length + 1, cells, hasBadQuotes: errors.length > 0 });
      offset = meta.cursor;
    },
  });
  return rows;
}

function endOfCell(text: string, start: number, value: string, separator: string): number {
  if (text[start] !== '"') return start + value.length;
  let end = start + `"${value.replaceAll('"', '""')}"`.length;
  while (end < text.length && text[end] !== separator && text[end] !== "\n") end++;
  return end;
}
