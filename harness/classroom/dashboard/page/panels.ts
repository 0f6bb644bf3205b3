import { plural, someOf } from "../../../model/text.ts";
import { button, make, span } from "../../../reporters/html/dom.ts";
import type { Overview } from "../data.ts";
import { firstFew } from "./parts.ts";
import type { Select } from "./table.ts";

const SHOWN_AT_FIRST = { checks: 8, mistakes: 4, names: 3 };

export function chart({ checks }: Overview, select: Select): HTMLElement {
  const most = checks[0]?.students.length ?? 1;
  const bars = firstFew(checks, SHOWN_AT_FIRST.checks, ({ label, students }) => {
    const bar = span("bar");
    bar.style.width = `${(100 * students.length) / most}%`;
    return button(
      "check",
      () => select(`failed: ${label}`, students),
      span("label", label),
      " ",
      span("track", bar),
      span("count", String(students.length)),
    );
  });
  return panel("Failures by check", bars);
}

export function mistakes({ mistakes, rows }: Overview, select: Select): HTMLElement {
  const groups = firstFew(mistakes, SHOWN_AT_FIRST.mistakes, ({ label, detail, students }) => {
    // A roster's "Birch, Bo" would read as two people in a list.
    const names = students.map((index) => rows[index]?.name.replace(/^([^,]+), ([^,]+)$/, "$2 $1") ?? "");
    return button(
      "mistake",
      () => select(label, students),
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
