import { OUTCOMES, type StudentRow } from "../data.ts";

/** A student's words, each between spaces: those that name them, and those about their result. */
export interface Searchable {
  who: string;
  what: string;
}

/** From the closest to the loosest. The first that finds anyone decides, so "Mo" is a name before it is a part of one. */
const MATCHES: ((student: Searchable, word: string) => boolean)[] = [
  ({ who }, word) => who.includes(` ${word}`),
  ({ who, what }, word) => who.includes(` ${word}`) || what.includes(` ${word} `),
  // Canvas runs the names together, as in "birchbo".
  ({ who }, word) => who.includes(word),
];

export function searchable(row: StudentRow): Searchable {
  const spaced = (...texts: string[]): string => ` ${wordsOf(texts.join(" ")).join(" ")} `;
  return {
    who: spaced(row.student, row.name, row.aliases, row.group),
    what: spaced(OUTCOMES[row.outcome], row.lateness === "late" ? "late" : "", row.reason),
  };
}

export function search<Entry extends Searchable>(entries: Entry[], query: string): Entry[] {
  const words = wordsOf(query);
  for (const matches of MATCHES) {
    const found = entries.filter((entry) => words.every((word) => matches(entry, word)));
    if (found.length > 0) return found;
  }
  return [];
}

/** Case, accents and punctuation make no difference. */
function wordsOf(text: string): string[] {
  const folded = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return folded.match(/[\p{L}\p{N}]+/gu) ?? [];
}
