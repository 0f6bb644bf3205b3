// What `node:fs` can do to files by their names, each as a plain function.
import path from "path-browserify";
import { MAIN_SCRIPT } from "../bridge.ts";
import { type Content, FOLDER } from "../disk.ts";
import { useAbsent, withGaps } from "../gaps.ts";
import type { World } from "../world.ts";
import { fileURLToPath } from "./web.ts";

export type Options = BufferEncoding | null | undefined | Settings;

interface Settings {
  encoding?: BufferEncoding;
  flag?: string;
  flags?: string;
  recursive?: boolean;
  force?: boolean;
  withFileTypes?: boolean;
  throwIfNoEntry?: boolean;
}

const STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];
const ERRORS = {
  ENOENT: [-2, "no such file or directory"],
  EBADF: [-9, "bad file descriptor"],
  EEXIST: [-17, "file already exists"],
  EISDIR: [-21, "illegal operation on a directory"],
  ENOTEMPTY: [-39, "directory not empty"],
} as const;

export function refuse(code: keyof typeof ERRORS, syscall: string, file: unknown): never {
  const [errno, words] = ERRORS[code];
  throw Object.assign(new Error(`${code}: ${words}, ${syscall} '${file}'`), {
    errno,
    code,
    syscall,
    path: file,
  });
}

export function settingsOf(options: Options): Settings {
  return typeof options === "string" ? { encoding: options } : (options ?? {});
}

const isUtf8 = (encoding: string): boolean => /^utf-?8$/i.test(encoding);

export type Files = ReturnType<typeof openFiles>;

export function openFiles(world: World) {
  const { disk } = world;
  /** By descriptor. `at` is the next byte to read. */
  const opened = STREAMS.map((name) => ({ name, at: 0 }));
  const bytesOf = (content: Content, encoding?: BufferEncoding): Buffer =>
    world.library("buffer").Buffer.from(content as string, encoding);

  function nameOf(file: unknown): string {
    if (typeof file === "number") return opened[file]?.name ?? refuse("EBADF", "read", file);
    if (typeof file !== "string" && !(file instanceof URL))
      throw new TypeError(
        `The "path" argument must be of type string or an instance of URL. Received ${file}`,
      );
    return path.resolve(world.folder(), fileURLToPath(file));
  }
  const isKeyboard = (file: unknown): boolean => /^\/dev\/(stdin|tty|fd\/0)$/.test(nameOf(file));
  const isFolder = (file: unknown): boolean => disk.list(nameOf(file)) !== undefined;
  const exists = (file: unknown): boolean => disk.read(nameOf(file)) !== undefined || isFolder(file);
  const contentOf = (file: unknown, syscall = "open"): Content =>
    disk.read(nameOf(file)) ?? refuse(isFolder(file) ? "EISDIR" : "ENOENT", syscall, file);

  /** A text, wherever that stands for the same bytes. */
  function asContent(data: unknown, encoding: BufferEncoding = "utf8"): Content {
    if (typeof data === "string" && isUtf8(encoding)) return data;
    if (typeof data !== "string" && !(data instanceof Uint8Array))
      throw new TypeError(
        `The "data" argument must be of type string or an instance of Buffer. Received ${typeof data}`,
      );
    const bytes = bytesOf(data, encoding);
    return bytesOf(bytes.toString()).equals(bytes) ? bytes.toString() : bytes;
  }

  function write(file: unknown, data: unknown, options: Options, usualFlag: string): void {
    const { encoding, flag = typeof file === "number" ? "a" : usualFlag } = settingsOf(options);
    const [name, added] = [nameOf(file), asContent(data, encoding ?? undefined)];
    if (/^\/dev\/(std(out|err)|tty)$/.test(name)) {
      world.terminal.write(name === STREAMS[2] ? "stderr" : "stdout", added.toString());
      return;
    }
    if (!/^[wa]/.test(flag)) useAbsent(`fs with the flag ${flag}`);
    if (flag.includes("x") && exists(file)) refuse("EEXIST", "open", file);
    const old = disk.read(name) ?? (isFolder(file) ? refuse("EISDIR", "open", file) : "");
    const kept = flag.startsWith("a") ? old : "";
    if (typeof kept === "string" && typeof added === "string") disk.write(name, kept + added);
    else disk.write(name, asContent(world.library("buffer").Buffer.concat([bytesOf(kept), bytesOf(added)])));
  }

  const kindOf = (file: unknown): object => {
    const isDirectory = isFolder(file);
    return { isFile: () => !isDirectory, isDirectory: () => isDirectory, isSymbolicLink: () => false };
  };

  function stat(file: unknown, options?: Options): object | undefined {
    const name = nameOf(file);
    const isEmpty = isFolder(file) || name === MAIN_SCRIPT;
    if (!isEmpty && !exists(file) && settingsOf(options).throwIfNoEntry === false) return undefined;
    const size = isEmpty ? 0 : bytesOf(contentOf(file, "stat")).length;
    // Main guards tell files apart by their inode.
    return withGaps("fs.Stats", { size, ino: name, dev: 1, ...kindOf(file) });
  }

  function readdir(folder: unknown, options?: Options): unknown[] {
    const { withFileTypes, recursive } = settingsOf(options);
    if (recursive) useAbsent("fs.readdir with recursive");
    const names = disk.list(nameOf(folder)) ?? refuse("ENOENT", "scandir", folder);
    const entryOf = (name: string): object =>
      withGaps("fs.Dirent", {
        name,
        parentPath: folder,
        path: folder,
        ...kindOf(`${nameOf(folder)}/${name}`),
      });
    return withFileTypes ? names.map(entryOf) : names;
  }

  function rm(file: unknown, options?: Options): void {
    const { recursive, force } = settingsOf(options);
    if (force && !exists(file)) return;
    const inside = disk.list(nameOf(file));
    if (inside === undefined || !recursive) contentOf(file, "unlink");
    for (const name of inside ?? []) rm(`${nameOf(file)}/${name}`, options);
    disk.write(nameOf(file), null);
  }

  const copyFile = (from: unknown, to: unknown, mode = 0): void =>
    write(to, contentOf(from, "copyfile"), undefined, mode & 1 ? "wx" : "w");

  const byName = {
    readFile(file: unknown, options?: Options): unknown {
      const { encoding, flag } = settingsOf(options);
      if (flag?.startsWith("a") && !exists(file)) write(file, "", undefined, "a");
      const content = isKeyboard(file) ? world.keyboard.rest() : contentOf(file);
      if (!encoding) return bytesOf(content);
      return typeof content === "string" && isUtf8(encoding) ? content : bytesOf(content).toString(encoding);
    },
    writeFile: (file: unknown, data: unknown, options?: Options) => write(file, data, options, "w"),
    appendFile: (file: unknown, data: unknown, options?: Options) => write(file, data, options, "a"),
    copyFile,
    rename(from: unknown, to: unknown) {
      if (isFolder(from)) return useAbsent("fs.rename of a folder");
      copyFile(from, to);
      if (nameOf(from) !== nameOf(to)) rm(from);
    },
    truncate: (file: unknown, length = 0) =>
      write(file, bytesOf(contentOf(file)).slice(0, length), null, "w"),
    unlink: (file: unknown) => rm(file),
    rm,
    rmdir(folder: unknown, options?: Options) {
      if (readdir(folder).length > 0 && !settingsOf(options).recursive) refuse("ENOTEMPTY", "rmdir", folder);
      rm(folder, { recursive: true });
    },
    mkdir(folder: unknown, options?: Options) {
      if (!exists(folder)) disk.write(nameOf(folder), FOLDER);
      else if (!settingsOf(options).recursive) refuse("EEXIST", "mkdir", folder);
    },
    access: (file: unknown) => void (exists(file) || refuse("ENOENT", "access", file)),
    readdir,
    realpath: Object.assign(nameOf, { native: nameOf }),
    stat,
    lstat: stat,
  };

  function open(file: unknown, flags: unknown = "r"): number {
    if (typeof flags !== "string" || flags.includes("+")) useAbsent(`fs.open with the flags ${flags}`);
    else if (!flags.startsWith("r")) write(file, "", undefined, flags);
    else if (!nameOf(file).startsWith("/dev/")) contentOf(file);
    return opened.push({ name: nameOf(file), at: 0 }) - 1;
  }

  return { byName, open, opened, nameOf, exists, isKeyboard, contentOf, bytesOf };
}
