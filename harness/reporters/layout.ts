export const WIDTH = 80;

/** Breaks text at spaces to fit the width. `first` opens the first line, and as many spaces open the rest. */
export function wrap(text: string, first: string, width = WIDTH): string[] {
  const room = Math.max(width - first.length, 20);
  // A space just inside a quotation, as in " 1", must stay in sight.
  const piece = new RegExp(`.{1,${room}}(?:(?<![ (]") (?!"[ ,.?)])|$)|.{${room}}`, "gu");
  const lines = text.split("\n").flatMap((line) => line.match(piece) ?? [""]);
  return lines.map((line, index) => ((index === 0 ? first : " ".repeat(first.length)) + line).trimEnd());
}
