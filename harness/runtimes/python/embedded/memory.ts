import { refuse } from "./abi.ts";

const MAX_PATH = 4096;
const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];

/** The engine's memory, as C code lays things out in it. An address outside it throws a RangeError. */
export class Memory {
  private readonly memory: WebAssembly.Memory;
  bytes: Uint8Array;
  view: DataView;

  constructor(memory: WebAssembly.Memory) {
    this.memory = memory;
    [this.bytes, this.view] = [new Uint8Array(memory.buffer), new DataView(memory.buffer)];
  }

  growTo(size: number): void {
    const pages = Math.ceil((size - this.bytes.length) / 65_536);
    if (pages <= 0) return;
    this.memory.grow(pages);
    [this.bytes, this.view] = [new Uint8Array(this.memory.buffer), new DataView(this.memory.buffer)];
  }

  span(address: number, length: number): Uint8Array {
    return new Uint8Array(this.bytes.buffer, address, length);
  }

  int(address: number): number {
    return this.view.getInt32(address, true);
  }

  setInts(address: number, ...values: number[]): void {
    for (const [index, value] of values.entries()) this.view.setInt32(address + 4 * index, value, true);
  }

  /** For a 64-bit field whose value is not negative. */
  setLong(address: number, value: number): void {
    this.view.setUint32(address, value % 2 ** 32, true);
    this.view.setUint32(address + 4, value / 2 ** 32, true);
  }

  path(address: number): string {
    const length = this.bytes.subarray(address, address + MAX_PATH).indexOf(0);
    return length < 0 ? refuse("nameTooLong") : decoder.decode(this.span(address, length));
  }

  /** Returns the bytes written, with the zero that ends them. */
  setText(address: number, text: string, room: number): number {
    const encoded = encoder.encode(`${text}\0`);
    if (encoded.length > room) refuse("range");
    this.bytes.set(encoded, address);
    return encoded.length;
  }
}
