import { plural } from "../../../model/text.ts";
import type { Cohort } from "../../mistakes.ts";
import type { Overview, StudentRow } from "../data.ts";
import { button, type Content, make, span } from "./dom.ts";

/** Narrows the table to some students. */
export type Select = (label: string, students: number[]) => void;

const SHOWN_AT_FIRST = { checks: 8, mistakes: 5 };
const NAMES_SHOWN = 3;

export function figures({ rows, undocumented }: Overview, select: Select): HTMLElement {
  const where = (test: (row: StudentRow) => boolean | null): number[] =>
    rows.flatMap((row, index) => (test(row) ? [index] : []));
  const tile = (
    kind: string,
    label: string,
    students: number[],
    figure: string,
    ...detail: Content[]
  ): HTMLElement =>
    button(
      `tile ${kind}`,
      () => select(label, students),
      span("figure", figure),
      " ",
      span("label", label),
      " ",
      span("detail", ...detail),
    );
  const counted = (kind: string, label: string, students: number[], ...detail: Content[]): HTMLElement =>
    tile(kind, label, students, String(students.length), ...detail);
  const passed = where(({ status }) => status === "passed");
  const errors = where(({ status }) => status === "error");
  const graded = rows.length - errors.length;
  return make(
    "section",
    { className: "tiles", ariaLabel: "Summary" },
    tile(
      "passed",
      "passed",
      passed,
      percentage(passed.length, graded),
      `pass rate: ${passed.length} of ${graded} graded`,
    ),
    counted(
      "failed",
      "failed",
      where(({ status }) => status === "failed"),
      "before any override",
    ),
    counted("error", "could not be graded", errors, "these are not zeros"),
    counted(
      "late",
      "late",
      where(({ late }) => late),
      "or with later commits",
    ),
    undocumented.length > 0 &&
      counted(
        "documentation",
        `${undocumented.length === 1 ? "zero" : "zeros"} for documentation alone`,
        undocumented,
        "To make it advice, put ",
        make("code", {}, '"advice": ["documentation"]'),
        " in nimgrade.config.json",
      ),
  );
}

/** Never 0% or 100% by rounding. */
function percentage(part: number, whole: number): string {
  if (whole === 0) return "–";
  if (part === 0 || part === whole) return `${(100 * part) / whole}%`;
  return `${Math.min(Math.max(Math.round((100 * part) / whole), 1), 99)}%`;
}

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
