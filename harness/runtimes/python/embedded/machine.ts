// One instance of the engine, which is put back to a snapshot for each submission.
import { type Engine, VARIABLE_PREFIX } from "./abi.ts";
import { Clock } from "./clock.ts";
import type { Folder } from "./disk.ts";
import { FileCalls, type StandardStreams } from "./files.ts";
import { importsFor, type System } from "./imports.ts";
import { Memory } from "./memory.ts";

export const MIB = 1024 * 1024;
/** Most submissions need no more than this, and so leave the memory at the size that the next one starts with. */
const ROOM_BYTES = 6 * MIB;
/** Opened up once the memory has run out, so that the driver can still reply. */
const RESERVE_BYTES = 16 * MIB;

/** All that one run starts from. */
export interface Start {
  /** The engine's memory without its stack. With none, the memory is as the module leaves it. */
  snapshot: Uint8Array | undefined;
  library: Folder;
  terminal: StandardStreams;
  memoryBytes: number;
  diskBytes: number;
}

export class Machine {
  readonly engine: Engine;
  private readonly memory: Memory;
  /** With the values that they start with. */
  private readonly variables: [WebAssembly.Global, unknown][];
  private readonly leastBytes: number;
  private system: System | undefined;

  private constructor(instance: WebAssembly.Instance) {
    this.engine = instance.exports as unknown as Engine;
    this.memory = new Memory(this.engine.memory);
    this.leastBytes = this.memory.bytes.length;
    this.variables = Object.entries(instance.exports).flatMap(([name, it]) =>
      name.startsWith(VARIABLE_PREFIX) && it instanceof WebAssembly.Global ? [[it, it.value]] : [],
    );
  }

  static async create(module: WebAssembly.Module): Promise<Machine> {
    const imports = importsFor(module, () => machine.system as System);
    const machine: Machine = new Machine(await WebAssembly.instantiate(module, imports));
    return machine;
  }

  /** Memory cannot shrink, and its size shows in the count of steps. So one that has grown is not used again. */
  suits(snapshot: Uint8Array): boolean {
    return this.memory.bytes.length <= Math.max(this.sizeFor(snapshot), this.leastBytes);
  }

  /** Every byte of memory and every variable is overwritten, and the files, descriptors and clock are new. */
  start({ snapshot, library, terminal, memoryBytes, diskBytes }: Start): System {
    const { engine, memory } = this;
    const [low, high] = [engine.__stack_low.value, engine.__stack_high.value];
    if (snapshot !== undefined) {
      memory.growTo(this.sizeFor(snapshot));
      memory.bytes.set(snapshot.subarray(0, low));
      memory.bytes.fill(0, low, high);
      memory.bytes.set(snapshot.subarray(low), high);
      memory.bytes.fill(0, high + snapshot.length - low);
    }
    for (const [variable, value] of this.variables) variable.value = value;
    const limit = memory.bytes.length + memoryBytes;
    let [ceiling, isStarved] = [limit, false];
    const grow = (bytes: number): boolean => {
      const isAllowed = bytes <= ceiling;
      if (isAllowed) memory.growTo(Math.min(Math.max(bytes, 1.25 * memory.bytes.length), ceiling));
      else [ceiling, isStarved] = [limit + RESERVE_BYTES, ceiling > limit];
      return isAllowed;
    };
    const clock = new Clock(engine.fuel);
    const files = new FileCalls(memory, clock, library, diskBytes, terminal);
    this.system = { engine, memory, clock, files, grow, isStarved: () => isStarved };
    return this.system;
  }

  /** Only between calls into the engine, when its stack is empty. */
  snapshot(): Uint8Array {
    const { engine, memory } = this;
    const [low, high, end] = [engine.__stack_low.value, engine.__stack_high.value, engine.sbrk(0)];
    const snapshot = new Uint8Array(low + end - high);
    snapshot.set(memory.bytes.subarray(0, low));
    snapshot.set(memory.bytes.subarray(high, end), low);
    return snapshot;
  }

  private sizeFor(snapshot: Uint8Array): number {
    const stack = this.engine.__stack_high.value - this.engine.__stack_low.value;
    return Math.ceil((snapshot.length + stack + ROOM_BYTES) / MIB) * MIB;
  }
}
