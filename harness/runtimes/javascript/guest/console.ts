import EventEmitter from "events";
import { notePrinted, useAbsent, withGaps } from "./gaps.ts";
import { isObject } from "./primordials.ts";
import type { Stream } from "./terminal.ts";
import { doingNothing, ignore, type World } from "./world.ts";

export interface Writable {
  write(chunk: unknown, ...rest: unknown[]): boolean;
}

export function outputStream(world: World, stream: Stream): Writable {
  const self = {
    fd: stream === "stdout" ? 1 : 2,
    isTTY: undefined,
    columns: undefined,
    rows: undefined,
    writable: true,
    // Node never closes these.
    end: (chunk?: unknown) => void (chunk === undefined || self.write(chunk)),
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
      if (typeof done === "function") world.loop.nextTick(() => done());
      return true;
    },
    // The last four are those of a terminal, on which students try their code.
    ...doingNothing(
      "cork uncork setDefaultEncoding setEncoding clearLine clearScreenDown cursorTo moveCursor",
    ),
  };
  return withGaps("tty.WriteStream", Object.assign(new EventEmitter(), self));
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

/** As Node's `console.table` draws it. */
function table(world: World, data: object, only?: string[]): string {
  if (data instanceof Map || data instanceof Set) useAbsent("console.table of a Map or Set");
  const show = (value: unknown): string => {
    const depth = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2 ? -1 : 0;
    return world.library("inspect").inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity });
  };
  const items = Object.values(data);
  const names = only ?? Object.keys(Object.assign({}, ...items.filter(isObject)));
  const columns = [
    ["(index)", ...Object.keys(data)],
    ...names.map((name) => [
      name,
      ...items.map((it) => (isObject(it) && Object.hasOwn(it, name) ? show(it[name]) : "")),
    ]),
  ];
  if (!only && !items.every(isObject))
    columns.push(["Values", ...items.map((it) => (isObject(it) ? "" : show(it)))]);
  const widths = columns.map((cells) => Math.max(...cells.map((cell) => cell.length)));
  const rule = ([left, middle, right]: string): string =>
    left + widths.map((it) => "─".repeat(it + 2)).join(middle) + right;
  const row = (at: number): string =>
    `│ ${columns.map((cells, index) => cells[at]?.padEnd(widths[index] ?? 0)).join(" │ ")} │`;
  return [rule("┌┬┐"), row(0), rule("├┼┤"), ...items.map((_, index) => row(index + 1)), rule("└┴┘")].join(
    "\n",
  );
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
      notePrinted(text);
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
    table: (data: unknown, only?: string[]) => log(isObject(data) ? table(world, data, only) : data),
    dir: (item: unknown, options?: object) => log(world.library("inspect").inspect(item, options)),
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
