// `node:fs` in its three styles, with descriptors and streams.
import EventEmitter from "events";
import { useAbsent, withGaps } from "../gaps.ts";
import type { Feed } from "../keyboard.ts";
import { doingNothing, ignore, type World } from "../world.ts";
import { fillRandomly } from "./crypto.ts";
import { type Files, type Options, openFiles, settingsOf } from "./files.ts";
import { makeReadline, readStream } from "./streams.ts";

type Operation = (...args: unknown[]) => unknown;

export function makeFs(world: World): unknown {
  const files = openFiles(world);
  const { byName } = files;
  const byDescriptor = {
    open: files.open,
    close: ignore,
    fsync: ignore,
    fstat: byName.stat,
    read: descriptorReader(world, files),
    write(descriptor: number, data: string | Uint8Array, ...place: unknown[]) {
      const isText = typeof data === "string";
      const [offset = 0, length = data.length, position] = isText ? [0, 0, place[0]] : (place as number[]);
      if (typeof position === "number") useAbsent("fs.write at a position");
      const written = isText ? data : data.subarray(Number(offset), Number(offset) + Number(length));
      byName.appendFile(descriptor, written);
      return files.bytesOf(written).length;
    },
  };
  const later = (operation: Operation, args: unknown[], done: Operation): void => {
    // The work is done at once, so that an error has the line that asked for it.
    let outcome: unknown[];
    try {
      outcome = [null, operation(...args)];
    } catch (error) {
      outcome = [error];
    }
    world.loop.soon(() => done(...outcome));
  };
  const promised =
    (operation: Operation, ...first: unknown[]): Operation =>
    (...args) =>
      new Promise((resolve, reject) =>
        later(operation, [...first, ...args], (error, result) => (error ? reject(error) : resolve(result))),
      );
  const createReadStream = (file: unknown, options?: Options): EventEmitter => {
    if ("start" in settingsOf(options) || "end" in settingsOf(options))
      useAbsent("fs.createReadStream of a part");
    const feed = files.isKeyboard(file) ? world.keyboard : fileFeed(world, files, file);
    return readStream(world, feed, "fs.ReadStream", settingsOf(options).encoding);
  };
  const handleOf = (fd: number): object =>
    withGaps("fs.FileHandle", {
      fd,
      ...Object.fromEntries(
        (["readFile", "writeFile", "appendFile", "stat"] as const).map((name) => [
          name,
          promised(byName[name] as Operation, fd),
        ]),
      ),
      write: promised((...args) => ({ bytesWritten: (byDescriptor.write as Operation)(...args) }), fd),
      close: promised(ignore),
      createReadStream: (options?: Options) => createReadStream(fd, options),
      readLines: () =>
        (makeReadline(world, false) as { createInterface: Operation }).createInterface(createReadStream(fd)),
      [Symbol.asyncDispose]: promised(ignore),
    });

  const constants = { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4, COPYFILE_EXCL: 1 };
  const promises: Record<string, unknown> = {
    constants,
    open: promised((file, flags) => handleOf(files.open(file, flags))),
  };
  const fs: Record<string, unknown> = {
    constants,
    existsSync: (file: unknown) => (typeof file === "string" || file instanceof URL) && files.exists(file),
    createReadStream,
    createWriteStream: (file: unknown, options?: Options) =>
      writeStream(world, files, files.open(file, settingsOf(options).flags ?? "w")),
    promises,
  };
  for (const [name, operation] of Object.entries({ ...byName, ...byDescriptor }) as [string, Operation][]) {
    if (name in byName) promises[name] = promised(operation);
    fs[`${name}Sync`] = operation;
    fs[name] = (...args: unknown[]): void => {
      if (name === "close" && args.length === 1) return;
      const done = args.pop();
      if (typeof done !== "function") throw new TypeError('The "cb" argument must be of type function');
      later(operation, args, done as Operation);
    };
  }
  return fs;
}

function descriptorReader(world: World, files: Files): Operation {
  const { keyboard } = world;
  /** What has been typed and not read, in the scenario of that number. */
  let typed: { bytes: Uint8Array; sitting: number } = { bytes: new Uint8Array(), sitting: 0 };
  const read = (descriptor: number, buffer: Uint8Array, ...place: unknown[]): number => {
    const [first] = place;
    const given =
      typeof first === "object" && first !== null
        ? first
        : { offset: first, length: place[1], position: place[2] };
    const { offset = 0, length, position } = given as Record<string, number | undefined>;
    const target = buffer.subarray(offset, offset + (length ?? buffer.length));
    const fill = (bytes: Uint8Array): number => {
      target.set(bytes.subarray(0, target.length));
      return Math.min(bytes.length, target.length);
    };
    if (/^\/dev\/u?random$/.test(files.nameOf(descriptor))) return fillRandomly(world, target).length;
    if (files.isKeyboard(descriptor)) {
      if (typed.bytes.length === 0 || typed.sitting !== keyboard.sitting)
        typed = { bytes: files.bytesOf(keyboard.chunk() ?? ""), sitting: keyboard.sitting };
      const count = fill(typed.bytes);
      typed.bytes = typed.bytes.subarray(count);
      return count;
    }
    const bytes = files.bytesOf(files.contentOf(descriptor));
    if (typeof position === "number" && position >= 0) return fill(bytes.subarray(position));
    const file = files.opened[descriptor] as { at: number };
    const count = fill(bytes.subarray(file.at));
    file.at += count;
    return count;
  };
  return read as Operation;
}

function fileFeed({ loop }: World, files: Files, file: unknown): Feed {
  let lines: string[] | undefined;
  let [taken, isRead] = [0, false];
  const waiting = new Set<unknown>();
  const feed: Feed = {
    wait(reader) {
      if (waiting.has(reader)) return;
      waiting.add(reader);
      loop.soon(() => {
        waiting.delete(reader);
        if (!reader.isWaiting()) return;
        feed.wait(reader);
        reader.feed();
      });
    },
    line() {
      lines ??= `${files.byName.readFile(file, "utf8")}`.split(/\r\n|\n|\r/);
      return taken === lines.length - 1 && lines[taken] === "" ? undefined : lines[taken++];
    },
    chunk() {
      const content = isRead ? "" : files.contentOf(file);
      isRead = true;
      return content.length === 0 ? undefined : content;
    },
  };
  return feed;
}

function writeStream({ loop }: World, files: Files, fd: number): object {
  const stream = new EventEmitter();
  const write = (...args: unknown[]): boolean => {
    const [data] = args;
    if (data !== undefined && typeof data !== "function") files.byName.appendFile(fd, data);
    const done = args.at(-1);
    if (typeof done === "function") loop.soon(() => done());
    return true;
  };
  const end = (...args: unknown[]): object => {
    write(...args);
    loop.soon(() => ["finish", "close"].map((event) => stream.emit(event)));
    return stream;
  };
  loop.soon(() => ["open", "ready"].map((event) => stream.emit(event, fd)));
  const members = { fd, writable: true, write, end, close: end, ...doingNothing("cork uncork") };
  return withGaps("fs.WriteStream", Object.assign(stream, members));
}
