import { readFileSync } from "node:fs";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSEmscriptenModule,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { packagePath } from "../node/installation.ts";

const MIB = 1024 * 1024;
const PAGE = 65_536;
/** What the engine asks for before any student code runs. */
const BASE_MIB = 16;
/** About 12,000 frames, a little more than Node allows. */
const STACK_BYTES = 2 * MIB;

/** A QuickJS instance for one submission. Nothing in it is freed piece by piece: it is dropped whole. */
export interface Engine {
  context: QuickJSContext;
  memory: WebAssembly.Memory;
  /** The memory could not grow at the last attempt. */
  exhausted: boolean;
  /** A guest function without arguments, which returns false if `proceed` does, and otherwise nothing. */
  newSignal(proceed: () => boolean): QuickJSHandle;
}

export function compileEngine(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(readFileSync(packagePath("dist/quickjs.wasm")));
}

let latest: { memory: WebAssembly.Memory; memoryMiB: number } | undefined;

/** A memory of zeros. Wiping the last one costs far less than the garbage collection that a new one sets off. */
function blankMemory(memoryMiB: number): WebAssembly.Memory {
  if (latest?.memoryMiB === memoryMiB && latest.memory.buffer.byteLength === BASE_MIB * MIB) {
    new Uint8Array(latest.memory.buffer).fill(0);
    return latest.memory;
  }
  // QuickJS's own memory limit does not hold in WebAssembly; this maximum does.
  const memory = new WebAssembly.Memory({
    initial: (BASE_MIB * MIB) / PAGE,
    maximum: ((BASE_MIB + memoryMiB) * MIB) / PAGE,
  });
  latest = { memory, memoryMiB };
  return memory;
}

/** Starts an engine in place of this thread's last one, which must not be used again. */
export async function startEngine(wasmModule: WebAssembly.Module, memoryMiB: number): Promise<Engine> {
  const memory = blankMemory(memoryMiB);
  const module = await newQuickJSWASMModuleFromVariant(
    newVariant(variant as unknown as QuickJSSyncVariant, {
      wasmModule,
      wasmMemory: memory,
      emscriptenModule: { print() {}, printErr() {} } as object,
    }),
  );
  const context = module.newContext();
  context.runtime.setMaxStackSize(STACK_BYTES);
  const engine: Engine = {
    context,
    memory,
    exhausted: false,
    newSignal: (proceed) => newSignal(Reflect.get(module, "module"), context, proceed),
  };
  // Out of memory, QuickJS may not even manage to make its error, so the attempt to grow is watched.
  memory.grow = (pages) => {
    engine.exhausted = true;
    const before = WebAssembly.Memory.prototype.grow.call(memory, pages);
    engine.exhausted = false;
    return before;
  };
  return engine;
}

/**
 * The library wraps each call of a host function in generators and handles, which for a signal that comes
 * with every graded call was a quarter of all the work. This answers one level below, where that is not needed.
 */
function newSignal(
  { callbacks }: QuickJSEmscriptenModule,
  context: QuickJSContext,
  proceed: () => boolean,
): QuickJSHandle {
  const signal = context.newFunction("signal", () => context.false);
  const usualWay = callbacks.callFunction;
  const nothing = 0 as ReturnType<typeof usualWay>;
  let signalId: number | undefined;
  callbacks.callFunction = (asyncify, ctx, self, argc, argv, id) => {
    const isSignal = id === signalId;
    signalId ??= id;
    return isSignal && proceed() ? nothing : usualWay(asyncify, ctx, self, argc, argv, id);
  };
  // The first call tells which id the function was given.
  context.callFunction(signal, context.undefined);
  return signal;
}
