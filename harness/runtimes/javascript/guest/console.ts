import type { Stream } from "./terminal.ts";
import { doingNothing, ignore, NO_EVENTS, type World } from "./world.ts";

export interface Writable {
  write(chunk: unknown, ...rest: unknown[]): boolean;
}

export function outputStream(world: World, stream: Stream): Writable {
  const self = {
    fd: stream === "stdout" ? 1 : 2,
    isTTY: false,
    writable: true,
    write(chunk: unknown, encoding?: unknown, callback?: unknown): boolean {
      if (typeof chunk !== "string" && !(chunk instanceof Uint8Array)) {
        throw new TypeError(
          `The "chunk" argument must be a string or a Buffer. Received type ${typeof chunk}`,
        );
      }
      world.terminal.write(
        stream,
        typeof chunk === "string" ? chunk : world.library("buffer").Buffer.from(chunk).toString(),
      );
      const done = callback ?? encoding;
      if (typeof done === "function") queueMicrotask(() => done());
      return true;
    },
    ...NO_EVENTS,
    // The last four are those of a terminal, on which students try their code.
    ...doingNothing(
      "cork uncork setDefaultEncoding setEncoding clearLine clearScreenDown cursorTo moveCursor",
    ),
  };
  return self;
}

/** As Node's `util.format`. The common case needs no library. */
function format(world: World, args: unknown[]): string {
  let text = "";
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    const isPlain =
      typeof arg === "string"
        ? index > 0 || args.length === 1 || !arg.includes("%")
        : typeof arg === "boolean" || (typeof arg === "number" && !Object.is(arg, -0)) || arg == null;
    if (!isPlain) return world.library("inspect").format(...args);
    text += index === 0 ? `${arg}` : ` ${arg}`;
  }
  return text;
}

export function makeConsole(world: World, streams: Record<Stream, Writable>): object {
  let indent = "";
  const counts = new Map<string, number>();
  const printer = (name: Stream): ((...args: unknown[]) => void) => {
    const stream = streams[name];
    const ownWrite = stream.write;
    const { terminal } = world;
    return (...args) => {
      // A self-test may have replaced `write` to see what is printed.
      const isReplaced = stream.write !== ownWrite;
      let text = "";
      if (args.length === 1 && typeof args[0] === "string") text = args[0];
      else if (isReplaced || terminal.keeps(name)) text = format(world, args);
      if (indent !== "") text = indent + text.replaceAll("\n", `\n${indent}`);
      // biome-ignore lint/style/useTemplate: In QuickJS a template takes several times as long.
      stream.write(text + "\n");
    };
  };
  const [log, error] = [printer("stdout"), printer("stderr")];
  const group = (...label: unknown[]): void => {
    if (label.length > 0) log(...label);
    indent += "  ";
  };
  const showTime = (label = "default"): void => log(`${label}: 0ms`);
  return {
    log,
    info: log,
    debug: log,
    table: (data: unknown) => log(data),
    dir: (item: unknown) => log(world.library("inspect").inspect(item)),
    error,
    warn: error,
    trace: error,
    assert: (holds: unknown, ...message: unknown[]) => void (holds || error("Assertion failed:", ...message)),
    count(label = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log(`${label}: ${counts.get(label)}`);
    },
    countReset: (label = "default") => void counts.delete(label),
    group,
    groupCollapsed: group,
    groupEnd() {
      indent = indent.slice(2);
    },
    dirxml: log,
    ...doingNothing("time timeStamp profile profileEnd"),
    timeEnd: showTime,
    timeLog: showTime,
    // Node clears only a real terminal.
    clear: ignore,
    Console: function Console(out: Writable & Partial<Record<Stream, Writable>>, err?: Writable) {
      return makeConsole(world, {
        stdout: out.stdout ?? out,
        stderr: out.stderr ?? err ?? out.stdout ?? out,
      });
    },
  };
}
