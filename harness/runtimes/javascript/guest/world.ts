import type { HostFunctions, LibraryName } from "./bridge.ts";
import type { Clock } from "./clock.ts";
import type { Terminal } from "./terminal.ts";

export interface Libraries {
  node: typeof import("./libraries/node.ts");
  inspect: typeof import("./libraries/inspect.ts");
  buffer: typeof import("./libraries/buffer.ts");
}

/** What the stand-ins for Node's interfaces are built on. None of it reaches the machine. */
export interface World {
  host: HostFunctions;
  terminal: Terminal;
  clock: Clock;
  random(): number;
  /** The working folder, which is that of the entry file. */
  folder(): string;
  library<Name extends LibraryName>(name: Name): Libraries[Name];
  /** One of Node's modules, by its name without `node:`. The rarer globals go by `#name`. */
  builtin(name: string): unknown;
  /** The `require` of a file, by its absolute path. */
  requireFrom(filename: string): unknown;
}

/** Takes any arguments and does nothing, for what has no meaning without a real machine. */
export function ignore(): void {}

/** Methods with these names, parted by spaces, that do nothing but return their object. */
export function doingNothing(names: string): Record<string, () => unknown> {
  function method(this: unknown): unknown {
    return this;
  }
  return Object.fromEntries(names.split(" ").map((name) => [name, method]));
}

/** Those of an emitter that never has an event. */
export const NO_EVENTS = doingNothing(
  "on once off emit addListener prependListener removeListener removeAllListeners setMaxListeners",
);
