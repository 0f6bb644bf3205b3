// The boundary of the sandbox. WebAssembly can reach nothing but its imports, and these are all that work.
// None of Pyodide's own JavaScript is loaded, and nothing here touches a real file, socket, process or clock.
import { CAST_CALL, type Engine, REFUEL, Refusal, refuse } from "./abi.ts";
import { joinTime, splitTime } from "./calendar.ts";
import { type Clock, STEPS_PER_MS } from "./clock.ts";
import type { FileCalls } from "./files.ts";
import type { Memory } from "./memory.ts";

/** What the imports work on. */
export interface System {
  engine: Engine;
  memory: Memory;
  clock: Clock;
  files: FileCalls;
  /** Whether the memory may grow to this size, which it then has. */
  grow(bytes: number): boolean;
  /** Not even the reserve was enough. */
  isStarved(): boolean;
}

/** Why the engine cannot go on. Thrown from an import, it passes every handler in Python. */
export class Halt {
  readonly cause: { exitCode: number } | { refused: string } | "late" | "waiting";

  constructor(cause: Halt["cause"]) {
    this.cause = cause;
  }
}

/** The engine's clock starts at noon on 1 January 2025. */
const EPOCH_MS = Date.UTC(2025, 0, 1, 12);
/** What a call out of the engine costs. */
const CALL_STEPS = 500;
/** C waits by reading this clock in a loop. Each reading lets this many steps go by, so a wait is soon over. */
const WAIT_STEPS = STEPS_PER_MS / 10;
export const ABORTED = 128 + 6;

// biome-ignore lint/suspicious/noConfusingVoidType: a call that returns nothing has succeeded
type Import = (system: System, a: number, b: number, c: number, d: number) => number | bigint | void;

const ignored: Import = () => 0;
const long = (value: number): bigint => BigInt(value);

const CALLS: Record<string, Import> = {
  __syscall_openat: ({ files }, at, name, flags) => files.open(at, name, flags),
  __syscall_dup: ({ files }, descriptor) => files.duplicate(descriptor),
  __syscall_dup3: ({ files }, descriptor, other) => files.duplicateAs(descriptor, other),
  __syscall_fcntl64: ({ files }, descriptor, command, args) => files.control(descriptor, command, args),
  __syscall_ftruncate64: ({ files }, descriptor, size) => files.truncate(descriptor, long(size)),
  __syscall_fstat64: ({ files }, descriptor, result) => files.describeOpen(descriptor, result),
  __syscall_stat64: ({ files }, name, result) => files.describe(name, result),
  __syscall_lstat64: ({ files }, name, result) => files.describe(name, result),
  __syscall_newfstatat: ({ files }, at, name, result) => files.describe(name, result, at),
  __syscall_faccessat: ({ files }, at, name, mode) => files.access(name, at, mode),
  __syscall_chmod: ({ files }, name) => files.access(name),
  __syscall_fchmodat2: ({ files }, at, name) => files.access(name, at),
  __syscall_utimensat: ({ files }, at, name) => (name === 0 ? 0 : files.access(name, at)),
  __syscall_getdents64: ({ files }, descriptor, result, room) => files.list(descriptor, result, room),
  __syscall_mkdirat: ({ files }, at, name) => files.makeFolder(at, name),
  __syscall_rmdir: ({ files }, name) => files.remove(name),
  __syscall_unlinkat: ({ files }, at, name, flags) => files.remove(name, at, flags),
  __syscall_renameat: ({ files }, fromAt, from, toAt, to) => files.move(fromAt, from, toAt, to),
  __syscall_chdir: ({ files }, name) => files.enterFolder(name),
  __syscall_getcwd: ({ files }, result, room) => files.currentFolder(result, room),
  __syscall_readlinkat({ files }, at, name) {
    files.access(name, at);
    refuse("invalid");
  },
  __syscall_ioctl: () => refuse("notTerminal"),
  // Importing `selectors` polls an empty list, to learn whether polling works.
  __syscall_poll: (_, __, count) => (count === 0 ? 0 : halt({ refused: "poll" })),
  __syscall_fchmod: ignored,
  __syscall_fdatasync: ignored,
  __syscall_umask_js: ignored,
  __syscall_getuid32_js: () => 1000,
  fd_close: ({ files }, descriptor) => files.close(descriptor),
  fd_read: ({ files }, descriptor, vectors, count, result) => files.read(descriptor, vectors, count, result),
  fd_write: ({ files }, descriptor, vectors, count, result) =>
    files.write(descriptor, vectors, count, result),
  fd_seek: ({ files }, descriptor, by, whence, result) => files.seek(descriptor, long(by), whence, result),
  fd_fdstat_get: ({ files }, descriptor, result) => files.describeKind(descriptor, result),
  fd_sync: ignored,

  // As on the machine's Python, these fail in the ordinary way: `os.system("clear")` costs nothing.
  __syscall_socket: () => refuse("notPermitted"),
  _emscripten_system: () => refuse("notPermitted"),
  getaddrinfo: () => -2,

  clock_time_get({ clock, memory }, which, _, result) {
    const start = which === 0 ? BigInt(EPOCH_MS) * 1_000_000n : 0n;
    memory.view.setBigInt64(result, start + BigInt(Math.round(clock.ms * 1e6)), true);
  },
  clock_res_get: ({ memory }, _, result) => memory.setLong(result, 1),
  emscripten_date_now: ({ clock }) => EPOCH_MS + clock.ms,
  emscripten_get_now({ clock }) {
    clock.charge(WAIT_STEPS);
    return clock.ms;
  },
  _gmtime_js: ({ memory }, seconds, result) => splitTime(memory, Number(seconds), result),
  _localtime_js: ({ memory }, seconds, result) => splitTime(memory, Number(seconds), result),
  _mktime_js: ({ memory }, fields) => joinTime(memory, fields),
  _timegm_js: ({ memory }, fields) => joinTime(memory, fields),
  _tzset_js({ memory }, offset, hasSummerTime, winterName, summerName) {
    for (const number of [offset, hasSummerTime]) memory.setInts(number, 0);
    for (const name of [winterName, summerName]) memory.setText(name, "UTC", 17);
  },

  // The driver puts seeded randomness in the place of this.
  random_get: ({ memory }, result, length) => void memory.span(result, length).fill(0x5a),
  environ_sizes_get({ memory }, count, size) {
    for (const result of [count, size]) memory.setInts(result, 0);
  },
  environ_get: ignored,
  _Py_emscripten_runtime: ignored,
  _emscripten_get_progname: ({ memory }, result, room) => void memory.setText(result, "python", room),
  _emscripten_runtime_keepalive_clear: ignored,
  emscripten_resize_heap: ({ grow }, bytes) => Number(grow(bytes >>> 0)),
  emscripten_get_heap_max: () => 2 ** 31 - 1,
  __call_sighandler: ({ engine }, pointer, signal) => engine.__indirect_function_table.get(pointer)(signal),
  [CAST_CALL]: ({ engine }, pointer, a, b, c) => engine.__indirect_function_table.get(pointer)(a, b, c),
  [REFUEL]: ({ clock }) => clock.refuel(),
  exit: (_, exitCode) => halt({ exitCode }),
  proc_exit: (_, exitCode) => halt({ exitCode }),
  _abort_js: () => halt({ exitCode: ABORTED }),
};

/** Pyodide asks these whether JavaScript has a socket of its own for a descriptor. It has none. */
const HOOKS: Record<string, () => unknown> = {
  _try_fcntl64: () => 0,
  _maybe_poll_async: () => null,
  __hiwire_deduplicate_new: () => null,
};

export function halt(cause: Halt["cause"]): never {
  throw new Halt(cause);
}

/** Every import that is not listed above halts the engine. `current` gives the system of the run under way. */
export function importsFor(module: WebAssembly.Module, current: () => System): WebAssembly.Imports {
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: group, name, kind } of WebAssembly.Module.imports(module)) {
    const call = CALLS[name];
    // WASI's calls return an error's number, and Emscripten's return its negative.
    const sign = group === "env" ? -1 : 1;
    const allowed = (a: number, b: number, c: number, d: number): unknown => {
      const system = current();
      system.clock.charge(CALL_STEPS);
      try {
        return call?.(system, a, b, c, d) ?? 0;
      } catch (error) {
        if (error instanceof Refusal) return sign * error.errno;
        throw error;
      }
    };
    imports[group] ??= {};
    // The globals are the addresses of JavaScript functions, and stay null.
    imports[group][name] =
      kind === "global"
        ? new WebAssembly.Global({ value: "i32", mutable: true })
        : call === undefined
          ? (HOOKS[name] ?? (() => halt({ refused: name })))
          : allowed;
  }
  return imports;
}
