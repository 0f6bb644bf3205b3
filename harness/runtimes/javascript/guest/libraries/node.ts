import EventEmitter from "events";
import path from "path-browserify";
import { unsupported, withGaps } from "../gaps.ts";
import { isObject } from "../primordials.ts";
import { ignore, type World } from "../world.ts";
import { makeAssert } from "./assert.ts";
import { makeCrypto } from "./crypto.ts";
import { makeFs } from "./fs.ts";
import { PROMPTERS } from "./prompts.ts";
import { makeReadline, readStream } from "./streams.ts";
import { makeTestRunner } from "./test-runner.ts";
import { makeUtil } from "./util.ts";
import { fileURLToPath, makeTextCodecs, pathToFileURL, URL } from "./web.ts";

// The library has null there, which would hide the gap.
Reflect.deleteProperty(path, "win32");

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
  }),
  os: () => ({
    EOL: "\n",
    platform: () => "linux",
    type: () => "Linux",
    homedir: () => "/home",
    tmpdir: () => "/tmp",
    arch: () => "x64",
    release: () => "6.0.0",
    hostname: () => "grader",
    userInfo: () => ({ username: "student", homedir: "/home" }),
  }),
  path: () => path,
  "path/posix": () => path,
  perf_hooks: () => ({ performance }),
  process: () => process,
  readline: (world) => ({ ...makeReadline(world, false), promises: world.builtin("readline/promises") }),
  "readline/promises": (world) => makeReadline(world, true),
  "stream/consumers": () => ({
    async text(stream: AsyncIterable<unknown>) {
      let all = "";
      for await (const chunk of stream) all += chunk;
      return all;
    },
  }),
  test: makeTestRunner,
  timers: () => ({ setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate }),
  "timers/promises": () => ({
    setTimeout: (delay: number, value: unknown) => new Promise((done) => setTimeout(done, delay, value)),
    setImmediate: async (value: unknown) => value,
  }),
  tty: () => ({ isatty: () => false }),
  url: (world) => ({ URL: world.builtin("#URL"), fileURLToPath, pathToFileURL }),
  util: makeUtil,
  // The pair is a well-known way to copy a value.
  v8: () => ({ serialize: structuredClone, deserialize: structuredClone }),
  worker_threads: () => ({ isMainThread: true, parentPort: null }),
  "#stdin": (world) => readStream(world, world.keyboard, "tty.ReadStream"),
  "#prompt-sync": PROMPTERS["prompt-sync"],
  "#readline-sync": PROMPTERS["readline-sync"],
  "#Buffer": (world) => world.library("buffer").Buffer,
  "#URL": () => URL,
  "#TextEncoder": (world) => makeTextCodecs(world).TextEncoder,
  "#TextDecoder": (world) => makeTextCodecs(world).TextDecoder,
  "#crypto": (world) => world.builtin("crypto"),
  "#atob": (world) => (text: string) =>
    world.library("buffer").Buffer.from(text, "base64").toString("latin1"),
  "#btoa": (world) => (text: string) =>
    world.library("buffer").Buffer.from(text, "latin1").toString("base64"),
  // Browsers, Deno and Bun have it.
  "#prompt":
    ({ keyboard, terminal }) =>
    (message = "", fallback = "") => {
      const shown = message && `${message} `;
      terminal.write("stdout", shown);
      const line = keyboard.line(shown);
      // They give null at the end of input. While a file is imported, that lets it go on.
      return line === undefined ? (keyboard.waitsForever ? null : keyboard.runOut()) : line || fallback;
    },
};

export function makeBuiltin(name: string, world: World): unknown {
  const imitation = Object.hasOwn(MAKERS, name) ? MAKERS[name]?.(world) : undefined;
  if (name.startsWith("#")) return withGaps(name.slice(1), imitation);
  if (!isObject(imitation)) return unsupported(`node:${name}`);
  // So that `import * as` takes the module itself, and not a copy without its gaps.
  const itself = {
    get(this: unknown): unknown {
      return this === imitation ? imitation : undefined;
    },
    set: ignore,
    configurable: true,
  };
  Object.defineProperties(imitation, { __esModule: itself, default: itself });
  return withGaps(`node:${name}`, imitation);
}
