import type { Timing } from "../submission.ts";
import type { Row } from "../tables/table.ts";

/** Someone who is in the roster, in the gradebook, or in both. */
export interface Person {
  /** The roster's id, or else the gradebook's. `name` is from the same place, and may be empty. */
  id: string;
  name: string;
  ids: Id[];
  /** The roster's group. The work of any member counts for all. */
  group: string | null;
  /** Empty where no table says. Someone may be in several, as in `A and B`. */
  section: string;
  /** Names under which work may be handed in for several people, such as a group's or a repository's. */
  sharedNames: string[];
  isInRoster: boolean;
  /** The roster's file and row. */
  place?: string;
  line?: GradebookLine;
}

export interface Id {
  /** Which kind of id it is. A site's own numbers, which mean nothing elsewhere, go by the site's name. */
  column: string;
  value: string;
}

export const SITE_COLUMNS = ["canvas", "moodle"];

/** What the gradebook says of a person. */
export interface GradebookLine {
  row: Row;
  place: string;
  /** What the assignment's column holds. */
  cell: string;
  id: string;
  /** What the site calls them: their name, and with Moodle also `Participant 12`. */
  names: string[];
  isExcused: boolean;
  /** They were not asked to hand anything in, as with Canvas's test student. */
  isUnassigned: boolean;
  isDraft?: boolean;
  /** The row shows that something was handed in. */
  hasAttempt: boolean;
  timing?: Timing;
}

/** The words of a name, without what sites and file systems drop: case, accents and punctuation. */
export function wordsOf(name: string): string[] {
  const plain = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "");
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function squashed(name: string): string {
  return wordsOf(name).join("");
}

/** The same for `Ada Acorn` and `Acorn, Ada`. */
export function nameKey(name: string): string {
  return wordsOf(name).sort().join(" ");
}
