import type { Gradebook } from "../tables/gradebook.ts";
import type { Row } from "../tables/table.ts";

/** The instructor's file with scores in one column, and every other byte as it was. */
export function fillGradebook(book: Gradebook, scores: Map<Row, number>): Buffer {
  const { file, separator, column } = book;
  const spell = scoreSpeller(book);
  const pieces: string[] = [];
  let copied = 0;
  for (const row of book.rows) {
    const score = scores.get(row);
    if (score === undefined) continue;
    const text = spell(score);
    const rowEnd = row.cells.at(-1)?.end ?? 0;
    const { start, end } = row.cells[column] ?? { start: rowEnd, end: rowEnd };
    const missingCells = separator.repeat(Math.max(column + 1 - row.cells.length, 0));
    const isQuoted = file.raw[start] === '"' || text.includes(separator);
    pieces.push(file.raw.slice(copied, start), missingCells, isQuoted ? `"${text}"` : text);
    copied = end;
  }
  return file.encode(pieces.join("") + file.raw.slice(copied));
}

/** Returns a function that writes a score with the gradebook's own decimal mark. */
export function scoreSpeller({ rows, separator }: Gradebook): (score: number) => string {
  const example = rows.flatMap((row) => row.cells).find(({ text }) => /^\d+[.,]\d\d?$/.test(text));
  const mark = example?.text.replace(/\d/g, "") ?? (separator === ";" ? "," : ".");
  return (score) => String(score).replace(".", mark);
}
