import { plural } from "../../../model/text.ts";
import { button, make } from "../../../reporters/html/dom.ts";
import type { Overview, StudentRow } from "../data.ts";
import { type Column, columnsOf } from "./columns.ts";
import { search, searchable } from "./search.ts";

/** Narrows the table to some students. */
export type Select = (label: string, students: number[]) => void;

/** Shows the student at this place in the class. */
export type Open = (index: number) => void;

/** More rows than this would make every keystroke slow. */
const PAGE_SIZE = 100;

export function studentTable(overview: Overview, open: Open): { element: HTMLElement; select: Select } {
  const columns = columnsOf(overview);
  const entries = overview.rows.map((row, index) => ({ row, index, ...searchable(row) }));
  let chosen: Set<number> | undefined;

  const box = make("input", {
    type: "search",
    className: "plain",
    placeholder: "Search ( / )",
    ariaLabel: "Search students",
    oninput: () => draw(),
    onkeydown: leaveBox,
  });
  const filter = button("plain filter", () => select("", undefined));
  const count = make("span", { className: "detail", role: "status" });
  const body = make("tbody", { onkeydown: moveFocus });
  const more = button("plain more", showMore, "Show more");
  const headers = columns.map((column) => {
    const header: HTMLElement = make(
      "th",
      { scope: "col" },
      button("sort", () => sort(header, column), column.name),
    );
    return header;
  });

  function draw(limit = PAGE_SIZE): void {
    const matching = search(
      entries.filter(({ index }) => chosen?.has(index) !== false),
      box.value,
    );
    const shown = matching.slice(0, limit);
    body.replaceChildren(...shown.map(({ row, index }) => tableRow(row, columns, () => open(index))));
    more.hidden = shown.length === matching.length;
    count.textContent = (more.hidden ? "" : `${shown.length} of `) + plural(matching.length, "student");
    filter.hidden = chosen === undefined;
  }

  /** Enter opens a single match. With several, it goes to the first, as the down arrow does. */
  function leaveBox(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    focusRow(body.rows[0]);
    if (event.key === "Enter" && body.rows.length === 1) body.rows[0]?.click();
  }

  function showMore(): void {
    const firstNew = body.rows.length;
    draw(firstNew + 5 * PAGE_SIZE);
    focusRow(body.rows[firstNew]);
  }

  function sort(header: HTMLElement, { compare }: Column): void {
    const direction = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of headers) other.ariaSort = null;
    header.ariaSort = direction === 1 ? "ascending" : "descending";
    entries.sort((a, b) => direction * compare(a.row, b.row) || a.index - b.index);
    draw();
  }

  function select(label: string, students: number[] | undefined): void {
    chosen = students && new Set(students);
    filter.textContent = `${label} ✕`;
    filter.ariaLabel = `Stop showing only: ${label}`;
    box.value = "";
    draw();
    // The search box would bring up a phone's keyboard.
    (students ? filter : box).focus({ preventScroll: true });
    element.scrollIntoView();
  }

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    box.select();
    box.focus();
  });
  const element = make(
    "section",
    { className: "panel students" },
    make("div", { className: "tools" }, make("h2", {}, "Students"), box, filter, count),
    make("table", {}, make("thead", {}, make("tr", {}, ...headers)), body),
    more,
  );
  draw();
  return { element, select };
}

function tableRow(row: StudentRow, columns: Column[], open: () => void): HTMLElement {
  const cells = columns.map(({ name, cell }) => make("td", { className: name.toLowerCase() }, ...cell(row)));
  const onclick = (): void => {
    // A dialog gives the focus back to where it was.
    focusRow(element);
    open();
  };
  const element = make("tr", { onclick }, ...cells);
  return element;
}

function focusRow(row: Element | undefined): void {
  row?.querySelector("button")?.focus();
}

function moveFocus(event: KeyboardEvent): void {
  const row = event.target instanceof Element ? event.target.closest("tr") : null;
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  focusRow(next);
}
