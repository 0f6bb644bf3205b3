/** A fixture's `expected.json`. Its schema describes the fields. */
export interface Expectation {
  about: string;
  score: 0 | 10 | null;
  fails?: string[];
  kind?: string;
  hint?: string | null;
  advice?: string[];
  needs?: string[];
}
