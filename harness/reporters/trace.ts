// A failure's trace as text: each line of code on the left, and what came of it on the right.
import { textKey } from "../model/observation.ts";
import type { Location, TraceStep } from "../model/report.ts";
import { clip } from "../model/text.ts";
import { WIDTH } from "./layout.ts";

const INDENT = 4;
/** A line of code is cut no shorter than this to make room for its effect. */
const LEAST_CODE = 24;
const ARROW = " → ";
const FOLD = "⋮";

export interface TraceRow {
  source: string;
  effect: string;
}

export function traceHeading(trace: TraceStep[]): string {
  return `How it got there${trace.some(({ folded }) => folded) ? ` (${FOLD} follows steps that are left out)` : ""}:`;
}

/** `home` is the place of the failure. A step in another file or cell says which. */
export function traceRows(trace: TraceStep[], home: Location | undefined): TraceRow[] {
  const labelOf = (location: Location): string => {
    if (home === undefined || textKey(location) === textKey(home)) return String(location.line);
    return `${location.cell === undefined ? clip(location.file, 14) : `cell ${location.cell}`}:${location.line}`;
  };
  const gutter = Math.max(...trace.map(({ location }) => labelOf(location).length));
  const room = WIDTH - INDENT - `${FOLD} ${" ".repeat(gutter)} | `.length - ARROW.length;
  // The arrows stand in one column, apart from those that a long effect pushes to the left.
  const column = Math.min(Math.max(...trace.map(({ code }) => code.length)), Math.floor(room * 0.6));
  return trace.map(({ location, code, effect = "", folded }) => {
    const most = Math.max(room - effect.length, Math.min(code.length, LEAST_CODE));
    const cell = clip(code, most).padEnd(Math.min(column, most));
    const source = `${" ".repeat(INDENT)}${folded ? FOLD : " "} ${labelOf(location).padStart(gutter)} | ${cell}`;
    return effect === ""
      ? { source: source.trimEnd(), effect }
      : { source, effect: ARROW + clip(effect, room - cell.length) };
  });
}
