// As much of WebAssembly's binary format as it takes to add to a module.

export const SECTION = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  global: 6,
  export: 7,
  element: 9,
  code: 10,
  data: 11,
  dataCount: 12,
} as const;

export const OP = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  try: 0x06,
  end: 0x0b,
  branch: 0x0c,
  branchIf: 0x0d,
  branchByTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  delegate: 0x18,
  drop: 0x1a,
  localGet: 0x20,
  globalGet: 0x23,
  globalSet: 0x24,
  tableSet: 0x26,
  memoryGrow: 0x40,
  constant: 0x41,
  longConstant: 0x42,
  lessThan: 0x48,
  longLessThan: 0x53,
  subtract: 0x6b,
  shiftRight: 0x76,
  longSubtract: 0x7d,
  toLong: 0xad,
  memoryCopy: 0xfc0a,
  memoryFill: 0xfc0b,
  tableGrow: 0xfc0f,
} as const;

export const I32 = 0x7f;
export const I64 = 0x7e;
/** The type of a block that takes and gives nothing. */
export const PLAIN_BLOCK = 0x40;

export class Reader {
  at = 0;
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.at++] ?? 0;
  }

  /** An unsigned LEB128 number. It also serves to pass over a signed one. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  /** Bytes that come after their count. */
  chunk(): Uint8Array {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  name(): string {
    return Buffer.from(this.chunk()).toString();
  }

  list<T>(readItem: () => T): T[] {
    return Array.from({ length: this.number() }, readItem);
  }

  /** Passes over one instruction, and gives its code. */
  instruction(): number {
    const first = this.byte();
    const op = first === 0xfc ? 0xfc00 + this.number() : first;
    if (op === 0x43 || op === 0x44) this.at += op === 0x43 ? 4 : 8;
    else for (let left = this.operandsOf(op); left > 0; left--) this.number();
    return op;
  }

  private operandsOf(op: number): number {
    if (op === OP.branchByTable) return this.number() + 1;
    // `select` with types.
    if (op === 0x1c) return this.number();
    const count = OPERANDS.get(op);
    if (count === undefined) throw new Error(`unknown WebAssembly instruction 0x${op.toString(16)}`);
    return count;
  }
}

/** Ranges of instructions, and how many numbers follow each. */
const RANGES = [
  [0x00, 0x01, 0],
  [0x02, 0x04, 1],
  [0x05, 0x05, 0],
  [0x06, 0x09, 1],
  [0x0b, 0x0b, 0],
  [0x0c, 0x0d, 1],
  [0x0f, 0x0f, 0],
  [0x10, 0x10, 1],
  [0x11, 0x11, 2],
  [0x18, 0x18, 1],
  [0x19, 0x1b, 0],
  [0x20, 0x26, 1],
  [0x28, 0x3e, 2],
  [0x3f, 0x42, 1],
  [0x45, 0xc4, 0],
  [0xd0, 0xd0, 1],
  [0xd1, 0xd1, 0],
  [0xd2, 0xd2, 1],
  [0xfc00, 0xfc07, 0],
  [0xfc0a, 0xfc0a, 2],
  [0xfc0b, 0xfc0b, 1],
  [0xfc0f, 0xfc11, 1],
] as const;

const OPERANDS = new Map(
  RANGES.flatMap(([first, last, count]) =>
    Array.from({ length: last - first + 1 }, (_, offset) => [first + offset, count] as const),
  ),
);

export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

/** For a constant, which must not be negative. */
export function signed(value: number): number[] {
  return value < 0x40 ? [value] : [(value & 0x7f) | 0x80, ...signed(value >>> 7)];
}

export type Bytes = Uint8Array | number[];

export function joined(parts: Bytes[]): Uint8Array {
  return Buffer.concat(parts.map((part) => (Array.isArray(part) ? Uint8Array.from(part) : part)));
}

export function chunk(bytes: Bytes): Uint8Array {
  return joined([unsigned(bytes.length), bytes]);
}

export function list(items: Bytes[]): Uint8Array {
  return joined([unsigned(items.length), ...items]);
}

/** A section that is a list, with more items at its end. */
export function extended(section: Reader, items: Bytes[]): Uint8Array {
  const count = section.number();
  return joined([unsigned(count + items.length), section.bytes.subarray(section.at), ...items]);
}

/** The declaration of a global number that starts at zero and may change. */
export function variable(type: typeof I32 | typeof I64): number[] {
  return [type, 1, type === I32 ? OP.constant : OP.longConstant, 0, OP.end];
}

export const KIND = { function: 0, global: 3 } as const;

export function exportedGlobal(name: string, index: number): number[] {
  return [...chunk(Buffer.from(name)), KIND.global, ...unsigned(index)];
}

const HEADER_BYTES = 8;

export function sectionsOf(module: Uint8Array): [id: number, body: Uint8Array][] {
  const reader = new Reader(module.subarray(HEADER_BYTES));
  const sections: [number, Uint8Array][] = [];
  while (!reader.isDone) sections.push([reader.byte(), reader.chunk()]);
  return sections;
}

/** A section that is changed to null is left out. */
export function withSections(module: Uint8Array, changed: Record<number, Uint8Array | null>): Uint8Array {
  const kept = sectionsOf(module).filter(([id]) => changed[id] !== null);
  return joined([
    module.subarray(0, HEADER_BYTES),
    ...kept.flatMap(([id, body]) => [[id], chunk(changed[id] ?? body)]),
  ]);
}
