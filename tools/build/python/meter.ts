// Makes WebAssembly code count its own work, so that a limit falls at the same place on every machine.
import { type Bytes, joined, OP, PLAIN_BLOCK, Reader, signed, unsigned } from "../wasm/binary.ts";

/** One pass seldom runs more of a long function or loop than this many instructions. */
const MOST_RUN = 40;
/** Copying or filling memory costs a step for each 2 to the power of this many bytes. */
const BYTES_PER_STEP_SHIFT = 4;

const BRANCHES: number[] = [OP.if, OP.branch, OP.branchIf, OP.branchByTable, OP.return];

/** By their indices in the module. */
export interface Meter {
  /** The global that holds the steps left. */
  fuel: number;
  /** A global to work in. */
  scratch: number;
  /** The function to call when no steps are left. */
  refuel: number;
  /** Calls to the first function go to the second instead. */
  redirect: [from: number, to: number];
}

/** A function's body or a loop's, with the number of instructions in it but outside any inner loop. */
interface Stretch {
  size: number;
  /** How many of them do work before the first branch, and so are sure to be run. */
  certain: number;
  hasBranched?: boolean;
}

/**
 * A function's code, made to pay for each call of it, each turn of a loop, and each copy of memory.
 * `price` is the steps that one of its instructions costs.
 */
export function metered(
  body: Uint8Array,
  price: number,
  { fuel, scratch, refuel, redirect }: Meter,
): Uint8Array {
  const [getFuel, setFuel, getScratch] = [
    [OP.globalGet, ...unsigned(fuel)],
    [OP.globalSet, ...unsigned(fuel)],
    [OP.globalGet, ...unsigned(scratch)],
  ];
  const pay = (amount: number[]): number[] => [...getFuel, ...amount, OP.subtract, ...setFuel];
  const payFor = ({ size, certain }: Stretch): number[] =>
    pay([OP.constant, ...signed(Math.ceil(price * Math.max(Math.min(size, MOST_RUN), certain)))]);
  const check = [
    ...getFuel,
    OP.constant,
    0,
    OP.lessThan,
    OP.if,
    PLAIN_BLOCK,
    OP.call,
    ...unsigned(refuel),
    OP.end,
  ];

  const reader = new Reader(body);
  // A stretch's size is known only at its end, so what depends on it is worked out last.
  const parts: (() => Bytes)[] = [];
  let copied = 0;
  const insert = (at: number, code: () => Bytes): void => {
    const before = body.subarray(copied, at);
    parts.push(() => before, code);
    copied = at;
  };

  reader.list(() => [reader.number(), reader.byte()]);
  const whole: Stretch = { size: 0, certain: 0 };
  insert(reader.at, () => payFor(whole));
  const open = [whole];
  for (let current = open.at(-1); current !== undefined; current = open.at(-1)) {
    const start = reader.at;
    const op = reader.instruction();
    current.size++;
    current.hasBranched ||= BRANCHES.includes(op);
    if (!current.hasBranched && op !== OP.block) current.certain++;
    if (op === OP.block || op === OP.if || op === OP.try) open.push(current);
    else if (op === OP.end || op === OP.delegate) open.pop();
    else if (op === OP.loop) {
      const turn: Stretch = { size: 0, certain: 0 };
      open.push(turn);
      insert(reader.at, () => [...payFor(turn), ...check]);
    } else if (op === OP.memoryCopy || op === OP.memoryFill) {
      const cost = pay([...getScratch, OP.constant, BYTES_PER_STEP_SHIFT, OP.shiftRight]);
      insert(start, () => [OP.globalSet, ...unsigned(scratch), ...cost, ...getScratch]);
    } else if (op === OP.tableSet || op === OP.tableGrow) {
      // A table is not in a snapshot, so a change to one would outlast the submission.
      insert(start, () => [OP.drop, OP.drop, ...(op === OP.tableGrow ? [OP.constant, 0] : [])]);
      copied = reader.at;
    } else if (op === OP.call && new Reader(body.subarray(start + 1)).number() === redirect[0]) {
      insert(start, () => [OP.call, ...unsigned(redirect[1])]);
      copied = reader.at;
    }
  }
  return joined([...parts.map((part) => part()), body.subarray(copied)]);
}
