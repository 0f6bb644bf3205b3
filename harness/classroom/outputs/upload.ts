// `upload.csv`: only the cells that we mean to change, since a site undoes whatever differs from what it holds now.
import { escapeMarkup } from "../../model/text.ts";
import type { Graded } from "../class.ts";
import { distinct } from "../collections.ts";
import type { Form } from "../tables/forms.ts";
import type { Gradebook } from "../tables/gradebook.ts";
import { textAt } from "../tables/table.ts";
import { renderCsv } from "./tables.ts";

/** Moodle writes a lone `-` for no time, and must get it back. */
const FORMULA = /^\s*[-+=@－＋＝＠]./;
/** Moodle's export drops every tag, so words must show where our report is. */
const [OPENING, CLOSING] = ["[nimgrade report]", "[end of nimgrade report]"];
const OUR_REPORT = /<pre class="nimgrade">.*<\/pre>|\[nimgrade report\].*\[end of nimgrade report\]/s;
/** A report of the first releases, from after the student's id. They had only tags around it. */
const UNMARKED_REPORT = String.raw`(?: \([^\n]{0,200}?\))?(?:For the group's submission, .{1,200}?)?(?:nimgrade\s+\S|Override \(|Nothing was handed in|No submission is known).*(?:\d (?:checks? )?passed\.|Final score: [\d.]+/[\d.]+)`;

/** Always UTF-8 with commas, which every site reads. */
export function renderUpload(book: Gradebook, students: Graded[]): string {
  const { names, column: scoreColumn, form } = book;
  const { column: commentColumn, formatColumn } = form.feedback ?? {};
  const columns = distinct(
    [...form.needed, scoreColumn, commentColumn ?? [], formatColumn ?? []].flat(),
  ).sort((a, b) => a - b);
  const mark = decimalMarkOf(book);
  const rows = students
    .flatMap((graded) =>
      graded.student.person?.line ? [{ graded, row: graded.student.person.line.row }] : [],
    )
    .sort((a, b) => a.row.number - b.row.number)
    .map(({ graded, row }) =>
      columns.map((column) => {
        if (column === scoreColumn) return String(graded.grade.score).replace(".", mark);
        if (column === commentColumn) return withReport(row.verbatim[column] ?? "", graded, form);
        return column === formatColumn ? "SMART_TEXT" : textAt(row, column);
      }),
    );
  return renderCsv([columns.map((column) => names[column]), ...rows], FORMULA);
}

function decimalMarkOf({ rows, separator }: Gradebook): string {
  const example = rows.flatMap((row) => row.cells).find((text) => /^\d+[.,]\d\d?$/.test(text));
  return example?.replace(/\d/g, "") ?? (separator === ";" ? "," : ".");
}

/** Both Moodle and Blackboard show a comment as HTML. What a person wrote there stays, and our earlier report goes. */
function withReport(comment: string, { text, ids }: Graded, { feedback }: Form): string {
  const names = ids.map((id) =>
    id.replace(/[^\p{L}\p{N}]/gu, (it) => `\\u{${it.codePointAt(0)?.toString(16)}}`),
  );
  const unmarked = new RegExp(`(?:${names.join("|")})${UNMARKED_REPORT}`, "su");
  const theirs = comment
    .split(OUR_REPORT.test(comment) ? OUR_REPORT : unmarked)
    .map((it) => it.trim())
    .filter(Boolean)
    .join(feedback?.isStripped ? "\n" : " ");
  const escaped = theirs.replace(/[&<>]/g, escapeMarkup).replaceAll("\n", "<br>");
  // As entities, these characters mean nothing to a spreadsheet or a terminal, and the site shows them as they were.
  const html = (feedback?.isStripped ? escaped : theirs).replace(
    /^[-+=@－＋＝＠]|[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (it) => `&#${it.codePointAt(0)};`,
  );
  const report = escapeMarkup([OPENING, text.trimEnd(), CLOSING].join("\n")).replaceAll("\n", "<br>");
  return `${html}<pre class="nimgrade">${report}</pre>`;
}

/** What Moodle's import may pass over in silence. */
export function importTraps({ form }: Gradebook, students: Graded[]): string[] {
  if (form.site !== "moodle") return [];
  const isRegraded = ({ student }: Graded): boolean =>
    /\p{Nd}/u.test(student.person?.line?.row.cells[form.foreignDates ?? -1] ?? "");
  const traps = [
    students.some(isRegraded) &&
      'Moodle cannot read this worksheet\'s dates when it imports them, and would skip those who were graded before. Tick "Allow updating records that have been modified more recently in Moodle than in the spreadsheet".',
    students.some(({ grade }) => grade.score === 0) &&
      "Some releases of Moodle skip a grade of 0 when they import. Check that the zeros have arrived, and enter any others by hand.",
  ];
  return traps.filter((it) => it !== false);
}
