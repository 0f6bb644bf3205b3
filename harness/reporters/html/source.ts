import type { Location } from "../../model/report.ts";
import { type Excerpt, excerptTitle } from "../../source/excerpts.ts";
import { make, span } from "./dom.ts";

/** Points out a line of the source, with a note beside it. */
export type Reveal = (location: Location, note?: string) => void;

/** The student's code, with the lines at fault marked. */
export function sourcePane(excerpts: Excerpt[]): { element: HTMLElement; reveal: Reveal } {
  const listings = new Map(excerpts.map((excerpt) => [excerpt.title, listing(excerpt)]));
  const element = make(
    "div",
    { className: "source", tabIndex: 0, role: "region", ariaLabel: "Source" },
    ...[...listings].map(([title, code]) => make("section", {}, make("h3", {}, title), code)),
  );
  const reveal: Reveal = (location, note = "") => {
    element.querySelector(".current")?.classList.remove("current");
    const line = listings.get(excerptTitle(location))?.children[location.line - 1];
    if (!(line instanceof HTMLElement)) return;
    line.classList.add("current");
    line.dataset.note = note;
    // Only the pane scrolls: `scrollIntoView` would move the page under the reader too.
    const top = line.offsetTop - element.scrollTop;
    if (top < element.clientHeight / 6 || top > (element.clientHeight * 2) / 3)
      element.scrollTop = line.offsetTop - element.clientHeight / 3;
  };
  return { element, reveal };
}

function listing({ text, marked }: Excerpt): HTMLElement {
  const code = make("pre");
  for (const [index, line] of text.replace(/\n$/, "").split("\n").entries())
    code.append(span(marked.includes(index + 1) ? "line marked" : "line", `${line}\n`));
  return code;
}
