// TODO: replace this line with your name.

/** Each state, such as "p1-7", with the states that one move leads to. */
export const G = new Map<string, string[]>();

/** Plays one game at random, and returns the states that it went through. */
export function generateGamePath(): string[] {
  throw new Error("generateGamePath is not written yet");
}
