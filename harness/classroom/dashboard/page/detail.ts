import { button, type Content, make, span, unpackJson } from "../../../reporters/html/dom.ts";
import { reportView } from "../../../reporters/html/report.ts";
import { tally } from "../../../reporters/wording.ts";
import { REVIEW_KINDS } from "../../results.ts";
import { type Detail, LOT_SIZE, lotId, type Overview, type ReviewRow, type StudentRow } from "../data.ts";
import { latenessBadge, outcomeBadges, scoreText } from "./parts.ts";

/** Opens one student's report and source. Escape closes it, and returns the focus. */
export async function showDetail({ rows, review, points }: Overview, index: number): Promise<void> {
  const row = rows[index];
  const detail = (await unpackJson<Detail[]>(lotId(index)))[index % LOT_SIZE];
  if (row === undefined || detail === undefined) return;
  const { element, revealFault } = reportView(detail.report, detail.excerpts, {
    before: [facts(row, detail), ...review.filter((item) => item.index === index).map(reviewNote)],
    after: [detail.text !== "" && textReport(detail.text)],
  });
  const title = row.name === row.student ? row.name : `${row.name} (${row.student})`;
  const dialog: HTMLDialogElement = make(
    "dialog",
    { ariaLabel: title, onclick: (event) => event.target === dialog && dialog.close() },
    make(
      "header",
      {},
      make("h2", {}, title),
      make(
        "p",
        {},
        row.score !== null && span(`score ${row.outcome}`, scoreText(row, points)),
        ...outcomeBadges(row),
        latenessBadge(row),
      ),
      button("plain close", () => dialog.close(), "Close"),
    ),
    make("div", { className: "contents" }, element),
  );
  document.querySelector("dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
  revealFault();
}

function facts({ reason, group }: StudentRow, { report, commit, submittedAt }: Detail): HTMLElement {
  const small = (...contents: Content[]): HTMLElement => make("p", { className: "detail" }, ...contents);
  return make(
    "div",
    {},
    reason && make("p", {}, reason),
    report &&
      report.status !== "error" &&
      small(`The checks gave ${report.score}/${report.maxScore}. ${tally(report)}`),
    group && small(`Group: ${group}`),
    submittedAt && small(`Handed in: ${submittedAt}`),
    commit && small("Commit: ", make("code", {}, commit)),
  );
}

function reviewNote({ kind, detail }: ReviewRow): HTMLElement {
  return make("p", { className: "caution" }, make("strong", {}, `${REVIEW_KINDS[kind]}: `), detail);
}

function textReport(text: string): HTMLElement {
  return make(
    "details",
    { className: "text" },
    make("summary", {}, "The text report, as the student gets it"),
    make("pre", { tabIndex: 0 }, text),
  );
}
