import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { randomFrom } from "../../harness/checks/random.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { createGameState, drawGameState, isOver, isValidMove, update } from "../../reference/lab02/nim.ts";
import { planOf } from "../../tests/support/assignments.ts";
import { seededCases } from "./seeded.ts";
import { GAMES, replay } from "./transcripts.ts";
import { FUNCTIONS } from "./variant.ts";

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const board = fc.array(fc.nat(12), { minLength: 1, maxLength: 14 });

test("the reference's first board holds a triangle of tokens and then a rectangle", () => {
  const property = fc.property(fc.nat(100), fc.integer({ min: 1, max: 100 }), (size, most) => {
    const side = Math.min(size, most);
    expect(sum(createGameState(size, most))).toBe((side * (side + 1)) / 2 + (size - side) * most);
  });
  fc.assert(property, { seed: 1 });
});

test("the reference allows up to three moves a row, none once it is over, and each takes what it says", () => {
  const property = fc.property(board, (state) => {
    const typed = Array.from({ length: 16 }, (_, number) => number);
    const moves = typed.flatMap((row) =>
      typed.flatMap((takes) => (isValidMove(state, `${row}`, `${takes}`) ? [[row, takes]] : [])),
    );
    expect(moves.length).toBe(sum(state.map((tokens) => Math.min(tokens, 3))));
    expect(isOver(state)).toBe(moves.length === 0);
    for (const [row, takes] of moves) expect(sum(update(state, row - 1, takes))).toBe(sum(state) - takes);
  });
  fc.assert(property, { seed: 1, examples: [[[0, 0]], [[0, 1]]] });
});

test("under any seed, scored calls stay inside what the course promises", async () => {
  const isPromised = (value) => {
    if (Array.isArray(value)) return value.length > 0 && value.length <= 100 && value.every(isPromised);
    if (typeof value === "string") return /^[ -~]{1,20}$/.test(value) && !/^0\d+$/.test(value);
    return Number.isInteger(value) && value >= 0 && value <= 100;
  };
  const isFair = ({ name, args }) => {
    if (name === "createGameState" && args[1] === 0) return args[0] === 0;
    if (name === "update" && !isValidMove(args[0], `${args[1] + 1}`, `${args[2]}`)) return false;
    return args.every(isPromised);
  };
  const fixed = (await planOf("lab02")).runs.flatMap((run) => (run.advice ? [] : run.calls));
  expect(fixed.filter((call) => !isFair(call))).toEqual([]);
  const property = fc.property(fc.nat(2 ** 32 - 1), (seed) => {
    const random = randomFrom(seed);
    const drawn = FUNCTIONS.flatMap((name) => seededCases(name, 3)(random).map((args) => ({ name, args })));
    expect(drawn.filter((call) => !isFair(call))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.for(GAMES)("the game $id plays out on the reference as its transcript has it", async (game) => {
  let shown = "";
  const log = vi.spyOn(console, "log").mockImplementation((line) => {
    shown += `${line}\n`;
  });
  const functions = { createGameState, drawGameState, isOver, isValidMove, update };
  await replay(
    game,
    3,
    async (name, args) => functions[name](...args),
    (text) => {
      shown += text;
    },
  );
  log.mockRestore();
  const written = readFileSync(packagePath(`fixtures/lab02/games/${game.id}.txt`), "utf8").replace(
    /^#.*\n/,
    "",
  );
  expect(shown.replace(/ +$/gm, "")).toBe(written.replace(/ +$/gm, ""));
});
