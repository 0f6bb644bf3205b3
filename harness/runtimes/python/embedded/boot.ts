// Starts Python in the engine, to make the snapshots that submissions start from. No student code runs here.
import { ENTRY_ADDRESS } from "./abi.ts";
import { device, libraryOf } from "./disk.ts";
import { Halt, type System } from "./imports.ts";
import { Machine, MIB } from "./machine.ts";

export interface Recipe {
  module: WebAssembly.Module;
  /** Zip archives of the read-only files. */
  archives: Uint8Array[];
  /** The snapshot to go on from. With none, Python is started. */
  snapshot?: Uint8Array | undefined;
  /** Python code to run. */
  script: string;
  /** Its standard input. */
  input?: string;
}

const OPTIONS = {
  home: "/",
  executable: "/python",
  utf8_mode: 1,
  site_import: 0,
  write_bytecode: 0,
  isolated: 0,
  use_hash_seed: 1,
  hash_seed: 0,
};

/** The same recipe gives the same bytes on every machine, since the engine is told nothing of any. */
export async function makeSnapshot(recipe: Recipe): Promise<Uint8Array> {
  const { machine, system } = await follow(recipe);
  const { engine, memory } = system;
  const driver = engine.PyImport_ImportModule(copyIn(system, "__main__"));
  memory.setInts(ENTRY_ADDRESS, engine.PyObject_GetAttrString(driver, copyIn(system, "take_turn")));
  return machine.snapshot();
}

export async function follow(recipe: Recipe): Promise<{ machine: Machine; system: System }> {
  const { module, archives, snapshot, script } = recipe;
  let printed = "";
  const decoder = new TextDecoder();
  const input = new TextEncoder().encode(recipe.input ?? "");
  let taken = 0;
  const both = device(
    (into) => {
      const part = input.subarray(taken, taken + into.length);
      into.set(part);
      taken += part.length;
      return part.length;
    },
    (bytes) => {
      printed += decoder.decode(bytes, { stream: true });
    },
  );
  const machine = await Machine.create(module);
  const library = libraryOf(archives);
  const system = machine.start({
    snapshot,
    library,
    terminal: [both, both],
    memoryBytes: 512 * MIB,
    diskBytes: 64 * MIB,
  });
  try {
    const isRunning = snapshot !== undefined || startPython(system);
    if (isRunning && system.engine.PyRun_SimpleString(copyIn(system, script)) === 0)
      return { machine, system };
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    printed += `\nThe engine halted: ${JSON.stringify(error.cause)}`;
  }
  throw new Error(printed.trim().split("\n").slice(-3).join("\n"));
}

function startPython(system: System): boolean {
  const { engine } = system;
  engine.__wasm_call_ctors();
  const config = engine.PyInitConfig_Create();
  for (const [name, value] of Object.entries(OPTIONS)) {
    const failure =
      typeof value === "string"
        ? engine.PyInitConfig_SetStr(config, copyIn(system, name), copyIn(system, value))
        : engine.PyInitConfig_SetInt(config, copyIn(system, name), BigInt(value));
    if (failure !== 0) throw new Error(`Python has no option ${name}`);
  }
  return engine.Py_InitializeFromInitConfig(config) === 0;
}

function copyIn({ engine, memory }: System, text: string): number {
  const room = new TextEncoder().encode(text).length + 1;
  const address = engine.malloc(room);
  memory.setText(address, text, room);
  return address;
}
