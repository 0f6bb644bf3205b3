import "../../../reporters/html/base.css";
import "./dashboard.css";
import { plural } from "../../../model/text.ts";
import { embedded, make } from "../../../reporters/html/dom.ts";
import type { Overview } from "../data.ts";
import { showDetail } from "./detail.ts";
import { figures } from "./figures.ts";
import { chart, mistakes } from "./panels.ts";
import { reviewList } from "./review.ts";
import { studentTable } from "./table.ts";

const overview: Overview = JSON.parse(embedded("overview"));
const { title, source, seed, notes, rows, review } = overview;
const open = (index: number): void => void showDetail(overview, index);
const { element: table, select } = studentTable(overview, open);

document.body.prepend(
  make(
    "main",
    {},
    make("h1", {}, title),
    make("p", { className: "detail" }, `${plural(rows.length, "student")}, from ${source}. Seed ${seed}.`),
    notes.length > 0 &&
      make(
        "details",
        {},
        make("summary", {}, `${plural(notes.length, "note")} on this run`),
        make("ul", {}, ...notes.map((note) => make("li", {}, note))),
      ),
    figures(overview, select),
    review.length > 0 && reviewList(overview, select, open),
    make("div", { className: "pair" }, chart(overview, select), mistakes(overview, select)),
    table,
  ),
);
