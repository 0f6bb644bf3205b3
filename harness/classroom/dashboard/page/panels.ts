import { plural, someOf } from "../../../model/text.ts";
import { button, make, span } from "../../../reporters/html/dom.ts";
import type { Overview } from "../data.ts";
import { select } from "./filters.ts";
import { firstFew, namesOf } from "./parts.ts";

const SHOWN_AT_FIRST = { checks: 8, mistakes: 4, names: 3 };

export function chart({ checks }: Overview): HTMLElement {
  const most = checks[0]?.students.length ?? 1;
  const bars = firstFew(checks, SHOWN_AT_FIRST.checks, ({ key, label, students }) => {
    const bar = span("bar");
    bar.style.width = `${(100 * students.length) / most}%`;
    return button(
      "check",
      () => select(`check ${key}`),
      span("label", label),
      " ",
      span("track", bar),
      span("count", String(students.length)),
    );
  });
  return panel("Failures by check", bars);
}

export function mistakes({ mistakes, rows }: Overview): HTMLElement {
  const groups = firstFew(mistakes, SHOWN_AT_FIRST.mistakes, ({ key, label, detail, students }) => {
    const names = namesOf(students, rows);
    return button(
      "mistake",
      () => select(`mistake ${key}`),
      span("count", plural(students.length, "student")),
      " ",
      span("label", label, " ", span("detail names", someOf(names, SHOWN_AT_FIRST.names))),
      " ",
      span("detail", detail),
    );
  });
  return panel("Students with the same mistake", groups);
}

function panel(heading: string, items: HTMLElement[]): HTMLElement {
  return make(
    "section",
    { className: "panel" },
    make("h2", {}, heading),
    items.length === 0 && make("p", { className: "detail" }, "No check failed."),
    ...items,
  );
}
