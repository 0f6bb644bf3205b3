// Reading from the keyboard or a file, in chunks or in lines.
import EventEmitter from "events";
import { useAbsent, withGaps } from "../gaps.ts";
import type { Feed, Reader } from "../keyboard.ts";
import { currentStack } from "../problems.ts";
import { doingNothing, ignore, type World } from "../world.ts";

interface Output {
  write(text: string): unknown;
  end?(): unknown;
}

/** Someone who waits for the next piece: a question, or a turn of `for await`. */
interface Taker {
  take(piece: unknown): void;
  fail?(error: unknown): void;
  /** Only a question has these. */
  prompt?: string;
  stack?: string;
}

const feeds = new WeakMap<object, Feed>();

function iteratorOver(request: (taker: Taker) => void): AsyncIterableIterator<unknown> {
  return {
    next: () =>
      new Promise((resolve, fail) =>
        request({ take: (value) => resolve({ value, done: value === undefined }), fail }),
      ),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** `kind` is its name among Node's names. */
export function readStream(
  world: World,
  feed: Feed,
  kind: string,
  firstEncoding?: BufferEncoding,
): EventEmitter {
  const stream = new EventEmitter();
  const takers: Taker[] = [];
  let [encoding, isPaused, endedIn] = [firstEncoding, false, 0];
  let held: unknown = null;
  const isOpen = (): boolean =>
    endedIn === 0 || (feed === world.keyboard && endedIn < world.keyboard.sitting);
  const isHeard = (): boolean => stream.listenerCount("data") + stream.listenerCount("readable") > 0;
  const end = (): void => {
    if (!isOpen()) return;
    endedIn = world.keyboard.sitting;
    for (const taker of takers.splice(0)) taker.take(undefined);
    for (const event of isPaused ? [] : ["end", "close"]) stream.emit(event);
  };
  const decoded = (chunk: string | Uint8Array): unknown => {
    if (typeof chunk === "string" && /^utf-?8$/i.test(encoding ?? "")) return chunk;
    const bytes = world.library("buffer").Buffer.from(chunk);
    return encoding ? bytes.toString(encoding) : bytes;
  };
  const reader: Reader = {
    isWaiting: () => isOpen() && (takers.length > 0 || (isHeard() && !isPaused)),
    feed() {
      const chunk = pull(
        () => feed.chunk(),
        takers,
        stream,
        () => {
          endedIn = world.keyboard.sitting;
        },
      );
      if (chunk === undefined) end();
      else if (takers.length > 0) takers.shift()?.take(decoded(chunk));
      else if (!stream.emit("data", decoded(chunk))) {
        held = decoded(chunk);
        stream.emit("readable");
      }
    },
    finish: end,
  };
  const paused = (is: boolean) => (): object => {
    isPaused = is;
    if (!is) feed.wait(reader);
    return stream;
  };
  stream.on("newListener", () => feed.wait(reader));
  feeds.set(stream, feed);
  Object.assign(stream, doingNothing("ref unref"), {
    fd: feed === world.keyboard ? 0 : 3,
    isTTY: undefined,
    readable: true,
    // Single keys cannot be typed.
    setRawMode: (isRaw: boolean) => (isRaw && useAbsent("process.stdin.setRawMode")) || stream,
    setEncoding(name: BufferEncoding = "utf8") {
      encoding = name;
      return stream;
    },
    pause: paused(true),
    destroy: paused(true),
    close: paused(true),
    resume: paused(false),
    isPaused: () => isPaused,
    read(size?: number) {
      if (size !== undefined) useAbsent("stream.read(size)");
      const chunk = held;
      held = null;
      return chunk;
    },
    pipe(output: Output) {
      stream.on("data", (chunk) => output.write(chunk)).on("end", () => output.end?.());
      return output;
    },
    [Symbol.asyncIterator]: () =>
      iteratorOver((taker) => (isOpen() ? takers.push(taker) && feed.wait(reader) : taker.take(undefined))),
  });
  return withGaps(kind, stream);
}

/** A file that cannot be read is an error for whoever waits, and else an event. */
function pull<Piece>(
  read: () => Piece,
  takers: Taker[],
  source: EventEmitter,
  close: () => void,
): Piece | undefined {
  try {
    return read();
  } catch (error) {
    close();
    const taker = takers.shift();
    if (taker?.fail) taker.fail(error);
    if (!taker?.fail || source.listenerCount("error") > 0) source.emit("error", error);
    return undefined;
  }
}

interface Options {
  input: EventEmitter;
  output?: Output;
  prompt?: string;
}

function createInterface(world: World, { input, output, ...options }: Options, isPromised: boolean): object {
  const lines = new EventEmitter();
  const feed = feeds.get(input) ?? useAbsent("readline on that stream");
  const takers: Taker[] = [];
  let [prompt, shown, isClosed, isPaused] = [options.prompt ?? "> ", "", false, false];
  const show = (text: string): string => {
    isPaused = false;
    output?.write(text);
    return output === undefined ? "" : text;
  };
  const close = (): void => {
    if (isClosed) return;
    isClosed = true;
    for (const taker of takers.splice(0)) if (taker.prompt === undefined) taker.take(undefined);
    lines.emit("close");
  };
  const reader: Reader = {
    isWaiting: () => !isClosed && !isPaused && takers.length + lines.listenerCount("line") > 0,
    feed() {
      const blamed = lines.listenerCount("error") > 0 ? lines : input;
      const line = pull(
        () => feed?.line(takers[0]?.prompt ?? shown),
        takers,
        blamed,
        () => {
          isClosed = true;
        },
      );
      const question = takers.find((it) => it.prompt !== undefined);
      shown = "";
      // To listen for "close" is to expect the end of input, as `except EOFError` does.
      const isUnanswered = line === undefined && question && lines.listenerCount("close") === 0;
      if (isUnanswered && feed === world.keyboard) world.keyboard.runOut(question.stack);
      if (line === undefined) return close();
      takers.shift()?.take(line);
      if (question === undefined) lines.emit("line", line);
    },
    finish: close,
  };
  const ask = (query: unknown, take: Taker["take"]): void => {
    if (isClosed) throw Object.assign(new Error("readline was closed"), { code: "ERR_USE_AFTER_CLOSE" });
    const open = takers[0]?.prompt;
    // As in Node, a question that comes while another is open is lost.
    if (open !== undefined) return void show(open);
    takers.unshift({ take, prompt: show(`${query}`), stack: currentStack() });
    feed?.wait(reader);
  };
  const promised = (query: unknown): Promise<unknown> => new Promise((take) => ask(query, take));
  const question = (query: unknown, ...rest: unknown[]): void =>
    ask(query, rest.find((it): it is Taker["take"] => typeof it === "function") ?? ignore);
  const paused = (is: boolean) => (): object => {
    isPaused = is;
    return lines;
  };
  lines.on("newListener", () => feed?.wait(reader));
  Object.assign(lines, {
    input,
    output,
    terminal: false,
    line: "",
    question: isPromised
      ? promised
      : Object.assign(question, { [Symbol.for("nodejs.util.promisify.custom")]: promised }),
    close,
    pause: paused(true),
    resume: paused(false),
    prompt() {
      shown = show(prompt);
    },
    setPrompt(text: string) {
      prompt = text;
    },
    getPrompt: () => prompt,
    // A terminal shows this as if it had been typed, and some use it to print.
    write: (text: unknown) => void (typeof text === "string" && show(text)),
    [Symbol.dispose]: close,
    [Symbol.asyncIterator]: () =>
      iteratorOver((taker) => (isClosed ? taker.take(undefined) : takers.push(taker) && feed?.wait(reader))),
  });
  return withGaps("readline.Interface", Object.defineProperty(lines, "closed", { get: () => isClosed }));
}

export function makeReadline(world: World, isPromised: boolean): object {
  return {
    createInterface: (first: Options & EventEmitter, output?: Output) =>
      createInterface(world, first instanceof EventEmitter ? { input: first, output } : first, isPromised),
    ...doingNothing("clearLine clearScreenDown cursorTo moveCursor"),
  };
}
