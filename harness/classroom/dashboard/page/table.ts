import { plural } from "../../../model/text.ts";
import type { StudentRow } from "../data.ts";
import { button, make, span } from "./dom.ts";

/** Narrows the table to some students. */
export type Select = (label: string, students: number[]) => void;

/** More rows than this would make every keystroke slow. */
const PAGE_SIZE = 100;

const collator = new Intl.Collator(undefined, { numeric: true });
type Comparison = (a: StudentRow, b: StudentRow) => number;
const ORDERS: Record<string, Comparison> = {
  Student: (a, b) => collator.compare(a.student, b.student),
  Name: (a, b) => collator.compare(a.name, b.name),
  Score: (a, b) => (a.score ?? -1) - (b.score ?? -1),
  Status: (a, b) => collator.compare(a.status, b.status),
  Late: (a, b) => Number(a.late) - Number(b.late),
  Reason: (a, b) => collator.compare(a.reason, b.reason),
};

/** Searching forgives case and accents. */
function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

export function studentTable(
  rows: StudentRow[],
  open: (index: number) => void,
): { element: HTMLElement; select: Select } {
  const entries = rows.map((row, index) => {
    const text = fold([row.student, row.name, row.status, row.late ? "late" : "", row.reason].join(" "));
    return { row, index, text };
  });
  let chosen: Set<number> | undefined;
  let shown = PAGE_SIZE;

  const search = make("input", {
    type: "search",
    placeholder: "Search ( / )",
    ariaLabel: "Search students",
    oninput: () => draw(),
  });
  const filter = button("filter", () => select("", undefined));
  const count = make("span", { className: "detail", role: "status" });
  const body = make("tbody");
  const more = button("more", showMore, "Show more");
  const headers = Object.entries(ORDERS).map(([name, order]) => {
    const header: HTMLElement = make(
      "th",
      { scope: "col" },
      button("sort", () => sort(header, order), name),
    );
    return header;
  });

  function draw(limit = PAGE_SIZE): void {
    const words = fold(search.value).split(/\s+/);
    const matching = entries.filter(
      ({ index, text }) => chosen?.has(index) !== false && words.every((it) => text.includes(it)),
    );
    shown = Math.min(limit, matching.length);
    body.replaceChildren(
      ...matching.slice(0, shown).map(({ row, index }) => tableRow(row, () => open(index))),
    );
    count.textContent = (shown < matching.length ? `${shown} of ` : "") + plural(matching.length, "student");
    more.hidden = shown === matching.length;
    filter.hidden = chosen === undefined;
  }

  function showMore(): void {
    const firstNew = shown;
    draw(shown + 5 * PAGE_SIZE);
    body.rows[firstNew]?.querySelector("button")?.focus();
  }

  function sort(header: HTMLElement, order: Comparison): void {
    const direction = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of headers) other.ariaSort = null;
    header.ariaSort = direction === 1 ? "ascending" : "descending";
    entries.sort((a, b) => direction * order(a.row, b.row) || a.index - b.index);
    draw();
  }

  function select(label: string, students: number[] | undefined): void {
    chosen = students && new Set(students);
    filter.textContent = `${label} ✕`;
    filter.ariaLabel = `Stop showing only: ${label}`;
    search.value = "";
    draw();
    search.focus({ preventScroll: true });
    element.scrollIntoView();
  }

  body.addEventListener("keydown", moveFocus);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  const element = make(
    "section",
    { className: "panel students" },
    make("div", { className: "tools" }, make("h2", {}, "Students"), search, filter, count),
    make("table", {}, make("thead", {}, make("tr", {}, ...headers)), body),
    more,
  );
  draw();
  return { element, select };
}

function tableRow(
  { student, name, score, gradedScore, status, late, reason }: StudentRow,
  open: () => void,
): HTMLElement {
  const graded = score !== gradedScore && span("detail", ` (graded ${gradedScore ?? "–"})`);
  return make(
    "tr",
    { onclick: open },
    // Its click reaches the row.
    make("td", {}, make("button", { type: "button", className: "student" }, student)),
    make("td", {}, name),
    make("td", { className: "score" }, String(score ?? "–"), graded),
    make("td", {}, span(`badge ${status}`, status)),
    make("td", {}, late && span("badge late", "late")),
    make("td", { className: "reason" }, reason),
  );
}

function moveFocus(event: KeyboardEvent): void {
  const row = event.target instanceof Element ? event.target.closest("tr") : null;
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector("button")?.focus();
}
