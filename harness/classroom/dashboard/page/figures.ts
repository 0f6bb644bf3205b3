import { button, type Content, make, span } from "../../../reporters/html/dom.ts";
import type { Overview } from "../data.ts";
import type { Decisions } from "./decisions.ts";
import { type Filters, select } from "./filters.ts";

export function figures(
  { rows, scoresDocumentation }: Overview,
  filters: Filters,
  decisions: Decisions,
): HTMLElement {
  const count = (key: string): number => filters.get(key)?.students.length ?? 0;
  const tile = (
    key: string,
    detail: Content,
    label = filters.get(key)?.label,
    figure = `${count(key)}`,
  ): HTMLElement => {
    const parts = [span("figure", figure), " ", span("label", label), " ", span("detail", detail)];
    return button(`tile ${key.replace("review ", "")}`, () => select(key), ...parts);
  };
  const ifAny = (...parts: Parameters<typeof tile>): Content => count(parts[0]) > 0 && tile(...parts);
  const [passed, scored] = [count("passed"), rows.filter(({ score }) => score !== null).length];
  const setting = span(
    "",
    make("code", {}, '"advice": ["documentation"]'),
    " in nimgrade.config.json makes it advice",
  );
  const zeros = count("review documentation") === 1 ? "zero" : "zeros";

  const progress = span("");
  const drawProgress = (): void => {
    const decided = rows.filter((row) => row.held.length > 0 && decisions.of(row)).length;
    progress.textContent = `not in the upload, ${decided} decided`;
  };
  decisions.watch(drawProgress);
  drawProgress();

  return make(
    "section",
    { className: "tiles", ariaLabel: "Summary" },
    ifAny("held", progress),
    tile(
      "passed",
      `full points for ${passed} of ${scored} with a score`,
      "pass rate",
      percentage(passed, scored),
    ),
    ifAny("partial", "some of the points"),
    tile("failed", "a final score of 0"),
    tile("error", "these are not zeros"),
    ifAny("missing", "handed in nothing"),
    ifAny("excused", "not in the pass rate"),
    // "0 late" would be a claim, where some times are not known.
    (count("late") > 0 || count("unknown") === 0) && tile("late", "after any extension"),
    ifAny("unknown", "these may be late"),
    tile("override", "set by hand", count("override") === 1 ? "override" : "overrides"),
    scoresDocumentation && ifAny("review documentation", setting, `${zeros} for documentation alone`),
  );
}

/** Never 0% or 100% by rounding. */
function percentage(part: number, whole: number): string {
  if (whole === 0) return "–";
  if (part === 0 || part === whole) return `${(100 * part) / whole}%`;
  return `${Math.min(Math.max(Math.round((100 * part) / whole), 1), 99)}%`;
}
