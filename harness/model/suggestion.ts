import { closest, distance } from "fastest-levenshtein";

/** What to say after a word that is not among those `known`. */
export function suggestion(typed: string, known: string[]): string {
  const nearest = known.length === 0 ? undefined : closest(typed, known);
  const isNear = nearest !== undefined && distance(typed.toLowerCase(), nearest.toLowerCase()) <= 3;
  return isNear ? `Did you mean "${nearest}"?` : `Choose from: ${known.join(", ")}.`;
}
