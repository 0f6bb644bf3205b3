import EventEmitter from "events";
import path from "path-browserify";
import { MAIN_SCRIPT } from "./bridge.ts";
import { outputStream, type Writable } from "./console.ts";
import { useAbsent } from "./gaps.ts";
import { stop } from "./problems.ts";
import type { Stream } from "./terminal.ts";
import { doingNothing, type World } from "./world.ts";

export interface Process extends EventEmitter, Record<Stream, Writable> {
  argv: string[];
  exitCode: unknown;
  mainModule?: unknown;
}

/** The status that a shell would see. */
export function statusOf({ exitCode }: Process): number {
  return typeof exitCode === "number" || typeof exitCode === "string" ? +exitCode & 255 : 0;
}

/** Tells the listeners for the end of a program, once. */
export function announceExit(process: Process): void {
  const listeners = process.listeners("exit");
  process.removeAllListeners("exit");
  for (const listener of listeners) listener.call(process, statusOf(process));
}

export function makeProcess(world: World): Process {
  const nanoseconds = (): number => Math.floor(world.clock.elapsed() * 1e6);
  const hrtime = ([seconds, nanos]: [number, number] = [0, 0]): number[] => {
    const passed = nanoseconds() - seconds * 1e9 - nanos;
    return [Math.floor(passed / 1e9), passed % 1e9];
  };
  const exit = (code?: unknown): never => {
    process.exitCode = code ?? process.exitCode;
    if (process.mainModule !== undefined) announceExit(process);
    return stop(world.host, "exit", "process.exit()");
  };
  const process: Process = Object.assign(new EventEmitter(), {
    stdout: outputStream(world, "stdout"),
    stderr: outputStream(world, "stderr"),
    argv: ["/grader/node", MAIN_SCRIPT],
    argv0: "node",
    title: "node",
    execArgv: [],
    execPath: "/grader/node",
    env: {},
    pid: 1,
    platform: "linux",
    arch: "x64",
    version: "v20.19.0",
    versions: { node: "20.19.0" },
    release: { name: "node" },
    cwd: world.folder,
    chdir: (to: string) => void (path.resolve(to) === world.folder() || useAbsent("process.chdir")),
    exitCode: undefined,
    mainModule: undefined,
    exit,
    abort: () => exit(134),
    kill: () => exit(143),
    hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
    uptime: () => world.clock.elapsed() / 1000,
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0, arrayBuffers: 0 }),
    cpuUsage: () => ({ user: 0, system: 0 }),
    nextTick: (action: (...args: unknown[]) => void, ...args: unknown[]) =>
      world.loop.nextTick(() => action(...args)),
    openStdin: () => world.builtin("#stdin"),
    getBuiltinModule: (name: string) => world.builtin(name.replace(/^node:/, "")),
    ...doingNothing("emitWarning loadEnvFile umask setSourceMapsEnabled"),
  });
  const stdin = { get: () => world.builtin("#stdin"), enumerable: true, configurable: true };
  return Object.defineProperty(process, "stdin", stdin);
}
