import "../../../reporters/html/base.css";
import "./dashboard.css";
import "./dialog.css";
import "./decide.css";
import { plural } from "../../../model/text.ts";
import { embedded, make } from "../../../reporters/html/dom.ts";
import type { Overview } from "../data.ts";
import { copiesSheet } from "./copies.ts";
import { decider } from "./decide.ts";
import { openDecisions } from "./decisions.ts";
import { studentSheet } from "./detail.ts";
import { followDialogs, ignoreStrayClicks } from "./dialog.ts";
import { downloadBar, staleNotice } from "./download.ts";
import { figures } from "./figures.ts";
import { filtersOf } from "./filters.ts";
import { chart, mistakes } from "./panels.ts";
import { reviewList } from "./review.ts";
import { studentTable } from "./table.ts";

const overview: Overview = JSON.parse(embedded("overview"));
const { title, source, seed, notes, warnings, rows, review, copies, points } = overview;
const filters = filtersOf(overview);
const decisions = openDecisions(overview);
const decide = decider(decisions, points);

document.body.prepend(
  make(
    "main",
    {},
    make("h1", {}, title),
    make("p", { className: "detail" }, `${plural(rows.length, "student")}, from ${source}. Seed ${seed}.`),
    ...warnings.map((warning) => make("p", { className: "caution warning", role: "alert" }, warning)),
    staleNotice(overview, decisions),
    notes.length > 0 &&
      make(
        "details",
        {},
        make("summary", {}, `${plural(notes.length, "note")} on this run`),
        make("ul", {}, ...notes.map((note) => make("li", {}, note))),
      ),
    figures(overview, filters, decisions),
    review.length > 0 && reviewList(overview, decide),
    make("div", { className: "pair" }, chart(overview), mistakes(overview)),
    studentTable(overview, filters, decide),
    downloadBar(overview, decisions),
  ),
);

ignoreStrayClicks();
followDialogs(async (view) => {
  const index = rows.findIndex(({ student }) => student === (view.student || view.copies));
  if (view.student !== "") return studentSheet(overview, index, decide);
  const group = copies.find((it) => it.includes(index));
  return group && copiesSheet(overview, [index, ...group.filter((it) => it !== index)], decide);
});
