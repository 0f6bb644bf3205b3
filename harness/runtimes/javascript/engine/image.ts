// The memory of an engine whose driver has started. Every submission begins from it.
import { HOST_FUNCTIONS } from "../guest/bridge.ts";
import type { Instance, Pointer } from "./instance.ts";
import { type Completion, type Handle, valuesOf } from "./values.ts";

/** The part of the engine's file in which the build stores the image. */
export const IMAGE_SECTION = "image";
/** About 12,000 frames, a little more than Node allows. */
export const STACK_BYTES = 2 * 1024 * 1024;
const BLOCK = 16 * 1024;

export interface Image {
  runtime: Pointer;
  context: Pointer;
  driver: Pointer;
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
  const host = values.newHost(HOST_FUNCTIONS);
  const driver = ours(values.invoke(ours(values.evaluate(driverCode, "driver")), "start", [host])).pointer;
  const used = new Set([...usedBefore, ...usedBlocks(bindings.HEAPU8)]);
  const blocks = [...used].map((at) => ({ at, bytes: bindings.HEAPU8.slice(at, at + BLOCK) }));
  return { runtime, context, driver, blocks };
}

/**
 * The bindings have no way to set a tracker of rejected promises. In C's `JSRuntime` it comes two fields after the
 * interrupt handler, which is found by what enabling it changes. `makeImage` checks that the tracker works.
 */
function enableHandlers({ bindings, rejectionTracker }: Instance, runtime: Pointer): void {
  const fields = new Int32Array(bindings.HEAPU8.buffer, runtime, 64);
  const before = fields.slice();
  bindings._QTS_RuntimeEnableInterruptHandler(runtime);
  fields[fields.findIndex((field, index) => field !== before[index]) + 2] = rejectionTracker;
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
export function storedForm({ runtime, context, driver, blocks }: Image): Uint8Array[] {
  const numbers = Int32Array.of(blocks.length, runtime, context, driver, ...blocks.map(({ at }) => at));
  return [new Uint8Array(numbers.buffer), ...blocks.map(({ bytes }) => bytes)];
}

export function storedImage(wasm: WebAssembly.Module): Image {
  const [stored] = WebAssembly.Module.customSections(wasm, IMAGE_SECTION) as [ArrayBuffer];
  const [count = 0, runtime = 0, context = 0, driver = 0] = new Int32Array(stored);
  const blocks = Array.from(new Int32Array(stored, 16, count), (at, index) => ({
    at,
    bytes: new Uint8Array(stored, stored.byteLength - (count - index) * BLOCK, BLOCK),
  }));
  return { runtime, context, driver, blocks };
}
