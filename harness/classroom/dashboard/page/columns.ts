// The columns of the table of students.
import { inertLine } from "../../../model/text.ts";
import { type Content, make, span } from "../../../reporters/html/dom.ts";
import { OUTCOMES } from "../../results.ts";
import type { Overview, StudentRow } from "../data.ts";
import type { Decide } from "./decide.ts";
import { latenessBadge, outcomeBadges, scoreText } from "./parts.ts";

export interface Column {
  name: string;
  cell(row: StudentRow): Content[];
  compare(a: StudentRow, b: StudentRow): number;
}

const collator = new Intl.Collator(undefined, { numeric: true });
const LATENESS = ["no", "unknown", "late"];

export function columnsOf({ rows, points }: Overview, decide: Decide): Column[] {
  const byText = (name: string, key: "student" | "name" | "group" | "reason"): Column => ({
    name,
    cell: (row) => [inertLine(row[key])],
    compare: (a, b) => collator.compare(a[key], b[key]),
  });
  const byRank = (name: string, rank: (row: StudentRow) => number, cell: Column["cell"]): Column => ({
    name,
    cell,
    compare: (a, b) => rank(a) - rank(b),
  });
  const columns: (Column | false)[] = [
    // The button's click reaches the row.
    {
      ...byText("Name", "name"),
      cell: ({ name }) => [make("button", { type: "button", className: "student" }, name)],
    },
    rows.some(({ student, name }) => student !== name) && byText("Id", "student"),
    rows.some(({ group }) => group !== "") && byText("Group", "group"),
    byRank(
      "Score",
      ({ score }) => score ?? -1,
      (row) => [span(row.outcome, scoreText(row, points))],
    ),
    byRank("Result", ({ outcome }) => Object.keys(OUTCOMES).indexOf(outcome), outcomeBadges),
    byRank(
      "Late",
      ({ lateness, daysLate }) => LATENESS.indexOf(lateness) + (daysLate ?? 0),
      (row) => [latenessBadge(row)],
    ),
    byText("Reason", "reason"),
    byRank(
      "Settle",
      ({ held }) => -held.length,
      (row) => [decide(row)],
    ),
  ];
  return columns.filter((column) => column !== false);
}
