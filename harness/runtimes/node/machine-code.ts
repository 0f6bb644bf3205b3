// An engine as the machine code that V8 made of it during the build. That spares each start a second or two of compiling.
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { crc32 } from "node:zlib";

/**
 * Node has no API for this, so it is done with functions that V8 keeps for its own tests. They are used only in
 * the releases of Node in which they have been tried. Others compile the engine as usual.
 */
export const CAN_STORE_MACHINE_CODE = /^(20|22|24)\./.test(process.versions.node);

/**
 * V8 itself refuses code that was made with other flags or for another processor. The name covers what it does not
 * check: the very build of Node, and whether the system keeps the engine within its memory or the code must do so.
 */
export function machineCodePath(enginePath: string): string {
  const isGuarded = v8Function<() => boolean>("IsWasmTrapHandlerEnabled")();
  const node = [process.version, process.platform, process.arch, statSync(process.execPath).size, isGuarded];
  return `${enginePath}.${createHash("sha256").update(node.join()).digest("hex").slice(0, 12)}.native`;
}

/** One of V8's own functions. The syntax for calling it is allowed for a moment only. */
export function v8Function<F>(name: string, ...parameters: string[]): F {
  setFlagsFromString("--allow-natives-syntax");
  try {
    return new Function(...parameters, `return %${name}(${parameters})`) as F;
  } finally {
    setFlagsFromString("--no-allow-natives-syntax");
  }
}

/** Kept beside the code, as `.sum`. V8 does not check the code, and would crash on one that is damaged. */
export function checksumOf(code: Uint8Array, engine: Uint8Array): string {
  return `${crc32(code, crc32(engine))}`;
}

type Deserialize = (code: ArrayBuffer, engine: Uint8Array) => WebAssembly.Module | undefined;

/** The compiled engine, if the build stored it and it suits this process. */
export function storedEngine(enginePath: string): WebAssembly.Module | undefined {
  if (!CAN_STORE_MACHINE_CODE) return undefined;
  try {
    const path = machineCodePath(enginePath);
    const [code, engine] = [readFileSync(path), readFileSync(enginePath)];
    if (readFileSync(`${path}.sum`, "utf8") !== checksumOf(code, engine)) return undefined;
    // A file of this size has its buffer to itself.
    return v8Function<Deserialize>("DeserializeWasmModule", "code", "engine")(code.buffer, engine);
  } catch {
    return undefined;
  }
}
