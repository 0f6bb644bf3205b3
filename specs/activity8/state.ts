export interface State {
  player: number;
  marks: number;
}

/** Reads the handout's `p1-7`. The numbers need not be valid ones. */
export function parseState(name: unknown): State | undefined {
  const [, player, marks] = (typeof name === "string" && /^p(\d+)-(-?\d+)$/.exec(name)) || [];
  return player === undefined ? undefined : { player: Number(player), marks: Number(marks) };
}
