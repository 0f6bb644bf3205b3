import type { Location, TraceStep } from "../../model/report.ts";
import { foldedNote } from "../wording.ts";
import { button, type Content, make, span } from "./dom.ts";
import type { Reveal } from "./source.ts";

const ARROWS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** A failure's trace, to step through. Each step points out its line in the source. */
export function traceView(steps: TraceStep[], reveal: Reveal): HTMLElement {
  const isOneFile = steps.every(({ location }) => location.file === steps[0]?.location.file);
  let current = -1;
  const partsOf = ({ location, code, effect }: TraceStep): Content[] => [
    span("place", placeOf(location, isOneFile)),
    " ",
    make("code", {}, code),
    " ",
    effect && span("effect", `→ ${effect}`),
  ];
  const rows = steps.map((step, index) => button("step", () => go(index), ...partsOf(step)));
  const now = make("div", { className: "now" }, span("detail", "Press Step to follow it line by line."));
  const position = make("span", { className: "detail", ariaLive: "polite" });
  const back = button("plain", () => go(current - 1), "Back");
  const next = button("plain", () => go(current + 1), "Step");

  function go(index: number): void {
    const step = steps[index];
    if (step === undefined) return;
    current = index;
    reveal(step.location, { note: step.effect && `→ ${step.effect}` });
    now.replaceChildren(make("div", {}, ...partsOf(step)));
    position.textContent = `${index + 1} of ${steps.length}`;
    update();
  }

  function update(): void {
    for (const [index, row] of rows.entries()) {
      row.ariaCurrent = index === current ? "step" : null;
      row.tabIndex = index === Math.max(current, 0) ? 0 : -1;
    }
    // `disabled` would drop the keyboard's focus.
    back.ariaDisabled = String(current <= 0);
    next.ariaDisabled = String(current === steps.length - 1);
  }

  function onkeydown(event: KeyboardEvent): void {
    const move = ARROWS[event.key];
    if (move === undefined) return;
    event.preventDefault();
    go(current + move);
    rows[current]?.focus();
  }

  update();
  const items = steps.map(({ folded }, index) =>
    make("li", {}, folded ? span("folded", foldedNote(folded)) : undefined, rows[index]),
  );
  return make(
    "div",
    { className: "trace", role: "group", ariaLabel: "Trace" },
    make("div", { className: "stepper" }, make("h4", {}, "How it got there"), now, position, back, next),
    make("ol", { onkeydown }, ...items),
  );
}

function placeOf({ file, cell, line }: Location, isOneFile: boolean): string {
  if (cell !== undefined) return `cell ${cell}:${line}`;
  return isOneFile ? String(line) : `${file}:${line}`;
}
