// The small pieces that several parts of the dashboard show.
import { plural } from "../../../model/text.ts";
import { type Content, make, span } from "../../../reporters/html/dom.ts";
import { OUTCOMES, type StudentRow } from "../data.ts";

export function scoreText({ score }: StudentRow, points: number): string {
  return score === null ? "–" : `${score}/${points}`;
}

export function outcomeBadges({ outcome, isOverridden }: StudentRow): Content[] {
  return [
    span(`badge ${outcome}`, OUTCOMES[outcome]),
    " ",
    isOverridden && span("badge override", "override"),
  ];
}

export function latenessBadge({ lateness, daysLate }: StudentRow): Content {
  if (lateness === "unknown") return span("detail", "time unknown");
  return lateness === "late" && span("badge late", daysLate ? `${plural(daysLate, "day")} late` : "late");
}

/** Draws the first few values, and the others when the reader asks for them. */
export function firstFew<T>(values: T[], shown: number, draw: (value: T) => HTMLElement): HTMLElement[] {
  const rest = values.slice(shown);
  if (rest.length < 2) return values.map(draw);
  const more = make("details", {}, make("summary", {}, `${rest.length} more`));
  more.addEventListener("toggle", () => more.append(...rest.map(draw)), { once: true });
  return [...values.slice(0, shown).map(draw), more];
}
