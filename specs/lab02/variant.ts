export const FUNCTIONS = ["createGameState", "isValidMove", "update", "drawGameState", "isOver"] as const;
export type FunctionName = (typeof FUNCTIONS)[number];

/** What a config may vary, with the handout's values. */
export const USUAL = { maxTake: 3, barWidth: 20, token: "#" };
export type Variant = typeof USUAL;

export function requireSensible({ maxTake, barWidth, token }: Variant): void {
  const requireWithin = (name: string, value: number, most: number): void => {
    if (!Number.isInteger(value) || value < 1 || value > most)
      throw new Error(`"${name}" must be a whole number from 1 to ${most}, not ${value}.`);
  };
  requireWithin("maxTake", maxTake, 99);
  requireWithin("barWidth", barWidth, 200);
  if (!/^[^\s\p{C}]{1,3}$/u.test(token)) throw new Error(`"token" must be one to three visible characters.`);
}

/** The handouts show an empty row both with and without the space after its number. */
export function emptyRowSpellings(line: string): string[] {
  return /^\d+ ?$/.test(line) ? [`${line.trimEnd()} `, line.trimEnd()] : [];
}
