// The small pieces that several parts of the dashboard show.
import { plural } from "../../../model/text.ts";
import { type Content, make, span } from "../../../reporters/html/dom.ts";
import { OUTCOMES } from "../../results.ts";
import type { StudentRow } from "../data.ts";

/** More rows than this at once would make every keystroke slow. */
export const PAGE_SIZE = 100;

export function scoreText({ score }: StudentRow, points: number): string {
  return score === null ? "–" : `${score}/${points}`;
}

export function outcomeBadges({ outcome, override, held }: StudentRow): Content[] {
  return [
    span(`badge ${outcome}`, OUTCOMES[outcome]),
    " ",
    override && span("badge override", "override"),
    held.length > 0 && span("badge held", "held"),
  ];
}

export function latenessBadge({ lateness, daysLate }: StudentRow): Content {
  if (lateness === "unknown") return span("detail", "time unknown");
  return lateness === "late" && span("badge late", daysLate ? `${plural(daysLate, "day")} late` : "late");
}

export function namesOf(students: number[], rows: StudentRow[]): string[] {
  // A roster's "Birch, Bo" would read as two people in a list.
  return students.map((index) => rows[index]?.name.replace(/^([^,]+), ([^,]+)$/, "$2 $1") ?? "");
}

/** Draws the first few values, and the others a hundred at a time when the reader asks for them. */
export function firstFew<T>(values: T[], shown: number, draw: (value: T) => HTMLElement): HTMLElement[] {
  const rest = values.slice(shown);
  if (rest.length < 2) return values.map(draw);
  const more = make("details", {}, make("summary", {}, `${rest.length} more`));
  more.addEventListener("toggle", () => more.append(...firstFew(rest, PAGE_SIZE, draw)), { once: true });
  return [...values.slice(0, shown).map(draw), more];
}
