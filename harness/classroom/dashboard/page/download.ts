// The way from the decisions to the next run: the overrides file, and the command that reads it.
import Papa from "papaparse";
import { inertLine, plural, someOf } from "../../../model/text.ts";
import { button, make, span } from "../../../reporters/html/dom.ts";
import { DECISIONS } from "../../results.ts";
import { OVERRIDES_FILE, type Overview, type StudentRow } from "../data.ts";
import { type Decision, type Decisions, describeRuling, type Ruling } from "./decisions.ts";

/** What a spreadsheet would take for the start of a formula. */
const FORMULA = /^\s*[-+=@－＋＝＠]/;

/** It stays in sight while there are decisions that no run has applied. */
export function downloadBar({ rows, command, overridesPath }: Overview, decisions: Decisions): HTMLElement {
  const count = make("strong", { role: "status" });
  const keeping = span("");
  const next = make(
    "div",
    { className: "next", hidden: true },
    overridesPath
      ? `Put the file in place of ${inertLine(overridesPath)}. `
      : `Put the file in the folder where you ran nimgrade, as ${OVERRIDES_FILE}. `,
    "Then run this, and reload the page:",
    make("code", {}, command),
  );
  const download = (): void => {
    const href = URL.createObjectURL(new Blob([renderOverrides(rows, decisions)], { type: "text/csv" }));
    make("a", { href, download: OVERRIDES_FILE }).click();
    next.hidden = false;
  };
  const element = make(
    "section",
    { className: "download", ariaLabel: "Decisions" },
    make("p", {}, count, " ", keeping),
    button("plain primary", download, `Download ${OVERRIDES_FILE}`),
    next,
  );
  const draw = (): void => {
    const { length } = decisions.all().pending;
    element.hidden = length === 0;
    // The file that was downloaded is out of date.
    next.hidden = true;
    count.textContent = `${plural(length, "decision")} to apply.`;
    keeping.className = decisions.areKept() ? "detail" : "unkept";
    keeping.textContent = decisions.areKept()
      ? "Kept in this browser."
      : "This browser keeps nothing, so download before you leave.";
  };
  decisions.watch(draw);
  draw();
  return element;
}

/** Tells of the decisions that were made about other work or another score than today's. */
export function staleNotice({ rows, points }: Overview, decisions: Decisions): HTMLElement {
  const element = make("p", { className: "caution stale" });
  const names = new Map(rows.map(({ student, name }) => [student, name]));
  const describe = (decision: Decision): string =>
    `${names.get(decision.student) ?? inertLine(decision.student)} (${describeRuling(decision, points)})`;
  const draw = (): void => {
    const { stale } = decisions.all();
    element.hidden = stale.length === 0;
    element.replaceChildren(
      make("strong", {}, `${plural(stale.length, "decision")} set aside, `),
      `since the work or its score has changed: ${someOf(stale.map(describe), 20)}. Decide again, or `,
      button("link", () => decisions.forget(stale.map(({ student }) => student)), "dismiss this"),
      ".",
    );
  };
  decisions.watch(draw);
  draw();
  return element;
}

/** Every override that is in force, as the decisions change it. */
function renderOverrides(rows: StudentRow[], decisions: Decisions): string {
  const data = rows.flatMap((row) => {
    const ruling: Ruling | undefined =
      decisions.of(row) ?? (row.override && { action: "set", ...row.override });
    return ruling ? [[row.student, ...cellsOf(ruling), row.name]] : [];
  });
  const fields = ["student", "score", "reason", "feedback", "name"];
  // Excel needs the mark to read UTF-8, and in some countries splits at a semicolon.
  const options = { newline: "\n", escapeFormulae: FORMULA, quotes: (text: string) => text.includes(";") };
  return `\ufeff${Papa.unparse({ fields, data }, options)}\n`;
}

function cellsOf(ruling: Ruling): [score: string, reason: string, feedback: string] {
  if (ruling.action === "set") return [String(ruling.score), ruling.reason, ruling.feedback ?? ""];
  return [ruling.action === "accept" ? `${DECISIONS.accept} ${ruling.score}` : DECISIONS.undo, "", ""];
}
