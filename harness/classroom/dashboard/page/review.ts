import { someOf } from "../../../model/text.ts";
import { button, make, span } from "../../../reporters/html/dom.ts";
import { REVIEW_KINDS } from "../../review/kinds.ts";
import type { Overview, ReviewRow } from "../data.ts";
import type { Decide } from "./decide.ts";
import { select } from "./filters.ts";
import { firstFew, namesOf } from "./parts.ts";
import { openDialog } from "./view.ts";

const SHOWN_OF_A_KIND = 3;

/** The rows of review.csv, by kind, with the copies in their groups. */
export function reviewList({ review, rows, copies }: Overview, decide: Decide): HTMLElement {
  const drawItem = ({ student, kind, index = -1, detail }: ReviewRow): HTMLElement => {
    const row = rows[index];
    const who = row
      ? button("student", () => openDialog({ student: row.student }), row.name)
      : span("label", student);
    return make(
      "div",
      { className: "item" },
      make("p", {}, who, " ", row?.held.includes(kind) && span("badge held", "held"), " ", detail),
      row && decide(row),
    );
  };
  const drawGroup = (group: number[]): HTMLElement =>
    make(
      "div",
      { className: "item" },
      make(
        "p",
        {},
        span("label", someOf(namesOf(group, rows))),
        " The same apart from comments, layout and names.",
      ),
      button("plain", () => openDialog({ copies: rows[group[0] ?? 0]?.student }), "Compare"),
    );
  const kinds = Object.entries(REVIEW_KINDS).map(([kind, { title, remedy }]) => {
    const items = review.filter((item) => item.kind === kind);
    if (items.length === 0) return false;
    const words = [title, " ", span("badge error", String(items.length))];
    const hasStudents = items.some(({ index }) => index !== undefined);
    const heading = hasStudents ? [button("", () => select(`review ${kind}`), ...words)] : words;
    const list =
      kind === "copy"
        ? firstFew(copies, SHOWN_OF_A_KIND, drawGroup)
        : firstFew(items, SHOWN_OF_A_KIND, drawItem);
    return make(
      "div",
      { className: "kind" },
      make("div", {}, make("h3", {}, ...heading), make("p", { className: "detail" }, remedy)),
      make("div", {}, ...list),
    );
  });
  return make(
    "section",
    { className: "panel review", ariaLabel: "Review" },
    make("h2", {}, "Look at these before you publish"),
    ...kinds,
  );
}
