import { MAIN_SCRIPT } from "./bridge.ts";
import { outputStream, type Writable } from "./console.ts";
import { stop } from "./problems.ts";
import type { Stream } from "./terminal.ts";
import { doingNothing, NO_EVENTS, type World } from "./world.ts";

export function makeProcess(world: World): Record<Stream, Writable> {
  const nanoseconds = (): number => Math.floor(world.clock.elapsed() * 1e6);
  const hrtime = ([seconds, nanos]: [number, number] = [0, 0]): number[] => {
    const passed = nanoseconds() - seconds * 1e9 - nanos;
    return [Math.floor(passed / 1e9), passed % 1e9];
  };
  const exit = (): never => stop(world.host, "exit", "process.exit()");
  const process = {
    stdout: outputStream(world, "stdout"),
    stderr: outputStream(world, "stderr"),
    get stdin(): unknown {
      return world.builtin("#stdin");
    },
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
    exit,
    abort: exit,
    kill: exit,
    hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
    uptime: () => world.clock.elapsed() / 1000,
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0, external: 0 }),
    cpuUsage: () => ({ user: 0, system: 0 }),
    nextTick: (action: (...args: unknown[]) => void, ...args: unknown[]) =>
      queueMicrotask(() => action(...args)),
    getBuiltinModule: (name: string) => world.builtin(name.replace(/^node:/, "")),
    ...doingNothing("emitWarning chdir loadEnvFile umask setSourceMapsEnabled"),
    ...NO_EVENTS,
  };
  return process;
}
