// A QuickJS with the driver in it. Its memory is put back to a clean image for each submission.
import { HOST_FUNCTIONS, type HostFunctions } from "../guest/bridge.ts";
import { STACK_BYTES, storedImage } from "./image.ts";
import { BASE_BYTES, type Instance, instantiate, MIB } from "./instance.ts";
import { type Given, type Handle, type Values, valuesOf } from "./values.ts";

/** Of the depth that a probe reached. Chromium's frames grow by two thirds once it has optimised the engine. */
const SAFE_SHARE = 0.55;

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
  /** Wipes out every trace of the last tenant, and lets the next one in. */
  admit(tenant: Tenant, memoryMiB: number): void;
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
  instance.onRejection = (promise, reason, isHandled) =>
    values.release(
      values.invoke(driver, "rejected", [values.handleOf(promise), values.handleOf(reason), isHandled]),
    );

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
    instance,
    admit(tenant, memoryMiB) {
      restore(fittingStack ?? STACK_BYTES);
      instance.maxBytes = BASE_BYTES + memoryMiB * MIB;
      values.serveHost(HOST_FUNCTIONS, tenant.serve);
      bindings.callbacks.shouldInterrupt = () => Number(tenant.shouldStop());
    },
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
