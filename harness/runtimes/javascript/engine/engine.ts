// A QuickJS with the driver in it. Its memory is saved once, and put back for each submission.
import { HOST_FUNCTIONS, type HostFunctions } from "../guest/bridge.ts";
import { BASE_BYTES, type Instance, instantiate, MIB } from "./instance.ts";
import { type Completion, type Given, type Handle, type Values, valuesOf } from "./values.ts";

/** About 12,000 frames, a little more than Node allows. */
const STACK_BYTES = 2 * MIB;
/** Of the depth that a probe reached. Chromium's frames grow by two thirds once it has optimised the engine. */
const SAFE_SHARE = 0.55;
const BLOCK = 16 * 1024;

/** Found once for a thread, before its engine has been optimised. */
let fittingStack: number | undefined;

/** Whoever uses the engine for one submission. */
export interface Tenant {
  serve(name: keyof HostFunctions, args: string[]): Given;
  /** Asked every few thousand turns of a loop. True ends the code, in a way that it cannot catch. */
  shouldStop(): boolean;
}

export interface Engine {
  values: Values;
  driver: Handle;
  instance: Instance;
  /** Only while it is clean. */
  admit(tenant: Tenant, memoryMiB: number): void;
  /** Wipes out every trace of the tenant. False if the memory has grown, which cannot be undone. */
  clean(): boolean;
}

/** `hasSmallStack` is for a thread whose own stack may run out before the engine's does. */
export async function startEngine(
  wasm: WebAssembly.Module,
  driverCode: string,
  hasSmallStack: boolean,
): Promise<Engine> {
  const instance = await instantiate(wasm);
  const { bindings, stackPointer, stepsLeft } = instance;
  let tenant: Tenant | undefined;
  bindings.callbacks = {
    callFunction: () => 0,
    shouldInterrupt: () => Number(tenant?.shouldStop()),
    freeHostRef() {},
  };
  const runtime = bindings._QTS_NewRuntime();
  const values = valuesOf(instance, runtime);
  bindings._QTS_RuntimeSetMaxStackSize(runtime, STACK_BYTES);
  bindings._QTS_RuntimeEnableInterruptHandler(runtime);
  const host = values.newHost(HOST_FUNCTIONS, (name, args) => tenant?.serve(name, args));
  const driver = ours(
    values,
    values.invoke(ours(values, values.evaluate(driverCode, "driver")), "start", [host]),
  );

  const blocks = usedBlocks(bindings.HEAPU8);
  const stackTop = stackPointer.value;
  let stackBytes = STACK_BYTES;
  const clean = (): boolean => {
    tenant = undefined;
    if (bindings.HEAPU8.length > BASE_BYTES || instance.wasRefused) return false;
    bindings.HEAPU8.fill(0);
    for (const { at, bytes } of blocks) bindings.HEAPU8.set(bytes, at);
    [stackPointer.value, stepsLeft.value, instance.isExhausted] = [stackTop, 2n ** 52n, false];
    bindings._QTS_RuntimeSetMaxStackSize(runtime, stackBytes);
    return true;
  };
  if (hasSmallStack) stackBytes = fittingStack ??= stackThatFits(values, instance);
  clean();
  return {
    values,
    driver,
    instance,
    clean,
    admit(newTenant, memoryMiB) {
      tenant = newTenant;
      instance.maxBytes = BASE_BYTES + memoryMiB * MIB;
    },
  };
}

function ours(values: Values, completion: Completion): Handle {
  if ("thrown" in completion)
    throw new Error(`the driver did not start: ${values.takeText(completion.thrown)}`);
  return completion.value;
}

/** Copies of the parts of a memory that hold anything but zeros. */
function usedBlocks(memory: Uint8Array): { at: number; bytes: Uint8Array }[] {
  const words = new Int32Array(memory.buffer);
  const blocks = [];
  for (let word = 0; word < words.length; word++) {
    if (words[word] === 0) continue;
    const at = 4 * word - ((4 * word) % BLOCK);
    blocks.push({ at, bytes: memory.slice(at, at + BLOCK) });
    word = (at + BLOCK) / 4 - 1;
  }
  return blocks;
}

/** Recurses until the thread's stack runs out, and tells how much of the engine's can safely be used. */
function stackThatFits(values: Values, { stackPointer }: Instance): number {
  const top = stackPointer.value;
  try {
    values.evaluate("(function deeper() { deeper(); })()", "probe");
    return STACK_BYTES;
  } catch {
    return Math.floor((top - stackPointer.value) * SAFE_SHARE);
  }
}
