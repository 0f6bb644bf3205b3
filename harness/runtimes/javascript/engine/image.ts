// The memory of an engine whose driver has started. Every submission begins from it.
import { HOST_FUNCTIONS } from "../guest/bridge.ts";
import type { Instance, Pointer } from "./instance.ts";
import { type Completion, type Handle, valuesOf } from "./values.ts";

/** The part of the engine's file in which the build stores the image. */
export const IMAGE_SECTION = "image";
/** About 12,000 frames, a little more than Node allows. */
export const STACK_BYTES = 2 * 1024 * 1024;
/** C's global variables lie before this, and its heap far beyond. */
const STATIC_WORDS = 256 * 1024;
const BLOCK = 16 * 1024;

export interface Image {
  runtime: Pointer;
  context: Pointer;
  driver: Pointer;
  /** The words in which QuickJS counts down to its next interrupt, and `free` to a check that finds nothing here. */
  countdowns: Pointer[];
  /** All of the memory but these holds zeros, in the image and in a new engine alike. */
  blocks: { at: Pointer; bytes: Uint8Array }[];
}

/** Starts the driver in a new engine. That gives the same bytes on every machine. */
export function makeImage(instance: Instance, driverCode: string): Image {
  const { bindings } = instance;
  const usedBefore = usedBlocks(bindings.HEAPU8);
  const runtime = bindings._QTS_NewRuntime();
  const context = bindings._QTS_NewContext(runtime, 0);
  const values = valuesOf(instance, { runtime, context });
  const ours = (completion: Completion): Handle => {
    if ("value" in completion) return completion.value;
    throw new Error(`the driver did not start: ${values.takeText(completion.thrown)}`);
  };
  bindings._QTS_RuntimeSetMaxStackSize(runtime, STACK_BYTES);
  enableHandlers(instance, runtime);
  let rejections = 0;
  instance.onRejection = () => void rejections++;
  values.release(values.evaluate("Promise.reject()", "probe"));
  if (rejections !== 1) throw new Error("QuickJS has changed: it does not tell of a rejected promise");
  const idle = (): void => values.release(values.evaluate("for (let turn = 0; turn < 9; turn++);", "probe"));
  idle();
  // `free` counts only a large piece that lies between two in use.
  const [left = 0, piece = 0, right = 0] = [0, 1, 2].map(() => bindings._malloc(BLOCK));
  bindings._free(piece);
  const churn = (): void => bindings._free(bindings._malloc(BLOCK));
  const countdowns = [
    onlyWordChanged(instance, context, idle),
    onlyWordChanged(instance, 0, churn, STATIC_WORDS),
  ];
  for (const used of [left, right]) bindings._free(used);
  const host = values.newHost(HOST_FUNCTIONS);
  const driver = ours(values.invoke(ours(values.evaluate(driverCode, "driver")), "start", [host])).pointer;
  wipeFreeMemory(instance);
  const used = new Set([...usedBefore, ...usedBlocks(bindings.HEAPU8)]);
  const blocks = [...used].map((at) => ({ at, bytes: bindings.HEAPU8.slice(at, at + BLOCK) }));
  return { runtime, context, driver, countdowns, blocks };
}

/**
 * The bindings have no way to set a tracker of rejected promises. In C's `JSRuntime` it comes two fields after the
 * interrupt handler, which is found by what enabling it changes. `makeImage` checks that the tracker works.
 */
function enableHandlers(instance: Instance, runtime: Pointer): void {
  const { bindings, rejectionTracker } = instance;
  const handler = onlyWordChanged(instance, runtime, () =>
    bindings._QTS_RuntimeEnableInterruptHandler(runtime),
  );
  new DataView(bindings.HEAPU8.buffer).setInt32(handler + 8, rejectionTracker, true);
}

/** Finds a field of one of C's structures. */
function onlyWordChanged({ bindings }: Instance, structure: Pointer, act: () => void, length = 64): Pointer {
  const words = new Int32Array(bindings.HEAPU8.buffer, structure, length);
  const before = words.slice();
  act();
  const [only, ...others] = [...words.keys()].filter((index) => words[index] !== before[index]);
  if (only === undefined || others.length > 0)
    throw new Error("QuickJS has changed: a field cannot be found");
  return structure + 4 * only;
}

/** What compiling the driver left behind would swell the image, which every page and kit carries. */
function wipeFreeMemory({ bindings, stackPointer }: Instance): void {
  const memory = bindings.HEAPU8;
  const end = memory.findLastIndex((byte) => byte !== 0);
  const taken: Pointer[] = [];
  for (let size = 4 * BLOCK; size >= 32; size /= 2) {
    for (let at = 0; at < end; ) {
      at = bindings._malloc(size);
      memory.fill(0, at, at + size);
      taken.push(at);
    }
  }
  for (const piece of taken.sort((a, b) => b - a)) bindings._free(piece);
  memory.fill(0, stackPointer.value - STACK_BYTES, stackPointer.value);
}

/** Where the blocks start that hold anything but zeros. */
function usedBlocks(memory: Uint8Array): Pointer[] {
  const words = new Int32Array(memory.buffer);
  const starts: Pointer[] = [];
  for (let word = 0; word < words.length; word++) {
    if (words[word] === 0) continue;
    const at = 4 * word - ((4 * word) % BLOCK);
    starts.push(at);
    word = (at + BLOCK) / 4 - 1;
  }
  return starts;
}

/** The number of blocks, all the addresses, and then the blocks' bytes. */
export function storedForm({ runtime, context, driver, countdowns, blocks }: Image): Uint8Array[] {
  const numbers = Int32Array.of(
    blocks.length,
    runtime,
    context,
    driver,
    ...countdowns,
    ...blocks.map(({ at }) => at),
  );
  return [new Uint8Array(numbers.buffer), ...blocks.map(({ bytes }) => bytes)];
}

export function storedImage(wasm: WebAssembly.Module): Image {
  const [stored] = WebAssembly.Module.customSections(wasm, IMAGE_SECTION) as [ArrayBuffer];
  const [count = 0, runtime = 0, context = 0, driver = 0, ...countdowns] = new Int32Array(stored, 0, 6);
  const blocks = Array.from(new Int32Array(stored, 24, count), (at, index) => ({
    at,
    bytes: new Uint8Array(stored, stored.byteLength - (count - index) * BLOCK, BLOCK),
  }));
  return { runtime, context, driver, countdowns, blocks };
}
