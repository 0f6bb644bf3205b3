// Input never arrives. Asking for it is noted, so that a module that is stuck can be told why.
import EventEmitter from "events";
import { ignore, type World } from "../world.ts";

function silentSource(world: World, methods: string[]): object {
  const source = new EventEmitter();
  source.on("newListener", () => world.terminal.askedForInput());
  const never = (): Promise<never> => {
    world.terminal.askedForInput();
    return new Promise(ignore);
  };
  return Object.assign(source, Object.fromEntries(methods.map((name) => [name, () => source])), {
    question: never,
    [Symbol.asyncIterator]: () => ({ next: never }),
    [Symbol.dispose]: ignore,
  });
}

export function makeStdin(world: World): unknown {
  const methods = ["setEncoding", "setRawMode", "resume", "pause", "pipe", "ref", "unref", "destroy"];
  return Object.assign(silentSource(world, methods), { fd: 0, isTTY: false, read: () => null });
}

export function makeReadline(world: World): object {
  return {
    createInterface: () => silentSource(world, ["close", "pause", "resume", "prompt", "setPrompt", "write"]),
    emitKeypressEvents: ignore,
    clearLine: ignore,
    clearScreenDown: ignore,
    cursorTo: ignore,
    moveCursor: ignore,
  };
}
