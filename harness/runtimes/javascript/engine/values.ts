// Making, reading and calling values inside QuickJS. The library's own layer for this is not used, because
// it catches whatever a host function throws, and a trap has to pass through one to end the request.
import type { Instance, Pointer } from "./instance.ts";

/** A value inside the engine. */
export interface Handle {
  pointer: Pointer;
}

/** What the host may hand to the guest. Bytes are a text in UTF-8, and a list of numbers arrives as its buffer. */
export type Given = Handle | string | Uint8Array | Int32Array | Float64Array | number | undefined;

export type Completion = { value: Handle } | { thrown: Handle };

export interface Values {
  evaluate(code: string, filename: string): Completion;
  invoke(holder: Handle, method: string, args: Given[]): Completion;
  get(holder: Handle, key: string): Handle;
  /** The value as a text. The handle is used up. */
  takeText(handle: Handle): string;
  /** An object with a function of each name. */
  newHost(names: readonly string[]): Handle;
  /** Sends the calls of those functions to `serve`. Their arguments arrive as texts. */
  serveHost<Name extends string>(names: readonly Name[], serve: (name: Name, args: string[]) => Given): void;
  /** What a host function returns in order to throw this in the guest. */
  raise(thrown: Handle): Handle;
  /** Runs one pending promise reaction. False if there is none. */
  runJob(): boolean;
  /** For a value that the engine passed as it is. */
  handleOf(value: bigint): Handle;
  release(completion: Completion): void;
}

/** The engine could not allocate what the host had to give it. */
export class OutOfMemory extends Error {}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];
const NO_ARGUMENTS: string[] = [];

export function valuesOf(
  { bindings: c }: Instance,
  { runtime, context }: { runtime: Pointer; context: Pointer },
): Values {
  const free = (value: Pointer): void => c._QTS_FreeValuePointer(context, value);

  /** A copy inside the engine, with a zero after it, as C wants a text. */
  function copyIn(bytes: Uint8Array): Pointer {
    const at = c._malloc(bytes.length + 1);
    if (at === 0) throw new OutOfMemory();
    c.HEAPU8.set(bytes, at);
    c.HEAPU8[at + bytes.length] = 0;
    return at;
  }

  function lend<T>(data: string | Uint8Array, use: (at: Pointer, length: number) => T): T {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    const at = copyIn(bytes);
    const result = use(at, bytes.length);
    c._free(at);
    return result;
  }

  function give(given: Exclude<Given, undefined>): Pointer {
    if (typeof given === "number") return c._QTS_NewFloat64(context, given);
    if (typeof given === "object" && "pointer" in given) return given.pointer;
    if (given instanceof Int32Array || given instanceof Float64Array)
      return c._QTS_NewArrayBuffer(context, copyIn(new Uint8Array(given.buffer)), given.byteLength);
    return lend(given, (at) => c._QTS_NewString(context, at));
  }

  function textAt(value: Pointer): string {
    const at = c._QTS_GetString(context, value);
    if (at === 0) return "";
    const text = decoder.decode(c.HEAPU8.subarray(at, c.HEAPU8.indexOf(0, at)));
    c._QTS_FreeCString(context, at);
    return text;
  }

  function completed(pointer: Pointer): Completion {
    if (pointer === 0) throw new OutOfMemory();
    const thrown = c._QTS_ResolveException(context, pointer);
    return thrown === 0 ? { value: { pointer } } : { thrown: { pointer: thrown } };
  }

  function get(holder: Handle, key: string): Handle {
    const name = give(key);
    const pointer = c._QTS_GetProp(context, holder.pointer, name);
    free(name);
    return { pointer };
  }

  return {
    get,
    evaluate: (code, filename) =>
      completed(
        lend(code, (at, length) => lend(filename, (name) => c._QTS_Eval(context, at, length, name, 0, 0))),
      ),
    invoke(holder, method, args) {
      const callee = get(holder, method).pointer;
      const given = args.map((arg) => give(arg ?? ""));
      const list = new Uint8Array(Uint32Array.from(given).buffer);
      const result = completed(
        lend(list, (at) => c._QTS_Call(context, callee, holder.pointer, given.length, at)),
      );
      for (const value of [callee, ...given]) free(value);
      return result;
    },
    takeText({ pointer }) {
      const text = textAt(pointer);
      free(pointer);
      return text;
    },
    newHost(names) {
      const pointer = c._QTS_NewObject(context);
      for (const [index, name] of names.entries()) {
        const action = lend(name, (at) => c._QTS_NewFunction(context, at, 0, 0, index + 1));
        c._QTS_SetProp(context, pointer, give(name), action);
      }
      return { pointer };
    },
    serveHost(names, serve) {
      c.callbacks.callFunction = (_, _context, _self, count, list, id) => {
        const args =
          count === 0
            ? NO_ARGUMENTS
            : Array.from({ length: count }, (_, index) =>
                textAt(c._QTS_ArgvGetJSValueConstPointer(list, index)),
              );
        const result = serve(names[id - 1] as (typeof names)[number], args);
        return result === undefined ? 0 : give(result);
      };
    },
    raise: ({ pointer }) => ({ pointer: c._QTS_Throw(context, pointer) }),
    runJob() {
      if (!c._QTS_IsJobPending(runtime)) return false;
      free(lend(new Uint8Array(4), (at) => c._QTS_ExecutePendingJob(runtime, 1, at)));
      return true;
    },
    handleOf: (value) => ({
      pointer: lend(new Uint8Array(BigInt64Array.of(value).buffer), (at) =>
        c._QTS_DupValuePointer(context, at),
      ),
    }),
    release: (completion) => free(("value" in completion ? completion.value : completion.thrown).pointer),
  };
}
