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
  _QTS_ExecutePendingJob(runtime: Pointer, most: 1, lastContext: Pointer): Pointer;
  _QTS_IsJobPending(runtime: Pointer): number;
  _QTS_DupValuePointer(context: Pointer, value: Pointer): Pointer;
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
  /** Where the function stands in the engine's table that calls `onRejection`. */
  rejectionTracker: number;
  /** The promise and the reason are values themselves, and not their addresses. */
  onRejection(promise: bigint, reason: bigint, isHandled: number): void;
  /** QuickJS's own limit on memory does not hold in WebAssembly; this one does. */
  maxBytes: number;
  /** The memory could not grow at the last attempt. QuickJS may then not even manage to make its error. */
  isExhausted: boolean;
  /** The machine would not give memory that was within the limit. */
  wasRefused: boolean;
}

/**
 * A table takes only WebAssembly's own functions, so this module turns one of ours into one:
 * `(module (import "e" "f" (func (param i32 i64 i64 i32 i32))) (export "f" (func 0)))`.
 */
const TRACKER = Uint8Array.of(
  ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  ...[1, 9, 1, 0x60, 5, 0x7f, 0x7e, 0x7e, 0x7f, 0x7f, 0],
  ...[2, 7, 1, 1, 0x65, 1, 0x66, 0, 0],
  ...[7, 5, 1, 1, 0x66, 0, 0],
);

export async function instantiate(wasm: WebAssembly.Module): Promise<Instance> {
  const memory = new WebAssembly.Memory({ initial: BASE_BYTES / PAGE, maximum: (2048 * MIB) / PAGE });
  let exports: WebAssembly.Exports = {};
  const bindings: Bindings = await (loadModule as unknown as (options: object) => Promise<Bindings>)({
    wasmMemory: memory,
    print() {},
    printErr() {},
    // What this throws rejects the loader's promise.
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
  const table = exports.table as WebAssembly.Table;
  const track = (_context: Pointer, promise: bigint, reason: bigint, isHandled: number): void =>
    instance.onRejection(promise, reason, isHandled);
  const { f } = (await WebAssembly.instantiate(TRACKER, { e: { f: track } })).instance.exports;
  const instance: Instance = {
    bindings,
    rejectionTracker: table.grow(1, f),
    onRejection() {},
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

/** The imports that would tell of the machine. Their names are minified, so their text tells them. */
const OF_THE_MACHINE = {
  localTime: /getSeconds/,
  timeZone: /`UTC/,
  clock: /Date\.now/,
  variables: /[\w$] of [\w$]/,
};
const EXPECTED = "clock localTime timeZone variables variables";

/** Puts the engine in UTC, with a clock that stands still and with no variables. It fails if they have changed. */
export function withoutMachine(imports: WebAssembly.ModuleImports, memory: WebAssembly.Memory): void {
  const localTime = (_time: bigint, result: Pointer): void =>
    new DataView(memory.buffer).setInt32(result + UTC_OFFSET_AT, 0);
  const replaced: string[] = [];
  for (const [name, imported] of Object.entries(imports)) {
    const text = typeof imported === "function" ? String(imported) : "";
    const [role] = Object.entries(OF_THE_MACHINE).find(([, pattern]) => pattern.test(text)) ?? [];
    if (role === undefined && !/\bDate\b/.test(text)) continue;
    replaced.push(role ?? name);
    imports[name] = role === "localTime" ? localTime : () => 0;
  }
  const found = replaced.sort().join(" ");
  if (found !== EXPECTED)
    throw new Error(`QuickJS's imports have changed: expected ${EXPECTED}, but found ${found}`);
}
