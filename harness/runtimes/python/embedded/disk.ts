// The engine's file system. All of it is in memory, and no path leads to the real one.
import { unzipSync } from "fflate";
import { refuse } from "./abi.ts";

export interface File {
  is: "file";
  id: number;
  size: number;
  /** May be longer than `size`. */
  bytes: Uint8Array;
  /** Stands in for the time of the last change, by which Python knows that its caches are stale. */
  changes: number;
  isReadOnly: boolean;
}

export interface Folder extends Omit<File, "is" | "bytes"> {
  is: "folder";
  items: Map<string, Inode>;
}

export interface Device extends Omit<File, "is" | "bytes"> {
  is: "device";
  read(into: Uint8Array): number;
  write(bytes: Uint8Array): void;
}

export type Inode = File | Folder | Device;

export const WORK_FOLDER = "submission";

/** What an empty file or folder counts for, so that their number is bounded too. */
const ITEM_BYTES = 4096;
const MAX_NAME = 255;
const FIXED = { size: 0, changes: 0, isReadOnly: true };

export function device(read: Device["read"], write: Device["write"] = () => {}): Device {
  return { is: "device", id: 0, ...FIXED, read, write };
}

/** A read-only folder of all that some zip archives hold. A file is unpacked when it is first read. */
export function libraryOf(archives: Uint8Array[]): Folder {
  let count = 0;
  const newFolder = (): Folder => ({ is: "folder", id: --count >>> 0, ...FIXED, items: new Map() });
  const root = newFolder();
  const add = (archive: Uint8Array, path: string, size: number): void => {
    const names = path.split("/");
    const last = names.pop();
    let folder = root;
    for (const name of names) {
      const known = folder.items.get(name);
      const inner = known?.is === "folder" ? known : newFolder();
      folder.items.set(name, inner);
      folder = inner;
    }
    let unpacked: Uint8Array | undefined;
    if (!last) return;
    folder.items.set(last, {
      is: "file",
      id: --count >>> 0,
      ...FIXED,
      size,
      get bytes() {
        unpacked ??= unzipSync(archive, { filter: ({ name }) => name === path })[path] ?? new Uint8Array();
        return unpacked;
      },
    });
  };
  for (const archive of archives) {
    const list = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      add(archive, name, originalSize);
      return false;
    };
    unzipSync(archive, { filter: list });
  }
  return root;
}

/** The files of one submission's run: the shared library, a few devices, and two empty folders to write in. */
export class Disk {
  private readonly root: Folder;
  private readonly isOpen: (item: Inode) => boolean;
  private bytesLeft: number;
  private made = 0;

  constructor(
    library: Folder,
    devices: Record<string, Device>,
    bytes: number,
    isOpen: (item: Inode) => boolean,
  ) {
    this.isOpen = isOpen;
    this.bytesLeft = bytes;
    const fixed = (items: [string, Inode][]): Folder => ({
      ...this.newFolder(),
      ...FIXED,
      items: new Map(items),
    });
    this.root = fixed([
      ...library.items,
      ["dev", fixed(Object.entries(devices))],
      [WORK_FOLDER, this.newFolder()],
      ["tmp", this.newFolder()],
    ]);
  }

  /** A path is a list of names, with no `.` or `..` left in it. */
  find(path: string[]): Inode | undefined {
    let item: Inode | undefined = this.root;
    for (const name of path) {
      if (item === undefined) break;
      item = item.is === "folder" ? item.items.get(name) : refuse("notFolder");
    }
    return item;
  }

  get(path: string[]): Inode {
    return this.find(path) ?? refuse("noEntry");
  }

  make(path: string[], kind: "file" | "folder"): Inode {
    if (this.find(path) !== undefined) refuse("exists");
    const [folder, name] = this.toChange(path);
    const item: Inode =
      kind === "folder" ? this.newFolder() : { is: "file", ...this.newItem(), bytes: new Uint8Array() };
    folder.items.set(name, item);
    return item;
  }

  remove(path: string[], kind: "file" | "folder"): void {
    const item = this.get(path);
    if (item.is !== kind) refuse(kind === "file" ? "isFolder" : "notFolder");
    if (item.is === "folder" && item.items.size > 0) refuse("notEmpty");
    const [folder, name] = this.toChange(path);
    folder.items.delete(name);
    this.release(item);
  }

  move(from: string[], to: string[]): void {
    const item = this.get(from);
    const [[source, oldName], [target, newName]] = [this.toChange(from), this.toChange(to)];
    if (target.items.get(newName) === item) return;
    if (from.every((name, index) => name === to[index])) refuse("invalid");
    if (target.items.has(newName)) this.remove(to, item.is === "folder" ? "folder" : "file");
    source.items.delete(oldName);
    target.items.set(newName, item);
  }

  resize(file: File, size: number): void {
    if (file.isReadOnly) refuse("readOnly");
    if (size < 0) refuse("invalid");
    if (size > file.bytes.length) {
      const capacity = Math.max(size, Math.min(2 * file.bytes.length, file.bytes.length + this.bytesLeft));
      this.take(capacity - file.bytes.length);
      const grown = new Uint8Array(capacity);
      grown.set(file.bytes);
      file.bytes = grown;
    }
    if (size < file.size) file.bytes.fill(0, size, file.size);
    file.size = size;
    file.changes++;
  }

  /** A file that is removed while it is open keeps its space. */
  private release(item: Inode): void {
    if (this.isOpen(item)) return;
    this.bytesLeft += ITEM_BYTES + (item.is === "file" ? item.bytes.length : 0);
  }

  private toChange(path: string[]): [Folder, string] {
    const [folder, name = ""] = [this.get(path.slice(0, -1)), path.at(-1)];
    if (folder.is !== "folder") refuse("notFolder");
    if (folder.isReadOnly) refuse("readOnly");
    if (name.length > MAX_NAME) refuse("nameTooLong");
    folder.changes++;
    return [folder, name];
  }

  private take(bytes: number): void {
    if (bytes > this.bytesLeft) refuse("noSpace");
    this.bytesLeft -= bytes;
  }

  private newItem(): Omit<File, "is" | "bytes"> {
    this.take(ITEM_BYTES);
    return { id: ++this.made, size: 0, changes: 0, isReadOnly: false };
  }

  private newFolder(): Folder {
    return { is: "folder", ...this.newItem(), items: new Map() };
  }
}
