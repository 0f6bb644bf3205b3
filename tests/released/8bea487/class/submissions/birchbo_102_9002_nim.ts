// Lab 02, by Bo Birch (a made-up student)

/** Builds the starting board. */
export function createGameState(size: number, tokenMax: number): number[] {
  const state: number[] = [];
  for (let i = 0; i < size; i++) state.push(Math.min(i + 1, tokenMax));
  return state;
}

/** Checks the move that the player typed. */
export function isValidMove(state: number[], row: string, takes: string): boolean {
  if (!/^[0-9]+$/.test(row) || !/^[0-9]+$/.test(takes)) return false;
  const r = Number(row);
  const t = Number(takes);
  if (r < 1 || r > state.length) return false;
  return t >= 1 && t <= 3 && t <= state[r - 1];
}

/** Returns the board after a move. */
export function update(state: number[], row: number, takes: number): number[] {
  const after = state;
  after[row] -= takes;
  return after;
}

/** Prints the board. */
export function drawGameState(state: number[]): void {
  console.log("=".repeat(20));
  for (let i = 0; i < state.length; i++) {
    console.log(`${i + 1} ${"#".repeat(state[i])}`);
  }
  console.log("=".repeat(20));
}

/** Tells whether the game has ended. */
export function isOver(state: number[]): boolean {
  return state.every((tokens) => tokens === 0);
}
