import { plural } from "../../../model/text.ts";
import { button, make } from "../../../reporters/html/dom.ts";
import type { Overview, StudentRow } from "../data.ts";
import { type Column, columnsOf } from "./columns.ts";
import type { Decide } from "./decide.ts";
import type { Filters } from "./filters.ts";
import { PAGE_SIZE } from "./parts.ts";
import { type Searchable, search, searchable } from "./search.ts";
import { changeView, openDialog, type View, watchView } from "./view.ts";

export function studentTable(overview: Overview, filters: Filters, decide: Decide): HTMLElement {
  const columns = columnsOf(overview, decide);
  const entries: Entry[] = overview.rows.map((row, index) => ({ row, index }));
  let matching: Entry[] = [];

  const box = make("input", {
    type: "search",
    className: "plain",
    placeholder: "Search ( / )",
    ariaLabel: "Search students",
    oninput: () => changeView({ search: box.value }),
    onkeydown: leaveBox,
  });
  const filter = button("plain filter", () => {
    changeView({ filter: "" });
    focusRow(body.rows[0]);
  });
  const outside = button("link outside", () => filter.click());
  const count = make("span", { className: "detail", role: "status" });
  const body = make("tbody", { onkeydown: moveFocus });
  const more = button("plain more", showMore, "Show more");
  const headers = columns.map(({ name }) => {
    const sort = (): void => changeView({ sort: header.ariaSort === "ascending" ? `-${name}` : name });
    const header: HTMLElement = make("th", { scope: "col" }, button("sort", sort, name));
    return header;
  });

  function order({ sort }: View): void {
    const column = columns.find(({ name }) => name === sort.replace("-", ""));
    const direction = sort.startsWith("-") ? -1 : 1;
    for (const [place, header] of headers.entries())
      header.ariaSort = columns[place] !== column ? null : direction === 1 ? "ascending" : "descending";
    entries.sort((a, b) => direction * (column?.compare(a.row, b.row) ?? 0) || a.index - b.index);
  }

  function narrow(view: View): void {
    const chosen = filters.get(view.filter);
    const students = new Set(chosen?.students);
    const isChosen = ({ index }: Entry): boolean => chosen === undefined || students.has(index);
    matching = found(entries.filter(isChosen), view.search);
    const others =
      chosen && view.search.trim() ? found(entries, view.search).filter((it) => !isChosen(it)) : [];
    if (box.value !== view.search) box.value = view.search;
    filter.hidden = chosen === undefined;
    filter.textContent = `${chosen?.label} ✕`;
    filter.ariaLabel = `Stop showing only: ${chosen?.label}`;
    outside.hidden = others.length === 0;
    outside.textContent = `Show ${others.length === 1 ? others[0]?.row.name : plural(others.length, "student")}, outside this filter`;
    body.replaceChildren();
    drawMore(PAGE_SIZE);
  }

  function drawMore(most: number): void {
    const next = matching.slice(body.rows.length, body.rows.length + most);
    body.append(...next.map(({ row }) => tableRow(row, columns)));
    more.hidden = body.rows.length === matching.length;
    count.textContent = (more.hidden ? "" : `${body.rows.length} of `) + plural(matching.length, "student");
  }

  /** Enter opens a single match. With several, it goes to the first, as the down arrow does. */
  function leaveBox(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    if (matching.length === 0 && !outside.hidden) outside.click();
    focusRow(body.rows[0]);
    if (event.key === "Enter" && body.rows.length === 1) body.rows[0]?.click();
  }

  function showMore(): void {
    const firstNew = body.rows.length;
    drawMore(5 * PAGE_SIZE);
    focusRow(body.rows[firstNew]);
  }

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    box.select();
    box.focus();
  });
  watchView(["sort"], order);
  watchView(["sort", "filter", "search"], narrow);
  return make(
    "section",
    { className: "panel students" },
    make("div", { className: "tools" }, make("h2", {}, "Students"), box, filter, count, outside),
    make("table", {}, make("thead", {}, make("tr", {}, ...headers)), body),
    more,
  );
}

interface Entry {
  row: StudentRow;
  index: number;
  /** Made at the first search, so that a large class opens sooner. */
  words?: Searchable;
}

function found(entries: Entry[], query: string): Entry[] {
  if (query === "") return entries;
  return search(entries, query, (entry) => {
    entry.words ??= searchable(entry.row);
    return entry.words;
  });
}

function tableRow(row: StudentRow, columns: Column[]): HTMLElement {
  const cells = columns.map(({ name, cell }) => make("td", { className: name.toLowerCase() }, ...cell(row)));
  const onclick = ({ detail }: MouseEvent): void => {
    // Selecting an id to copy it ends in a click too.
    const selection = getSelection();
    if (detail > 0 && selection?.type === "Range" && element.contains(selection.anchorNode)) return;
    // A dialog gives the focus back to where it was.
    focusRow(element);
    openDialog({ student: row.student });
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
