// The 20 tests that an instructor might write for Vitest.
import { createGameState, drawGameState, isOver, isValidMove, update } from "./nim.ts";

test.each([
  [createGameState, [5, 3], [1, 2, 3, 3, 3]],
  [createGameState, [4, 3], [1, 2, 3, 3]],
  [createGameState, [2, 5], [1, 2]],
  [createGameState, [0, 1], []],
  [isValidMove, [[1, 2], "2", "2"], true],
  [isValidMove, [[1, 2], "1", "1"], true],
  [isValidMove, [[1, 2], "1", "2"], false],
  [isValidMove, [[1, 2], "0", "1"], false],
  [isValidMove, [[1, 2], "3", "1"], false],
  [isValidMove, [[1, 2], "a", "1"], false],
  [isValidMove, [[1, 2], "1", "0"], false],
  [isValidMove, [[5], "1", "4"], false],
  [update, [[1, 2], 0, 1], [0, 2]],
  [update, [[1, 2], 1, 2], [1, 0]],
  [update, [[5], 0, 3], [2]],
  [isOver, [[0, 0]], true],
  [isOver, [[0, 1]], false],
  [isOver, [[1, 2]], false],
])("call %#", (action, args, expected) => {
  expect(action(...args)).toEqual(expected);
});

test("update leaves its list alone", () => {
  const state = [1, 2];
  update(state, 0, 1);
  expect(state).toEqual([1, 2]);
});

test("the drawing", () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  drawGameState([2]);
  expect(log.mock.calls.flat()).toEqual(["=".repeat(20), "1 ##", "=".repeat(20)]);
});
