// A QuickJS with the driver in it. Its memory is put back to a clean image for each submission.
import { HOST_FUNCTIONS, type HostFunctions } from "../guest/bridge.ts";
import { STACK_BYTES, storedImage } from "./image.ts";
import { BASE_BYTES, type Instance, instantiate, MIB, type Pointer } from "./instance.ts";
import { type Given, type Handle, type Values, valuesOf } from "./values.ts";

/** Of the depth that a probe reached. Chromium's frames grow by two thirds once it has optimised the engine. */
const SAFE_SHARE = 0.55;

const SHALLOW_BYTES = 32 * 1024;
const STEPS_FOR_A_REJECTION = 20_000n;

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
  countdowns: Pointer[];
  instance: Instance;
  /** Wipes out every trace of the last tenant, and lets the next one in. */
  admit(tenant: Tenant, memoryMiB: number): void;
  /**
   * In the middle of a tenant's code, lets `work` admit another that may not grow the memory, and then puts everything
   * back. It does nothing if much of the memory or the stack is in use.
   */
  aside<Result>(work: () => Result): Result | undefined;
  /** Has `shouldStop` asked after this many more jumps and calls. */
  interruptAfter(polls: number): void;
  /** False once the memory has grown, which cannot be undone. */
  isReusable(): boolean;
}

/** `hasSmallStack` is for a thread whose own stack may run out before the engine's does. */
export async function startEngine(wasm: WebAssembly.Module, hasSmallStack: boolean): Promise<Engine> {
  const instance = await instantiate(wasm);
  const { bindings, stackPointer, stepsLeft } = instance;
  const stackTop = stackPointer.value;
  const image = storedImage(wasm);
  const values = valuesOf(instance, image);
  const driver = { pointer: image.driver };
  let isNew = true;
  let tenant: Tenant | undefined;
  const serve = (next: Tenant): void => {
    tenant = next;
    values.serveHost(HOST_FUNCTIONS, next.serve);
    bindings.callbacks.shouldInterrupt = () => Number(next.shouldStop());
  };
  instance.onRejection = (promise, reason, isHandled) => {
    stepsLeft.value -= STEPS_FOR_A_REJECTION;
    const told = values.invoke(driver, "rejected", [
      values.handleOf(promise),
      values.handleOf(reason),
      isHandled,
    ]);
    // An interrupt that came in there would be lost.
    if ("thrown" in told && tenant?.shouldStop()) throw new WebAssembly.RuntimeError("interrupted");
    values.release(told);
  };

  const restore = (stackBytes: number): void => {
    if (!isNew) bindings.HEAPU8.fill(0);
    isNew = false;
    for (const { at, bytes } of image.blocks) bindings.HEAPU8.set(bytes, at);
    [stackPointer.value, stepsLeft.value, instance.isExhausted] = [stackTop, 2n ** 52n, false];
    bindings._QTS_RuntimeSetMaxStackSize(image.runtime, stackBytes);
  };
  if (hasSmallStack && fittingStack === undefined) {
    restore(STACK_BYTES);
    fittingStack = stackThatFits(values, instance);
  }
  return {
    values,
    driver,
    countdowns: image.countdowns,
    instance,
    admit(next, memoryMiB) {
      restore(fittingStack ?? STACK_BYTES);
      instance.maxBytes = BASE_BYTES + memoryMiB * MIB;
      serve(next);
    },
    aside(work) {
      if (bindings.HEAPU8.length > BASE_BYTES || stackTop - stackPointer.value > SHALLOW_BYTES)
        return undefined;
      const [memory, owner, { maxBytes }] = [bindings.HEAPU8.slice(), tenant as Tenant, instance];
      const counters = [stackPointer.value, stepsLeft.value] as const;
      try {
        return work();
      } finally {
        bindings.HEAPU8.set(memory);
        [stackPointer.value, stepsLeft.value] = counters;
        Object.assign(instance, { maxBytes, isExhausted: false });
        serve(owner);
      }
    },
    interruptAfter: (polls) =>
      new DataView(bindings.HEAPU8.buffer).setInt32(image.countdowns[0] ?? 0, polls, true),
    isReusable: () => bindings.HEAPU8.length <= BASE_BYTES && !instance.wasRefused,
  };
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
