import { groupBy } from "../collections.ts";

/** An id without what a spreadsheet or a typist may change: its case, leading zeros, a `.0` or a guarding quote. */
function loosely(id: string): string {
  const plain = id.normalize("NFKC").toLowerCase().replace(/^'/, "");
  return /^\d+([.,]0+|([.,]\d+)?e\+?\d+)$/.test(plain)
    ? String(Number(plain.replace(",", ".")))
    : plain.replace(/^0+(?=\d+$)/, "");
}

/** Returns a function that finds the values with an id: those spelt exactly so, or else those spelt nearly so. */
export function indexById<T>(values: T[], idOf: (value: T) => string | undefined): (id: string) => T[] {
  const named = values.filter((value) => idOf(value));
  const exact = groupBy(named, idOf);
  const loose = groupBy(named, (value) => loosely(idOf(value) ?? ""));
  return (id) => exact.get(id) ?? loose.get(loosely(id)) ?? [];
}
