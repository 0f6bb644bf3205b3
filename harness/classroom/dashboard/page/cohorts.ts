import { plural } from "../../../model/text.ts";
import type { Cohort } from "../../mistakes.ts";
import type { Overview } from "../data.ts";
import { button, make, span } from "./dom.ts";
import type { Select } from "./table.ts";

const SHOWN_AT_FIRST = { checks: 8, mistakes: 4 };
const NAMES_SHOWN = 3;

export function chart({ checks }: Overview, select: Select): HTMLElement {
  const most = checks[0]?.students.length ?? 1;
  const bars = checks.map(({ label, students }) => {
    const bar = span("bar");
    bar.style.width = `${(100 * students.length) / most}%`;
    const count = span("count", String(students.length));
    return button(
      "check",
      () => select(`failed: ${label}`, students),
      span("label", label),
      " ",
      span("track", bar),
      count,
    );
  });
  return panel("Failures by check", bars, SHOWN_AT_FIRST.checks);
}

export function mistakes({ mistakes, rows }: Overview, select: Select): HTMLElement {
  const namesOf = ({ students }: Cohort): string => {
    const names = students.slice(0, NAMES_SHOWN).map((index) => rows[index]?.name || rows[index]?.student);
    return (
      names.join(", ") + (students.length > NAMES_SHOWN ? ` and ${students.length - NAMES_SHOWN} more` : "")
    );
  };
  const groups = mistakes.map((cohort) =>
    button(
      "mistake",
      () => select(cohort.label, cohort.students),
      span("count", plural(cohort.students.length, "student")),
      " ",
      span("label", cohort.label, " ", span("names", namesOf(cohort))),
      " ",
      span("detail", cohort.detail),
    ),
  );
  return panel("Students with the same mistake", groups, SHOWN_AT_FIRST.mistakes);
}

function panel(heading: string, items: HTMLElement[], shown: number): HTMLElement {
  const rest = items.slice(shown);
  return make(
    "section",
    { className: "panel" },
    make("h2", {}, heading),
    items.length === 0 && make("p", { className: "detail" }, "No check failed."),
    ...items.slice(0, shown),
    rest.length > 0 && make("details", {}, make("summary", {}, `${rest.length} more`), ...rest),
  );
}
