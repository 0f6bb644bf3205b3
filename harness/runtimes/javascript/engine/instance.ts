// QuickJS's WebAssembly module, instantiated so that nothing about the machine reaches it.
import loadModule from "@jitl/quickjs-wasmfile-release-sync/emscripten-module";

export const MIB = 1024 * 1024;
const PAGE = 65_536;
/** The memory that the module asks for at its start. */
export const BASE_BYTES = 16 * MIB;

/** An address in the engine's memory. */
export type Pointer = number;

/** The part of quickjs-emscripten's C interface that is used. A value is given by its address. */
export interface Bindings {
  callbacks: {
    callFunction(
      _: unknown,
      context: Pointer,
      self: Pointer,
      count: number,
      args: Pointer,
      id: number,
    ): Pointer;
    shouldInterrupt(): number;
    freeHostRef(): void;
  };
  HEAPU8: Uint8Array;
  _malloc(bytes: number): Pointer;
  _free(pointer: Pointer): void;
  _QTS_NewRuntime(): Pointer;
  _QTS_NewContext(runtime: Pointer, intrinsics: 0): Pointer;
  _QTS_RuntimeSetMaxStackSize(runtime: Pointer, bytes: number): void;
  _QTS_RuntimeEnableInterruptHandler(runtime: Pointer): void;
  _QTS_ExecutePendingJob(runtime: Pointer, most: -1, lastContext: Pointer): Pointer;
  _QTS_NewFloat64(context: Pointer, value: number): Pointer;
  _QTS_NewString(context: Pointer, text: Pointer): Pointer;
  _QTS_NewFunction(context: Pointer, name: Pointer, length: number, constructs: 0, id: number): Pointer;
  /** The buffer takes over the memory. */
  _QTS_NewArrayBuffer(context: Pointer, bytes: Pointer, length: number): Pointer;
  _QTS_NewObject(context: Pointer): Pointer;
  _QTS_GetString(context: Pointer, value: Pointer): Pointer;
  _QTS_FreeCString(context: Pointer, text: Pointer): void;
  _QTS_FreeValuePointer(context: Pointer, value: Pointer): void;
  _QTS_GetProp(context: Pointer, holder: Pointer, key: Pointer): Pointer;
  _QTS_SetProp(context: Pointer, holder: Pointer, key: Pointer, value: Pointer): void;
  _QTS_ArgvGetJSValueConstPointer(args: Pointer, index: number): Pointer;
  _QTS_Call(context: Pointer, callee: Pointer, self: Pointer, count: number, args: Pointer): Pointer;
  _QTS_Eval(context: Pointer, code: Pointer, length: number, name: Pointer, detects: 0, flags: 0): Pointer;
  _QTS_Throw(context: Pointer, value: Pointer): Pointer;
  /** What was thrown, if the value stands for a throw, and otherwise 0. */
  _QTS_ResolveException(context: Pointer, value: Pointer): Pointer;
}

export interface Instance {
  bindings: Bindings;
  /** The steps that are left before the engine traps. The build adds this counter: see `tools/build/meter.ts`. */
  stepsLeft: WebAssembly.Global<"i64">;
  stackPointer: WebAssembly.Global<"i32">;
  /** QuickJS's own limit on memory does not hold in WebAssembly; this one does. */
  maxBytes: number;
  /** The memory could not grow at the last attempt. QuickJS may then not even manage to make its error. */
  isExhausted: boolean;
  /** The machine would not give memory that was within the limit. */
  wasRefused: boolean;
}

export async function instantiate(wasm: WebAssembly.Module): Promise<Instance> {
  const memory = new WebAssembly.Memory({ initial: BASE_BYTES / PAGE, maximum: (2048 * MIB) / PAGE });
  let exports: WebAssembly.Exports = {};
  const bindings: Bindings = await (loadModule as unknown as (options: object) => Promise<Bindings>)({
    wasmMemory: memory,
    print() {},
    printErr() {},
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
      for (const functions of Object.values(imports)) withoutMachine(functions, memory);
      void WebAssembly.instantiate(wasm, imports).then((made) => {
        exports = made.exports;
        (exports.steps as Instance["stepsLeft"]).value = 2n ** 52n;
        done(made);
      });
    },
  });
  bindings.callbacks = { callFunction: () => 0, shouldInterrupt: () => 0, freeHostRef() {} };
  const instance: Instance = {
    bindings,
    stepsLeft: exports.steps as Instance["stepsLeft"],
    stackPointer: exports.stackPointer as Instance["stackPointer"],
    maxBytes: BASE_BYTES,
    isExhausted: false,
    wasRefused: false,
  };
  memory.grow = (pages) => {
    instance.isExhausted = memory.buffer.byteLength + pages * PAGE > instance.maxBytes;
    if (instance.isExhausted) throw new RangeError("the limit on memory is reached");
    try {
      return WebAssembly.Memory.prototype.grow.call(memory, pages);
    } catch (error) {
      instance.wasRefused = true;
      throw error;
    }
  };
  return instance;
}

/** Where C's `struct tm` holds its distance from UTC, which is all that QuickJS reads of it. */
const UTC_OFFSET_AT = 36;

/**
 * Puts the engine in UTC, with a clock that stands still and with no variables. The imports' names are minified, so
 * their text tells them: only the two for variables go through a list.
 */
function withoutMachine(imports: WebAssembly.ModuleImports, memory: WebAssembly.Memory): void {
  const localTime = (_time: bigint, result: Pointer): void =>
    new DataView(memory.buffer).setInt32(result + UTC_OFFSET_AT, 0);
  for (const [name, imported] of Object.entries(imports)) {
    if (typeof imported !== "function" || !/\bDate\b|[\w$] of [\w$]/.test(String(imported))) continue;
    imports[name] = /getSeconds/.test(String(imported)) ? localTime : () => 0;
  }
}
