import { type Outline, textKey } from "../model/observation.ts";
import type { Location } from "../model/report.ts";
import { inertLine } from "../model/text.ts";

const LINES_BEFORE = 2;
const LINES_AFTER = 1;
const COLUMNS_AFTER = 8;
const WIDTH = 66;

/** The numbered lines around a place, with a mark on it. */
export function codeFrame(texts: Outline["texts"], location: Location): string | undefined {
  const key = textKey(location);
  if (!Object.hasOwn(texts, key)) return undefined;
  const lines = (texts[key] ?? "").trimEnd().split("\n");
  const marked = Math.min(location.line, lines.length);
  const column = marked === location.line ? location.column : undefined;
  const [first, last] = [Math.max(1, marked - LINES_BEFORE), Math.min(lines.length, marked + LINES_AFTER)];
  const visible = (text: string): string => inertLine(text.replaceAll("\t", "    "));
  const gutter = (label: string): string => label.padStart(String(last).length);
  return lines
    .slice(first - 1, last)
    .flatMap((line, index) => {
      const number = first + index;
      // A long line is cut at its end, unless that would cut off the very place.
      const from =
        number === marked && column !== undefined && column > WIDTH ? column - WIDTH + COLUMNS_AFTER : 0;
      const opening = from > 0 ? "…" : "";
      const text =
        opening + visible(line.slice(from, from + WIDTH)) + (line.length > from + WIDTH ? "…" : "");
      const row = `${number === marked ? ">" : " "} ${gutter(String(number))} | ${text}`.trimEnd();
      if (number !== marked || column === undefined) return [row];
      return [
        row,
        `  ${gutter("")} | ${" ".repeat(opening.length + visible(line.slice(from, column - 1)).length)}^`,
      ];
    })
    .join("\n");
}
