import { button, type Content, make, span } from "../../../reporters/html/dom.ts";
import type { Overview, StudentRow } from "../data.ts";
import type { Select } from "./table.ts";

interface Tile {
  kind: string;
  label: string;
  students: number[];
  /** Shown in place of their number. */
  figure?: string;
  detail: Content[];
}

export function figures(overview: Overview, select: Select): HTMLElement {
  const tiles = tilesOf(overview).map(
    ({ kind, label, students, figure = String(students.length), detail }) => {
      const parts = [span("figure", figure), " ", span("label", label), " ", span("detail", ...detail)];
      return button(`tile ${kind}`, () => select(label, students), ...parts);
    },
  );
  return make("section", { className: "tiles", ariaLabel: "Summary" }, ...tiles);
}

function tilesOf({ rows, review, scoresDocumentation }: Overview): Tile[] {
  const where = (test: (row: StudentRow) => boolean): number[] =>
    rows.flatMap((row, index) => (test(row) ? [index] : []));
  const having = (kind: StudentRow["outcome"], label: string, detail: string): Tile => ({
    kind,
    label,
    students: where(({ outcome }) => outcome === kind),
    detail: [detail],
  });
  const passed = where(({ outcome }) => outcome === "passed");
  const scored = where(({ score }) => score !== null).length;
  const overridden = where(({ isOverridden }) => isOverridden);
  const late = where(({ lateness }) => lateness === "late");
  const unknown = where(({ lateness }) => lateness === "unknown");
  const undocumented = review.flatMap(({ kind, index }) => (kind === "documentation" ? (index ?? []) : []));
  const ifAny = (tile: Tile): Tile | false => tile.students.length > 0 && tile;
  return [
    {
      ...having("passed", "pass rate", `full points for ${passed.length} of ${scored} with a score`),
      figure: percentage(passed.length, scored),
    },
    ifAny(having("partial", "partial", "some of the points")),
    having("failed", "failed", "a final score of 0"),
    having("error", "not graded", "these are not zeros"),
    ifAny(having("missing", "missing", "handed in nothing")),
    ifAny(having("excused", "excused", "not in the pass rate")),
    // "0 late" would be a claim, where some times are not known.
    (late.length > 0 || unknown.length === 0) && {
      kind: "late",
      label: "late",
      students: late,
      detail: ["after any extension"],
    },
    ifAny({ kind: "unknown", label: "time unknown", students: unknown, detail: ["these may be late"] }),
    {
      kind: "override",
      label: overridden.length === 1 ? "override" : "overrides",
      students: overridden,
      detail: ["set by hand"],
    },
    scoresDocumentation && ifAny(documentationTile(undocumented)),
  ].filter((tile) => tile !== false);
}

function documentationTile(students: number[]): Tile {
  const setting = make("code", {}, '"advice": ["documentation"]');
  return {
    kind: "documentation",
    label: `${students.length === 1 ? "zero" : "zeros"} for documentation alone`,
    students,
    detail: [setting, " in nimgrade.config.json makes it advice"],
  };
}

/** Never 0% or 100% by rounding. */
function percentage(part: number, whole: number): string {
  if (whole === 0) return "–";
  if (part === 0 || part === whole) return `${(100 * part) / whole}%`;
  return `${Math.min(Math.max(Math.round((100 * part) / whole), 1), 99)}%`;
}
