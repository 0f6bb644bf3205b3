import type { Location } from "../../model/report.ts";
import { type Excerpt, excerptTitle } from "../../source/excerpts.ts";
import { make, span } from "./dom.ts";

/**
 * Points out a line of the source, with a note beside it. The page may scroll only for a jump, which is when
 * the reader asked for that line: otherwise the button that they pressed would move from under their finger.
 */
export type Reveal = (location: Location, how?: { note?: string; isJump?: boolean }) => void;

/** The student's code, with the lines at fault marked. */
export function sourcePane(excerpts: Excerpt[]): { element: HTMLElement; reveal: Reveal } {
  const listings = excerpts.map((excerpt) => ({ ...excerpt, code: listing(excerpt) }));
  const element = make(
    "div",
    { className: "source", tabIndex: 0, role: "region", ariaLabel: "Source" },
    ...listings.map(({ title, code }) => make("section", {}, make("h3", {}, title), code)),
  );
  const reveal: Reveal = (location, { note = "", isJump = false } = {}) => {
    element.querySelector(".current")?.classList.remove("current");
    const line = listings
      .filter(({ title }) => title === excerptTitle(location))
      .map(({ code, firstLine = 1 }) => code.children[location.line - firstLine])
      .findLast((it) => it instanceof HTMLElement);
    if (line === undefined) return;
    line.classList.add("current");
    line.dataset.note = note;
    const top = line.offsetTop - element.scrollTop;
    if (top < element.clientHeight / 6 || top > (element.clientHeight * 2) / 3)
      element.scrollTop = line.offsetTop - element.clientHeight / 3;
    if (isJump) line.scrollIntoView({ block: "nearest" });
  };
  return { element, reveal };
}

export function listing({ text, marked, firstLine = 1 }: Excerpt): HTMLElement {
  const code = make("pre");
  code.style.counterReset = `line ${firstLine - 1}`;
  for (const [index, line] of text.replace(/\n$/, "").split("\n").entries())
    code.append(span(marked.includes(firstLine + index) ? "line marked" : "line", `${line}\n`));
  return code;
}
