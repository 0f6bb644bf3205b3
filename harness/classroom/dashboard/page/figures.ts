import type { Overview, StudentRow } from "../data.ts";
import { button, type Content, make, span } from "./dom.ts";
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

function tilesOf({ rows, undocumented, scoresDocumentation }: Overview): Tile[] {
  const where = (test: (row: StudentRow) => boolean | null): number[] =>
    rows.flatMap((row, index) => (test(row) ? [index] : []));
  const passed = where(({ status }) => status === "passed");
  const failed = where(({ status }) => status === "failed");
  const errors = where(({ status }) => status === "error");
  const graded = passed.length + failed.length;
  const figure = percentage(passed.length, graded);
  return [
    {
      kind: "passed",
      label: "pass rate",
      students: passed,
      figure,
      detail: [`${passed.length} of ${graded} passed`],
    },
    { kind: "failed", label: "failed", students: failed, detail: ["before any override"] },
    { kind: "error", label: "not graded", students: errors, detail: ["these are not zeros"] },
    { kind: "late", label: "late", students: where(({ late }) => late), detail: ["after any extension"] },
    ...(scoresDocumentation ? [documentationTile(undocumented)] : []),
  ];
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
