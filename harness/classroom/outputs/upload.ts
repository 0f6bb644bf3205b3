// `upload.csv`: only the cells that we mean to change, since a site undoes whatever differs from what it holds now.
import { escapeMarkup } from "../../model/text.ts";
import type { Graded } from "../class.ts";
import { distinct, groupBy } from "../collections.ts";
import type { GradebookLine } from "../people/person.ts";
import type { ReviewItem } from "../results.ts";
import type { Gradebook } from "../tables/gradebook.ts";
import { parseNumber, textAt } from "../tables/table.ts";
import { scoreSpeller } from "./gradebook.ts";
import type { Uploaded } from "./run-file.ts";
import { renderCsv } from "./tables.ts";

/** A score, and the gradebook's row for it. */
export interface Entry {
  graded: Graded;
  line: GradebookLine;
  score: number;
}

const NO_GRADE = /^(|-|n\/a|needs grading|in progress)$/i;
/** Moodle writes a lone `-` for no time, and must get it back. */
const FORMULA = /^\s*[-+=@－＋＝＠]./;
const OUR_COMMENT = /<pre class="nimgrade">.*?<\/pre>/g;

/** The scores that have a row to go to. An excused student's cell is left alone. */
export function entriesOf(all: Graded[]): Entry[] {
  return all.flatMap((graded) => {
    const [line, { score }] = [graded.student.person?.line, graded.grade];
    return line === undefined || line.isExcused || score === null ? [] : [{ graded, line, score }];
  });
}

/** Parts the entries that change a cell from those that would replace a grade of somebody else's. */
export function planUpload(
  { column }: Gradebook,
  entries: Entry[],
  ours: Uploaded[],
  replaces: boolean,
): { changes: Entry[]; kept: ReviewItem[] } {
  const earlier = groupBy(ours, ({ id }) => id);
  const [changes, kept]: [Entry[], ReviewItem[]] = [[], []];
  for (const entry of entries) {
    const { graded, line, score } = entry;
    const cell = textAt(line.row, column);
    // Blackboard writes `Needs Grading(7.00)` when a new attempt follows a grade.
    const held = parseNumber(cell.replace(/^.*\((.+)\)$/, "$1")) ?? Number.NaN;
    // Sites keep two decimals.
    const holds = (it: number): boolean => Math.abs(held - it) < 0.00501;
    // A zero that an earlier run gave may be for other files than those that are there now.
    if (holds(score) || (graded.grade.isKept && graded.grade.override === null && score === 0)) continue;
    if (replaces || NO_GRADE.test(cell) || earlier.get(line.id)?.some((it) => holds(it.score)))
      changes.push(entry);
    else {
      const detail = `The gradebook holds ${cell}, and this run gives ${score}. It is left out of upload.csv, unless you give --replace.`;
      kept.push({ student: graded.grade.student, kind: "kept-grade", detail });
    }
  }
  return { changes, kept };
}

/** Always UTF-8 with commas, which every site reads. */
export function renderUpload(book: Gradebook, changes: Entry[]): string {
  const { names, column: scoreColumn, form } = book;
  const { column: commentColumn, formatColumn } = form.feedback ?? {};
  const columns = distinct(
    [...form.needed, scoreColumn, commentColumn ?? [], formatColumn ?? []].flat(),
  ).sort((a, b) => a - b);
  const spell = scoreSpeller(book);
  const rows = changes
    .toSorted((a, b) => a.line.row.number - b.line.row.number)
    .map(({ graded, line: { row }, score }) =>
      columns.map((column) => {
        if (column === scoreColumn) return spell(score);
        if (column === commentColumn) return withReport(textAt(row, column), graded.text);
        return column === formatColumn ? "SMART_TEXT" : textAt(row, column);
      }),
    );
  return renderCsv([columns.map((column) => names[column]), ...rows], FORMULA);
}

/** Both Moodle and Blackboard show a comment as HTML. What a person wrote there stays. */
function withReport(comment: string, report: string): string {
  const html = escapeMarkup(report.trimEnd()).replaceAll("\n", "<br>");
  return `${comment.replace(OUR_COMMENT, "")}<pre class="nimgrade">${html}</pre>`;
}
