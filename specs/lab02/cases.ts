// The cases that no seed changes: argument lists from the simplest up, so that the first failure is the smallest.

export type Board = number[];
export type TypedMove = [state: Board, row: string, takes: string];

export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function filled(rows: number, tokens: number): Board {
  return range(1, rows).map(() => tokens);
}

/** Every board with this many rows, each holding one of `counts`. */
function boardsOf(rows: number, counts: number[]): Board[] {
  if (rows === 0) return [[]];
  return boardsOf(rows - 1, counts).flatMap((board) => counts.map((tokens) => [...board, tokens]));
}

const total = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

const HANDOUT_BOARDS = [
  [1, 2, 3, 3],
  [4, 3, 0, 1],
  [1, 2, 3, 3, 3],
];
const SMALL_BOARDS = [
  ...boardsOf(1, range(0, 9)),
  ...boardsOf(2, range(0, 4)),
  ...boardsOf(3, [0, 2]),
  ...[
    [1, 3, 0],
    [3, 0, 1],
    [0, 1, 3],
    [3, 1, 3],
    [1, 1, 1],
    [3, 3, 3],
  ],
  ...HANDOUT_BOARDS,
  range(1, 9),
];
/** Neighbouring rows differ, and so do rows 1, 2 and 12, so that reading the wrong row shows. */
const TWELVE_ROWS = [1, 0, 3, 2, 5, 0, 1, 4, 2, 3, 0, 12];
const HUNDRED_ROWS = range(1, 100).map((row) => (row % 10 === 0 ? row : (row % 3) + 1));
const LARGE_BOARDS = [[10], [2, 11], [20, 100, 25], filled(10, 1), filled(11, 3), TWELVE_ROWS];

export const NEW_GAMES: [size: number, tokenMax: number][] = [
  ...range(1, 7)
    .flatMap((size) => range(1, 8).map((tokenMax): [number, number] => [size, tokenMax]))
    .sort((a, b) => total(a) - total(b)),
  ...[1, 0, 3, 100].map((tokenMax): [number, number] => [0, tokenMax]),
  ...[8, 9, 10, 11, 12, 21].flatMap((size) =>
    [3, 9, 10, 11].map((tokenMax): [number, number] => [size, tokenMax]),
  ),
  [1, 11],
  [11, 1],
  [1, 100],
  [50, 17],
  [99, 100],
  [100, 1],
  [100, 99],
  [100, 100],
  // Asked again, to catch a list that is kept between calls.
  [1, 1],
  [0, 1],
  [4, 3],
  [5, 3],
  [5, 3],
  [5, 3],
  [100, 100],
  // Last, so that a limit which is remembered from here spoils the moves that follow.
  [2, 5],
];

function usualTakes(maxTake: number): number[] {
  return [...new Set([1, 2, 3, maxTake])];
}

function movesOn(boards: Board[], takes: number[]): TypedMove[] {
  return boards.flatMap((board) =>
    board.flatMap((_, row) => takes.map((count): TypedMove => [board, `${row + 1}`, `${count}`])),
  );
}

/** Well-formed moves on rows that exist, both legal and not. */
export function typedMoves(maxTake: number): Record<"small" | "odd" | "large", TypedMove[]> {
  const takes = usualTakes(maxTake);
  const aroundTheLimit = [maxTake, maxTake + 1].filter((take) => take > 5);
  return {
    small: movesOn(SMALL_BOARDS, takes),
    odd: [
      ...movesOn([[1], [0], [3], [4], [5], [9], [0, 4], [4, 3, 0, 1]], [0, 4, 5, 9]),
      ...movesOn([[3], [12], [100]], [4, 6, 7, 8, 10, 11, 12, 13, 21, 30, 100, ...aroundTheLimit]),
      // Run together, these are row 11 and a take of 1, 2 or 3, which are legal on this board.
      ...["11", "12", "13"].map((take): TypedMove => [filled(11, 3), "1", take]),
      ...["4294967297", "18446744073709551617"].map((take): TypedMove => [[3], "1", take]),
    ],
    large: [
      ...movesOn(LARGE_BOARDS, takes),
      ...movesOn([HUNDRED_ROWS], [1]).filter(([, row]) => /^(1.|.0|21|3[23]|6[45]|99|100)$/.test(row)),
      ...movesOn([[...filled(99, 0), 3]], [3]).slice(-2),
    ],
  };
}

export const ABSENT_ROWS = [
  [1],
  [3],
  [3, 3],
  [0, 3],
  [3, 3, 3],
  ...HANDOUT_BOARDS,
  filled(9, 3),
  filled(12, 3),
  filled(100, 3),
].flatMap((board) =>
  [0, board.length + 1, board.length + 2, 9, 10, 11, 21, 100, 111, "4294967297", "18446744073709551617"]
    .filter((row) => Number(row) === 0 || Number(row) > board.length)
    .map((row): TypedMove => [board, `${row}`, "1"]),
);

const JUNK = [
  ...[
    "a",
    "1a",
    " 1",
    "1 ",
    "+1",
    "-1",
    "1.0",
    "1e0",
    "0x1",
    "a1",
    "1.5",
    "1.",
    ".1",
    "-0",
    "-2",
    " ",
    "1 1",
    "1,1",
    "1a1",
    "2b",
    "+3",
  ],
  ...[
    "0b1",
    "0o1",
    "0_1",
    "1_",
    "1n",
    "1L",
    "1j",
    "1-",
    "1+1",
    "(1)",
    "[1]",
    "'1'",
    "1;",
    "#1",
    "one",
    "true",
    "True",
    "null",
    "None",
  ],
  ...["NaN", "nan", "inf", "Infinity", "length", "__proto__", "1                   "],
];
const SYMBOLS = range(33, 126)
  .map((code) => String.fromCharCode(code))
  .filter((character) => /\D/.test(character));
const PUNCTUATION = SYMBOLS.filter((character) => /[^a-z]/i.test(character));

export const JUNK_MOVES: TypedMove[] = [
  ...[...JUNK, ...SYMBOLS, ...PUNCTUATION.map((mark) => `1${mark}`)].flatMap((junk): TypedMove[] => [
    [[3, 3, 3], junk, "1"],
    [[3, 3, 3], "1", junk],
  ]),
  [[3, 3, 3], "a", "b"],
  // Each could be misread as a row that only a large board has.
  ...["1e1", "1_0", "0xA", "0xa", "10.0", "1 0", "10 ", "12a", "+10", ":", "a", "A", "1/", "0:", "2."].map(
    (junk): TypedMove => [filled(20, 3), junk, "1"],
  ),
  ...["a", "z", "1a", "1e2", "1:", "100a"].map((junk): TypedMove => [filled(100, 3), junk, "1"]),
];

/** Valid moves, with rows counted from 0. The last ones come again, to catch a result that is kept between calls. */
export function updates(maxTake: number): [state: Board, row: number, takes: number][] {
  const boards = [
    ...boardsOf(1, range(1, 5)),
    ...boardsOf(2, [0, 1, 2, 4]),
    ...boardsOf(3, [0, 3]),
    ...HANDOUT_BOARDS,
    ...LARGE_BOARDS,
  ];
  return [
    ...movesOn(boards, usualTakes(maxTake)),
    ...movesOn([HUNDRED_ROWS], [1]).filter((_, row) => row % 11 === 0),
    ...movesOn([[1, 2, 3, 3], [1], [1], [1]], [1]),
  ]
    .map(([board, row, takes]): [Board, number, number] => [board, Number(row) - 1, Number(takes)])
    .filter(([board, row, takes]) => takes <= Math.min(maxTake, board[row] ?? 0));
}

export const DRAWINGS: Board[] = [
  ...boardsOf(1, [1, 2, 3, 0, 4, 9]),
  ...boardsOf(2, [1, 2, 0]),
  ...boardsOf(3, [3, 0]),
  ...HANDOUT_BOARDS,
  range(1, 9),
  ...LARGE_BOARDS,
  [19, 21],
  filled(10, 0),
  HUNDRED_ROWS,
  filled(100, 0),
  [1],
];

const withOneToken = (rows: number, at: number): Board => filled(rows, 0).with(at, 1);

export const ENDINGS: Board[] = [
  ...boardsOf(1, range(0, 4)),
  ...boardsOf(2, range(0, 3)),
  ...boardsOf(3, range(0, 2)),
  ...HANDOUT_BOARDS,
  ...[4, 5, 12].flatMap((rows) => range(0, rows - 1).map((at) => withOneToken(rows, at))),
  ...[...range(4, 12), 100].map((rows) => filled(rows, 0)),
  ...[[0, 10], [100], [10, 0], [100, 100], [100, 100, 56]],
  ...LARGE_BOARDS,
  ...[0, 20, 32, 50, 64, 98, 99].map((at) => withOneToken(100, at)),
  filled(100, 100),
  [0],
  [1],
];
