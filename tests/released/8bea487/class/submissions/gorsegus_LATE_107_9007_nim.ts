// Lab 02, by Gus Gorse (a made-up student)

export default class Nim {
  static readonly MAX_TAKE = 3;
  static #bar: string;
  static {
    Nim.#bar = "=".repeat(20);
  }

  private constructor() {}

  static #isCount(text: string): boolean {
    return [...text].every((c) => c.charCodeAt(0) >= 48 && c.charCodeAt(0) <= 57);
  }

  /** Creates the board. */
  public static createGameState(size: number, tokenMax: number): Array<number> {
    return Array.from(Array(size), (_, i) => Math.min(tokenMax, i + 1));
  }

  /** Validates a move. */
  public static isValidMove(state: Array<number>, row: string, takes: string): boolean {
    if (!this.#isCount(row) || !this.#isCount(takes)) return false;
    return +takes > 0 && +takes <= this.MAX_TAKE && +takes <= state[+row - 1];
  }

  /** Applies a move. */
  public static update(state: Array<number>, row: number, takes: number): Array<number> {
    const next = Array.from(state);
    next.splice(row, 1, state[row] - takes);
    return next;
  }

  /** Draws the board. */
  public static drawGameState(state: Array<number>): void {
    console.info(Nim.#bar);
    state.forEach((n, i) => console.info(`${i + 1}`, "#".repeat(n)));
    console.info(Nim.#bar);
  }

  /** Checks for the end. */
  public static isOver = (state: Array<number>): boolean => state.every((n) => !n);
}
