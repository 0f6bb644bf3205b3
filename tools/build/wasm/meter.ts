// Makes WebAssembly code count its own work, so that a limit falls at the same place on every machine.
// A function pays when it is entered, a loop at every turn, and a copy of memory by its length.
import { type Bytes, I32, type I64, joined, OP, PLAIN_BLOCK, Reader, signed, unsigned } from "./binary.ts";

/** A function's body or a loop's. */
export interface Stretch {
  isLoop: boolean;
  /** The instructions in it, but outside any inner loop. */
  size: number;
  /** How many of them do work before the first branch, and so are sure to be run. */
  certain: number;
}

/** How one engine counts. */
export interface Meter {
  /** The index of the global that holds the steps left. The one after it, of 32 bits, is worked in. */
  counter: number;
  width: typeof I32 | typeof I64;
  cost(stretch: Stretch): number;
  /** Copying or filling memory costs a step for each 2 to the power of this many bytes. */
  bulkShift: number;
  /** The code to run at a loop's turn, once the counter is below zero. */
  whenEmpty: number[];
  /** The code that takes the place of a call, or of a change to a table or the memory's size, if any does. */
  replace?(op: number, instruction: Uint8Array): number[] | undefined;
}

const BRANCHES: number[] = [OP.if, OP.branch, OP.branchIf, OP.branchByTable, OP.return];
const NARROW = { constant: OP.constant, subtract: OP.subtract, lessThan: OP.lessThan, widen: [] };
const WIDE = {
  constant: OP.longConstant,
  subtract: OP.longSubtract,
  lessThan: OP.longLessThan,
  widen: [OP.toLong],
};

/** The code of one function, made to pay. */
export function metered(body: Uint8Array, meter: Meter): Uint8Array {
  const { constant, subtract, lessThan, widen } = meter.width === I32 ? NARROW : WIDE;
  const [counter, scratch] = [unsigned(meter.counter), unsigned(meter.counter + 1)];
  const pay = (amount: number[]): number[] => [
    OP.globalGet,
    ...counter,
    ...amount,
    subtract,
    OP.globalSet,
    ...counter,
  ];
  const check = [
    OP.globalGet,
    ...counter,
    constant,
    0,
    lessThan,
    OP.if,
    PLAIN_BLOCK,
    ...meter.whenEmpty,
    OP.end,
  ];
  const getScratch = [OP.globalGet, ...scratch];

  const reader = new Reader(body);
  // A stretch's size is known only at its end, so what depends on it is worked out last.
  const parts: (() => Bytes)[] = [];
  let copied = 0;
  const insert = (at: number, code: () => Bytes): void => {
    const before = body.subarray(copied, at);
    parts.push(() => before, code);
    copied = at;
  };
  /** For each block around the current instruction, the stretch that pays for it. */
  const open: (Stretch & { hasBranched?: boolean })[] = [];
  const begin = (isLoop: boolean): void => {
    const stretch = { isLoop, size: 0, certain: 0 };
    open.push(stretch);
    insert(reader.at, () => [...pay([constant, ...signed(meter.cost(stretch))]), ...(isLoop ? check : [])]);
  };

  reader.list(() => [reader.number(), reader.byte()]);
  begin(false);
  for (let current = open.at(-1); current !== undefined; current = open.at(-1)) {
    const start = reader.at;
    const op = reader.instruction();
    current.size++;
    current.hasBranched ||= BRANCHES.includes(op);
    if (!current.hasBranched && op !== OP.block) current.certain++;
    if (op === OP.block || op === OP.if || op === OP.try) open.push(current);
    else if (op === OP.end || op === OP.delegate) open.pop();
    else if (op === OP.loop) begin(true);
    else if (op === OP.memoryCopy || op === OP.memoryFill) {
      // The length is on top of the stack.
      const cost = pay([...getScratch, OP.constant, meter.bulkShift, OP.shiftRight, ...widen]);
      insert(start, () => [OP.globalSet, ...scratch, ...cost, ...getScratch]);
    } else if (op === OP.call || op === OP.tableSet || op === OP.tableGrow || op === OP.memoryGrow) {
      const other = meter.replace?.(op, body.subarray(start, reader.at));
      if (other === undefined) continue;
      insert(start, () => other);
      copied = reader.at;
    }
  }
  return joined([...parts.map((part) => part()), body.subarray(copied)]);
}
