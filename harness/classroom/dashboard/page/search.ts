// Finds students by what a person would type.
import { OUTCOMES } from "../../results.ts";
import type { StudentRow } from "../data.ts";

/** A student's words, each between spaces. */
export interface Searchable {
  /** Their ids, whole and in lower case. */
  ids: string;
  /** The words of their names, ids and group. */
  who: string;
  /** The words on their badges. */
  result: string;
  reason: string;
}

type Match = (student: Searchable, word: string) => boolean;

const isNameOrResult: Match = ({ who, result }, word) =>
  who.includes(` ${word}`) || result.includes(` ${word} `);

/** From the closest to the loosest. The first that finds anyone decides, so "Mo" is a name before it is a part of one. */
const MATCHES: Match[] = [
  isNameOrResult,
  (student, word) => isNameOrResult(student, word) || student.reason.includes(` ${word} `),
  // Canvas runs the names together, as in "birchbo".
  ({ who }, word) => who.includes(word),
];

/** The letters that Unicode does not take apart into a plain letter and an accent. */
const PLAIN: Record<string, string> = {
  ...{ ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŋ: "n", ə: "e", ς: "σ" },
  ...{ æ: "ae", œ: "oe", ß: "ss", þ: "th" },
};
/** How passports and logins spell these. */
const SPELT_OUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };
const APOSTROPHES = /['‘’ʻʼ`´]/g;

export function searchable(row: StudentRow): Searchable {
  const ids = [row.student, ...row.ids];
  // Everyone shares the domain, so "Ed" would find the whole of example.edu.
  const names = [row.name, row.alias, row.group, ...ids.map((id) => id.replace(/@.*/, ""))].join(" ");
  const spellings = [
    names,
    names.replace(APOSTROPHES, " "),
    respelt(names, SPELT_OUT),
    row.name.replaceAll("-", ""),
  ];
  const badges = [
    OUTCOMES[row.outcome],
    row.lateness === "late" && "late",
    row.lateness === "unknown" && "time unknown",
    row.override && "override",
    row.held.length > 0 && "held",
  ];
  return {
    ids: ` ${ids.join(" ").toLowerCase()} `,
    who: spaced(spellings.join(" ")),
    result: spaced(badges.filter(Boolean).join(" ")),
    reason: spaced(row.reason),
  };
}

export function search<Entry>(entries: Entry[], query: string, read: (entry: Entry) => Searchable): Entry[] {
  const words = wordsOf(query);
  const tests = [
    ...idTests(query.trim().toLowerCase()),
    ...MATCHES.map((matches) => (entry: Searchable) => words.every((word) => matches(entry, word))),
  ];
  for (const test of tests) {
    const found = entries.filter((entry) => test(read(entry)));
    if (found.length > 0) return found;
  }
  return [];
}

/** A whole id finds its owner alone, though it begins other ids. One of letters alone may as well be a name. */
function idTests(typed: string): ((student: Searchable) => boolean)[] {
  // A mail program copies an address as "Bo Birch <bo@example.edu>".
  const address = /[^\s<:]*@[^\s>]*/.exec(typed)?.[0];
  const parts = address ? [` ${address} `, ` ${address}`, address] : /\d/.test(typed) ? [` ${typed} `] : [];
  return parts.map((part) => (student) => student.ids.includes(part));
}

function spaced(text: string): string {
  return ` ${[...new Set(wordsOf(text))].join(" ")} `;
}

/** Case, accents and punctuation make no difference. */
function wordsOf(text: string): string[] {
  const bare = text.replace(APOSTROPHES, "").normalize("NFKD").replace(/\p{M}/gu, "");
  return respelt(bare, PLAIN).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function respelt(text: string, letters: Record<string, string>): string {
  return text.toLowerCase().replace(/\P{ASCII}/gu, (letter) => letters[letter] ?? letter);
}
