/** Controls, invisible formatting (bidi overrides among it), separators and lone surrogates. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function escapeCharacter(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return SHORT_ESCAPES[character] ?? (hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, "0")}`);
}

/** Text that cannot drive a terminal. Line feeds are kept. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (character) => (character === "\n" ? character : escapeCharacter(character)));
}

/** Text that cannot drive a terminal, on one line. */
export function inertLine(text: string): string {
  return text.replace(UNSAFE, escapeCharacter);
}

/** At most `length` UTF-16 units, never ending in half a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function plural(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few of a list, and how many more there are. */
export function someOf(items: string[], most = 4): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** As in "a, b and c". */
export function inWords(items: string[], conjunction = "and"): string {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${conjunction} `);
}

/** A text with one full stop at its end, so that another sentence can follow. */
export function withStop(text: string): string {
  return text.replace(/\.?$/, ".");
}

/** Safe in HTML and XML, between tags or in a quoted attribute. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The size of a text in UTF-8. */
export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** One word of a command line. Double quotes work in every shell, so they are used wherever they are enough. */
export function shellWord(text: string): string {
  if (/^[\w./:=,-]+$/.test(text)) return text;
  return /["$`!]|\\(\\|$)/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

/** As a JSON file is usually laid out. */
export function jsonText(data: object): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}
