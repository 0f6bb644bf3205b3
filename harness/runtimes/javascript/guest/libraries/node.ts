import EventEmitter from "events";
import path from "path-browserify";
import type { World } from "../world.ts";
import { makeAssert } from "./assert.ts";
import { makeCrypto } from "./crypto.ts";
import { makeFs } from "./fs.ts";
import { makeReadline, makeStdin } from "./keyboard.ts";
import { makeTestRunner } from "./test-runner.ts";
import { makeUtil } from "./util.ts";
import { fileURLToPath, makeTextCodecs, pathToFileURL, URL } from "./web.ts";

/** Stand-ins for Node's modules by name, and for the rarer globals by `#name`. */
const MAKERS: Record<string, (world: World) => unknown> = {
  assert: (world) => makeAssert(world, false),
  "assert/strict": (world) => makeAssert(world, true),
  buffer: (world) => ({ Buffer: world.library("buffer").Buffer }),
  console: () => console,
  crypto: makeCrypto,
  events: () => EventEmitter,
  fs: makeFs,
  "fs/promises": (world) => (world.builtin("fs") as { promises: unknown }).promises,
  module: (world) => ({
    createRequire: (from: unknown) => world.requireFrom(fileURLToPath(from)),
    builtinModules: [],
  }),
  os: () => ({
    EOL: "\n",
    platform: () => "linux",
    type: () => "Linux",
    homedir: () => "/home",
    tmpdir: () => "/tmp",
    cpus: () => [],
    hostname: () => "grader",
    userInfo: () => ({ username: "student", homedir: "/home" }),
  }),
  path: () => path,
  "path/posix": () => path,
  perf_hooks: () => ({ performance }),
  process: () => process,
  readline: (world) => ({ ...makeReadline(world), promises: world.builtin("readline/promises") }),
  "readline/promises": makeReadline,
  test: makeTestRunner,
  timers: () => ({ setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate }),
  "timers/promises": () => ({
    setTimeout: (delay: number, value: unknown) => new Promise((done) => setTimeout(done, delay, value)),
    setImmediate: async (value: unknown) => value,
  }),
  tty: () => ({ isatty: () => false }),
  url: () => ({ URL, fileURLToPath, pathToFileURL }),
  util: makeUtil,
  // The pair is a well-known way to copy a value.
  v8: () => ({ serialize: structuredClone, deserialize: structuredClone }),
  worker_threads: () => ({ isMainThread: true, parentPort: null }),
  "#stdin": makeStdin,
  "#Buffer": (world) => world.library("buffer").Buffer,
  "#URL": () => URL,
  "#TextEncoder": (world) => makeTextCodecs(world).TextEncoder,
  "#TextDecoder": (world) => makeTextCodecs(world).TextDecoder,
  "#crypto": (world) => world.builtin("crypto"),
  "#atob": (world) => (text: string) =>
    world.library("buffer").Buffer.from(text, "base64").toString("latin1"),
  "#btoa": (world) => (text: string) =>
    world.library("buffer").Buffer.from(text, "latin1").toString("base64"),
  "#fetch": () => () => Promise.reject(new TypeError("fetch failed: there is no network while grading")),
  // Browsers, Deno and Bun have it, and give null at the end of input.
  "#prompt": (world) => () => {
    world.terminal.askedForInput();
    return null;
  },
};

export function makeBuiltin(name: string, world: World): unknown {
  return Object.hasOwn(MAKERS, name) ? MAKERS[name]?.(world) : undefined;
}
