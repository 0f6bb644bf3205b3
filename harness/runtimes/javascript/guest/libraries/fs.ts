import path from "path-browserify";
import { GUEST_ROOT, MAIN_SCRIPT } from "../bridge.ts";
import { ignore, type World } from "../world.ts";
import { fillRandomly } from "./crypto.ts";
import { fileURLToPath } from "./web.ts";

const STANDARD_STREAMS: Record<string, number> = {
  "/dev/stdin": 0,
  "/dev/tty": 0,
  "/dev/stdout": 1,
  "/dev/stderr": 2,
};

/** Reads the submission's own text files. What is written stays in the guest's memory. */
export function makeFs(world: World): unknown {
  const written = new Map<string, string | undefined>();
  const opened: string[] = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
  const nameOf = (file: unknown): string =>
    typeof file === "number" ? (opened[file] ?? "") : path.resolve(world.folder(), fileURLToPath(file));
  const stored = (from: string, name: string): string | undefined =>
    JSON.parse(world.host.read(path.relative(from, name))) ?? undefined;
  // A program may be meant to run in its own folder, or at the top of the submission.
  const contentOf = (name: string): string | undefined =>
    written.has(name) ? written.get(name) : (stored(GUEST_ROOT, name) ?? stored(world.folder(), name));
  const namesIn = (name: string): string[] | undefined =>
    JSON.parse(world.host.list(path.relative(GUEST_ROOT, name))) ?? undefined;
  const exists = (name: string): boolean => (contentOf(name) ?? namesIn(name)) !== undefined;
  const absent = (name: string): never => {
    throw Object.assign(new Error(`ENOENT: no such file or directory, open '${name}'`), { code: "ENOENT" });
  };
  const append = (file: unknown, data: unknown, before = contentOf(nameOf(file)) ?? ""): number => {
    const name = nameOf(file);
    const text =
      typeof data === "string"
        ? data
        : world
            .library("buffer")
            .Buffer.from(data as Uint8Array)
            .toString();
    const descriptor = STANDARD_STREAMS[name];
    if (descriptor === undefined) written.set(name, before + text);
    else world.terminal.write(descriptor === 2 ? "stderr" : "stdout", text);
    return typeof data === "string" ? data.length : (data as Uint8Array).length;
  };
  const operations = {
    readFile(file: unknown, options?: string | { encoding?: string }): unknown {
      const name = nameOf(file);
      if (STANDARD_STREAMS[name] === 0) world.terminal.askedForInput();
      const text = STANDARD_STREAMS[name] === 0 ? "" : (contentOf(name) ?? absent(name));
      return typeof options === "string" || options?.encoding
        ? text
        : world.library("buffer").Buffer.from(text);
    },
    writeFile: (file: unknown, data: unknown) => void append(file, data, ""),
    appendFile: (file: unknown, data: unknown) => void append(file, data),
    unlink: (file: unknown) => void written.set(nameOf(file), undefined),
    rm: (file: unknown) => void written.set(nameOf(file), undefined),
    access: (file: unknown) => void (exists(nameOf(file)) || absent(nameOf(file))),
    readdir: (folder: unknown) => namesIn(nameOf(folder)) ?? absent(nameOf(folder)),
    realpath: Object.assign(nameOf, { native: nameOf }),
    stat(file: unknown): object {
      const name = nameOf(file);
      const isFolder = namesIn(name) !== undefined;
      const { length } = isFolder || name === MAIN_SCRIPT ? "" : (contentOf(name) ?? absent(name));
      // Main guards tell files apart by their inode.
      return { size: length, ino: name, isFile: () => !isFolder, isDirectory: () => isFolder };
    },
    mkdir: ignore,
  };
  const fs: Record<string, unknown> = {
    existsSync: (file: unknown) => exists(nameOf(file)),
    openSync: (file: unknown) => opened.push(nameOf(file)) - 1,
    closeSync: ignore,
    writeSync: (file: unknown, data: unknown) => append(file, data),
    readSync(file: unknown, buffer: ArrayBufferView) {
      if (/^\/dev\/u?random$/.test(nameOf(file))) return fillRandomly(world, buffer).byteLength;
      world.terminal.askedForInput();
      return 0;
    },
    createWriteStream: (file: unknown) => ({
      write: (data: unknown) => append(file, data),
      end: ignore,
      on: ignore,
    }),
    constants: {},
  };
  const promises: Record<string, unknown> = {};
  for (const [name, operation] of Object.entries(operations) as [string, (...args: unknown[]) => unknown][]) {
    const promised = async (...args: unknown[]): Promise<unknown> => operation(...args);
    fs[`${name}Sync`] = operation;
    promises[name] = promised;
    fs[name] = (...args: unknown[]): void => {
      const done = args.pop() as (error: unknown, result?: unknown) => void;
      promised(...args).then((result) => done(null, result), done);
    };
  }
  return { ...fs, promises };
}
