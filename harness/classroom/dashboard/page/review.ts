import { button, make, span } from "../../../reporters/html/dom.ts";
import { REVIEW_KINDS } from "../../results.ts";
import type { Overview, ReviewRow } from "../data.ts";
import { firstFew } from "./parts.ts";
import type { Open, Select } from "./table.ts";

const SHOWN_OF_A_KIND = 3;

/** The rows of review.csv, by kind. */
export function reviewList({ review, rows }: Overview, select: Select, open: Open): HTMLElement {
  const drawItem = ({ student, index, detail }: ReviewRow): HTMLElement => {
    const who =
      index === undefined ? span("label", student) : button("student", () => open(index), rows[index]?.name);
    return make("p", {}, who, " ", detail);
  };
  const kinds = Object.entries(REVIEW_KINDS).map(([kind, label]) => {
    const items = review.filter((item) => item.kind === kind);
    const students = items.flatMap(({ index }) => index ?? []);
    const words = [label, " ", span("badge error", String(items.length))];
    const heading = students.length > 0 ? [button("", () => select(label, students), ...words)] : words;
    const list = make("div", {}, ...firstFew(items, SHOWN_OF_A_KIND, drawItem));
    return items.length > 0 && make("div", { className: "kind" }, make("h3", {}, ...heading), list);
  });
  return make(
    "section",
    { className: "panel review", ariaLabel: "Review" },
    make("h2", {}, "Look at these before you publish"),
    ...kinds,
  );
}
