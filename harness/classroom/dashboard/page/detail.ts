// One student's report and source.
import { inertLine } from "../../../model/text.ts";
import { button, type Content, make, span, unpackJson } from "../../../reporters/html/dom.ts";
import { reportView } from "../../../reporters/html/report.ts";
import { tally } from "../../../reporters/wording.ts";
import { REVIEW_KINDS } from "../../review/kinds.ts";
import { type Detail, LOT_SIZE, lotId, type Overview, type ReviewRow, type StudentRow } from "../data.ts";
import type { Decide } from "./decide.ts";
import type { Sheet } from "./dialog.ts";
import { latenessBadge, outcomeBadges, scoreText } from "./parts.ts";
import { openDialog } from "./view.ts";

export async function detailOf(index: number): Promise<Detail | undefined> {
  return (await unpackJson<Detail[]>(lotId(index)))[index % LOT_SIZE];
}

export function titleOf({ name, student }: StudentRow): string {
  return name === student ? name : `${name} (${inertLine(student)})`;
}

export async function studentSheet(
  { rows, review, copies, points }: Overview,
  index: number,
  decide: Decide,
): Promise<Sheet | undefined> {
  const row = rows[index];
  const detail = row && (await detailOf(index));
  if (row === undefined || detail === undefined) return undefined;
  const { element, revealFault } = reportView(detail.report, detail.excerpts, {
    before: [
      facts(row, detail),
      ...review.filter((item) => item.index === index).map(reviewNote),
      copies.some((group) => group.includes(index)) &&
        button("link", () => openDialog({ copies: row.student }), "Compare the copies side by side"),
      decide(row),
    ],
    after: [detail.text !== "" && textReport(detail.text)],
  });
  const score = row.score !== null && span(`score ${row.outcome}`, scoreText(row, points));
  return {
    title: titleOf(row),
    beside: [score, ...outcomeBadges(row), latenessBadge(row)],
    body: element,
    onShown: revealFault,
  };
}

function facts({ reason, group }: StudentRow, { report, commit, handedIn }: Detail): HTMLElement {
  const small = (...contents: Content[]): HTMLElement => make("p", { className: "detail" }, ...contents);
  return make(
    "div",
    {},
    reason && make("p", {}, reason),
    report &&
      report.status !== "error" &&
      small(`The checks gave ${report.score}/${report.maxScore}. ${tally(report)}`),
    group && small(`Group: ${group}`),
    handedIn && small(`Handed in: ${handedIn}`),
    commit && small("Commit: ", make("code", {}, commit)),
  );
}

function reviewNote({ kind, detail }: ReviewRow): HTMLElement {
  return make("p", { className: "caution" }, make("strong", {}, `${REVIEW_KINDS[kind].title}: `), detail);
}

function textReport(text: string): HTMLElement {
  return make(
    "details",
    { className: "text" },
    make("summary", {}, "The text report, as the student gets it"),
    make("pre", { tabIndex: 0 }, text),
  );
}
