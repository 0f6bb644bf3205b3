import type { HostFunctions, LibraryName } from "./bridge.ts";
import type { Clock } from "./clock.ts";
import type { Disk } from "./disk.ts";
import type { Keyboard } from "./keyboard.ts";
import type { Loop } from "./loop.ts";
import type { Terminal } from "./terminal.ts";

export interface Libraries {
  inspect: typeof import("node-inspect-extracted");
  buffer: typeof import("buffer");
}

/** What the stand-ins for Node's interfaces are built on. None of it reaches the machine. */
export interface World {
  host: HostFunctions;
  terminal: Terminal;
  keyboard: Keyboard;
  disk: Disk;
  clock: Clock;
  loop: Loop;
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
