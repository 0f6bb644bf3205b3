import "./dashboard.css";
import { plural } from "../../../model/text.ts";
import type { Overview } from "../data.ts";
import { chart, mistakes } from "./cohorts.ts";
import { showDetail } from "./detail.ts";
import { embedded, make } from "./dom.ts";
import { figures } from "./figures.ts";
import { studentTable } from "./table.ts";

const overview: Overview = JSON.parse(embedded("overview"));
const { title, source, seed, notes, rows } = overview;
const { element: table, select } = studentTable(
  rows,
  (index) => rows[index] && showDetail(rows[index], index),
);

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
    make("div", { className: "pair" }, chart(overview, select), mistakes(overview, select)),
    table,
  ),
);
