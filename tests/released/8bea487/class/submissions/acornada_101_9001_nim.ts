// Lab 02, by Ada Acorn (a made-up student)

/** Builds the starting board. */
export function createGameState(size: number, tokenMax: number): number[] {
  let state: number[] = [];
  let count = 1;
  while (state.length < size) {
    state.push(count);
    if (count < tokenMax) count++;
  }
  return state;
}

function allDigits(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    if (text[i] < "0" || text[i] > "9") return false;
  }
  return true;
}

/** Checks the row and the number of tokens that the player typed. */
export function isValidMove(gameState: number[], row: string, takes: string): boolean {
  if (allDigits(row) && allDigits(takes)) {
    if (parseInt(row) >= 1 && parseInt(row) <= gameState.length) {
      if (parseInt(takes) >= 1 && parseInt(takes) <= 3) {
        if (parseInt(takes) <= gameState[parseInt(row) - 1]) {
          return true;
        }
      }
    }
  }
  return false;
}

/** Returns the board after a move. */
export function update(gameState: number[], row: number, takes: number): number[] {
  let next = [];
  for (let i = 0; i < gameState.length; i++) {
    if (i == row) next.push(gameState[i] - takes);
    else next.push(gameState[i]);
  }
  return next;
}

/** Prints the board. */
export function drawGameState(gameState: number[]): void {
  console.log("====================");
  for (let i = 0; i < gameState.length; i++) {
    let line = i + 1 + " ";
    for (let j = 0; j < gameState[i]; j++) line += "#";
    console.log(line);
  }
  console.log("====================");
}

/** Tells whether all tokens are gone. */
export function isOver(gameState: number[]): boolean {
  for (const i in gameState) {
    if (gameState[i] != 0) return false;
  }
  return true;
}
