// Rewrites a WebAssembly module so that it counts its own steps. QuickJS's own count leaves out its built-ins,
// and takes a long statement for as much as a short one. This one follows the real work, on any machine.
//
// A step is roughly one instruction. Each function pays for its body when it is entered, and each loop at every
// turn. The module exports what is left as `steps`, and traps in the next loop once that is below zero.

/** A long body has many branches, and runs only a few of them. */
const MOST_FOR_A_BODY = 32;
const FOR_A_CALL = 8;
/** A processor overlaps the turns of a short loop. */
const IN_A_TIGHT_LOOP = 1 / 2;
/** Copying or filling memory costs a step for every 2 ** this many bytes. */
const BULK_SHIFT = 2;

const SECTION = { global: 6, export: 7, code: 10 };
const OP = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  brTable: 0x0e,
  globalGet: 0x23,
  globalSet: 0x24,
  i32Const: 0x41,
  i64Const: 0x42,
  i64LessThan: 0x53,
  i64Subtract: 0x7d,
  i64ShiftRight: 0x88,
  i64FromI32: 0xad,
  prefixed: 0xfc,
};
const TYPE = { none: 0x40, i64: 0x7e, i32: 0x7f };
const [MUTABLE, EXPORTED_GLOBAL] = [1, 3];

class Reader {
  at = 0;
  constructor(readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++] ?? 0;
  }

  /** A number in LEB128: seven bits to a byte, lowest first. */
  number(): number {
    const byte = this.byte();
    return byte < 0x80 ? byte : (byte & 0x7f) + 0x80 * this.number();
  }

  take(length: number): Uint8Array {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

function leb128(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];
}

function joined(parts: ArrayLike<number>[]): Uint8Array {
  return Buffer.concat(parts.map((part) => (part instanceof Uint8Array ? part : Uint8Array.from(part))));
}

function sized(content: Uint8Array): Uint8Array {
  return joined([leb128(content.length), content]);
}

/** Reads past an instruction's operands. True for a copy or a fill, whose length is on top of the stack. */
function skipOperands(code: Reader, op: number): boolean {
  const within = (low: number, high: number): boolean => op >= low && op <= high;
  const skip = (count: number): void => {
    for (let left = count; left > 0; left--) code.number();
  };
  if (op === OP.prefixed) {
    const kind = code.number();
    if (kind > 7 && kind !== 10 && kind !== 11) throw new Error(`Unknown instruction 0xfc ${kind}`);
    skip(kind > 7 ? 12 - kind : 0);
    return kind > 7;
  }
  if (op === OP.brTable) skip(code.number() + 1);
  else if (op === 0x11 || within(0x28, 0x3e)) skip(2);
  else if (within(2, 4) || within(0x20, 0x24) || [0x0c, 0x0d, 0x10, 0x3f, 0x41, 0x42].includes(op)) skip(1);
  else if (within(0x43, 0x44)) code.take(op === 0x43 ? 4 : 8);
  // `memory.grow` is among the refused, since the host must have a say in all growth.
  else if (!within(0x45, 0xc4) && ![0, 1, 5, OP.end, 0x0f, 0x1a, 0x1b].includes(op))
    throw new Error(`Unknown instruction 0x${op.toString(16)}`);
  return false;
}

/** `steps` is the index of the counter, and the global after it is free for a moment's use. */
function meteredFunction(body: Uint8Array, steps: number): Uint8Array {
  const spare = steps + 1;
  const pay = (amount: number[]): number[] => [
    OP.globalGet,
    steps,
    ...amount,
    OP.i64Subtract,
    OP.globalSet,
    steps,
  ];
  const check = [
    OP.globalGet,
    steps,
    OP.i64Const,
    0,
    OP.i64LessThan,
    OP.if,
    TYPE.none,
    OP.unreachable,
    OP.end,
  ];
  const length = [OP.globalGet, spare, OP.i64FromI32, OP.i64Const, BULK_SHIFT, OP.i64ShiftRight];

  const code = new Reader(body);
  for (let locals = 2 * code.number(); locals > 0; locals--) code.number();
  const insertions: { at: number; bytes: number[] }[] = [];
  /** The blocks around the current instruction. Those that pay know where, and how much so far. */
  const open: ({ bytes: number[]; size: number } | undefined)[] = [];
  const openPaying = (): void => {
    const bytes: number[] = [];
    insertions.push({ at: code.at, bytes });
    open.push({ bytes, size: 0 });
  };
  openPaying();
  while (!code.isDone) {
    const [at, op] = [code.at, code.byte()];
    if (skipOperands(code, op))
      insertions.push({ at, bytes: [OP.globalSet, spare, ...pay(length), OP.globalGet, spare] });
    const payer = open.findLast(Boolean);
    if (payer !== undefined) payer.size++;
    if (op === OP.loop) openPaying();
    else if (op === OP.block || op === OP.if) open.push(undefined);
    const closed = op === OP.end ? open.pop() : undefined;
    if (closed === undefined) continue;
    const isLoop = open.length > 0;
    const size = Math.min(closed.size, MOST_FOR_A_BODY);
    const cost = !isLoop
      ? size + FOR_A_CALL
      : size < MOST_FOR_A_BODY
        ? Math.ceil(size * IN_A_TIGHT_LOOP)
        : size;
    closed.bytes.push(...pay([OP.i64Const, cost]), ...(isLoop ? check : []));
  }
  const parts = insertions.flatMap(({ at, bytes }, index) => [
    bytes,
    body.subarray(at, insertions[index + 1]?.at),
  ]);
  return joined([body.subarray(0, insertions[0]?.at), ...parts]);
}

/** For a module from Emscripten that imports no global. Its first one is exported too, as `stackPointer`. */
export function metered(wasm: Uint8Array): Uint8Array {
  const module = new Reader(wasm);
  const parts: ArrayLike<number>[] = [module.take(8)];
  const exported = (name: string, index: number): Uint8Array =>
    joined([sized(Buffer.from(name)), [EXPORTED_GLOBAL, index]]);
  let steps = 0;
  while (!module.isDone) {
    const id = module.byte();
    const section = new Reader(module.take(module.number()));
    const count = section.number();
    const extended = (...items: ArrayLike<number>[]): Uint8Array =>
      joined([leb128(count + items.length), section.bytes.subarray(section.at), ...items]);
    let content = section.bytes;
    if (id === SECTION.global) {
      steps = count;
      content = extended(
        [TYPE.i64, MUTABLE, OP.i64Const, 0, OP.end],
        [TYPE.i32, MUTABLE, OP.i32Const, 0, OP.end],
      );
    } else if (id === SECTION.export) {
      content = extended(exported("stackPointer", 0), exported("steps", steps));
    } else if (id === SECTION.code) {
      const next = (): Uint8Array => sized(meteredFunction(section.take(section.number()), steps));
      content = joined([leb128(count), ...Array.from({ length: count }, next)]);
    }
    parts.push([id], sized(content));
  }
  return joined(parts);
}
