import type { Host, LibraryName } from "./bridge.ts";
import type { Clock } from "./clock.ts";
import type { Terminal } from "./terminal.ts";

export interface Libraries {
  node: typeof import("./libraries/node.ts");
  inspect: typeof import("./libraries/inspect.ts");
  buffer: typeof import("./libraries/buffer.ts");
}

/** What the stand-ins for Node's interfaces are built on. None of it reaches the machine. */
export interface World {
  host: Host;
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
