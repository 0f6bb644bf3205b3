// The names by which nimgrade knows Pyodide's build of CPython. They hold for the pinned version alone.

/** An import that CPython has no use for. The engine calls it when its steps run out. */
export const REFUEL = "emscripten_debugger";
/** The import that calls a function pointer with more arguments than it takes. */
export const CAST_CALL = "_PyEM_TrampolineCall_JS";

/** All that the engine exports, with the kind of each. */
export const ENGINE_EXPORTS = {
  memory: "memory",
  __indirect_function_table: "table",
  fuel: "global",
  __stack_pointer: "global",
  __stack_low: "global",
  __stack_high: "global",
  __wasm_call_ctors: "function",
  malloc: "function",
  sbrk: "function",
  PyErr_SetInterruptEx: "function",
  PyGILState_Ensure: "function",
  PyImport_ImportModule: "function",
  PyInitConfig_Create: "function",
  PyInitConfig_SetInt: "function",
  PyInitConfig_SetStr: "function",
  PyObject_CallNoArgs: "function",
  PyObject_GetAttrString: "function",
  PyRun_SimpleString: "function",
  Py_InitializeFromInitConfig: "function",
} as const;

/** The engine also exports each global that it can change, under a name that starts with this. */
export const VARIABLE_PREFIX = "variable";

interface Kinds {
  memory: WebAssembly.Memory;
  table: WebAssembly.Table;
  global: { value: number };
  function: (...args: (number | bigint)[]) => number;
}

export type Engine = { [Name in keyof typeof ENGINE_EXPORTS]: Kinds[(typeof ENGINE_EXPORTS)[Name]] };

/** Where the standard library is in the engine's file system. */
export const LIBRARY_FOLDER = "lib/python3.14";

/** Emscripten's numbers for errors, which are not Linux's. */
const ERRNO = {
  badDescriptor: 8,
  exists: 20,
  invalid: 28,
  isFolder: 31,
  tooManyOpen: 33,
  nameTooLong: 37,
  noEntry: 44,
  noSpace: 51,

  notFolder: 54,
  notEmpty: 55,
  notTerminal: 59,
  range: 68,
  readOnly: 69,
  notPermitted: 63,
} as const;

/** The flags of `open`. */
export const OPEN = {
  access: 0o3,
  readOnly: 0,
  writeOnly: 1,
  readWrite: 2,
  create: 0o100,
  exclusive: 0o200,
  truncate: 0o1000,
  append: 0o2000,
  folder: 0o200000,
} as const;

/** A system call that fails in the ordinary way. It is no Error, since nobody needs its stack. */
export class Refusal {
  readonly errno: number;

  constructor(errno: number) {
    this.errno = errno;
  }
}

export function refuse(reason: keyof typeof ERRNO): never {
  throw new Refusal(ERRNO[reason]);
}

/** A snapshot keeps the driver's entry point here, below the first address that C uses. */
export const ENTRY_ADDRESS = 512;
