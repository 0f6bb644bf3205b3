// Has V8 compile all of each engine with its best compiler, and stores the machine code beside the engine.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { ENGINE_FILE } from "../../harness/runtimes/javascript/platform.ts";
import {
  CAN_STORE_MACHINE_CODE,
  checksumOf,
  machineCodePath,
  v8Function,
} from "../../harness/runtimes/node/machine-code.ts";
import { PARTS } from "../../harness/runtimes/python/embedded/parts.ts";
import { keepIn } from "./keep.ts";

const ALL_AT_ONCE = ["--no-liftoff", "--no-wasm-lazy-compilation"];
/** The code is only accepted under the flags that were set when it was stored. The last two follow from the first. */
const AS_USUAL = ["--liftoff", "--wasm-lazy-compilation", "--wasm-tier-up", "--wasm-dynamic-tiering"];

function machineCodeOf(engine: Uint8Array<ArrayBuffer>): Uint8Array {
  for (const flag of ALL_AT_ONCE) setFlagsFromString(flag);
  const module = new WebAssembly.Module(engine);
  for (const flag of AS_USUAL) setFlagsFromString(flag);
  const serialize = v8Function<(it: WebAssembly.Module) => ArrayBuffer>("SerializeWasmModule", "module");
  return new Uint8Array(serialize(module));
}

async function store(enginePath: string): Promise<void> {
  const [engine, path] = [readFileSync(enginePath), machineCodePath(enginePath)];
  const digest = createHash("sha256").update(path).update(engine).digest("hex");
  const folder = join("dist/tools/machine-code", basename(enginePath));
  await keepIn(folder, path, digest, (draft) => writeFileSync(draft, machineCodeOf(engine)));
  writeFileSync(`${path}.sum`, checksumOf(readFileSync(path), engine));
}

if (CAN_STORE_MACHINE_CODE)
  for (const engine of [ENGINE_FILE, `python/${PARTS.engine}`]) await store(`dist/${engine}`);
