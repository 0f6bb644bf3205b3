// The system calls on files, over the in-memory disk.
import { OPEN, refuse } from "./abi.ts";
import type { Clock } from "./clock.ts";
import { type Device, Disk, device, type Folder, type Inode, WORK_FOLDER } from "./disk.ts";
import type { Memory } from "./memory.ts";

const MAX_DESCRIPTORS = 128;
const CURRENT_FOLDER = -100;
const REMOVE_FOLDER = 0x200;
const WRITABLE = 2;
const ENTRY_BYTES = 280;
const CONTROL = { duplicate: 0, getFlags: 3, duplicateToClose: 1030 };
const KINDS = {
  file: { mode: 0o100644, entry: 8, wasi: 4 },
  folder: { mode: 0o40755, entry: 4, wasi: 3 },
  // As a terminal's type, 2, it would change how Python buffers and colours its output.
  device: { mode: 0o20666, entry: 2, wasi: 0 },
};

/** What is open at the start: one device as standard input and output, and one as standard error. */
export type StandardStreams = [Device, Device];

interface Stream {
  item: Inode;
  path: string[];
  flags: number;
  position: number;
  /** A folder's names when the reading of it began. */
  names?: string[];
}

/** The descriptors and folders of one submission's run. Each public method is a system call. */
export class FileCalls {
  readonly disk: Disk;
  private readonly memory: Memory;
  private readonly clock: Clock;
  private readonly streams: (Stream | undefined)[];
  private folder = [WORK_FOLDER];

  constructor(memory: Memory, clock: Clock, library: Folder, diskBytes: number, terminal: StandardStreams) {
    [this.memory, this.clock] = [memory, clock];
    this.streams = [terminal[0], ...terminal].map((item) => ({
      item,
      path: [],
      flags: OPEN.readWrite,
      position: 0,
    }));
    const isOpen = (item: Inode): boolean => this.streams.some((stream) => stream?.item === item);
    this.disk = new Disk(library, { null: device(() => 0) }, diskBytes, isOpen);
  }

  open(at: number, name: number, flags: number): number {
    const path = this.resolve(at, name);
    const found = this.disk.find(path);
    const creates = (flags & OPEN.create) !== 0;
    if (found !== undefined && creates && flags & OPEN.exclusive) refuse("exists");
    const item = found ?? (creates ? this.disk.make(path, "file") : refuse("noEntry"));
    if (flags & OPEN.folder && item.is !== "folder") refuse("notFolder");
    if ((flags & OPEN.access) !== OPEN.readOnly) {
      if (item.is === "folder") refuse("isFolder");
      if (item.is === "file") this.disk.resize(item, flags & OPEN.truncate ? 0 : item.size);
    }
    return this.install({ item, path, flags, position: 0 }, 0);
  }

  close(descriptor: number): void {
    this.stream(descriptor);
    this.streams[descriptor] = undefined;
  }

  duplicate(descriptor: number, least = 0): number {
    return this.install(this.stream(descriptor), least);
  }

  duplicateAs(descriptor: number, other: number): number {
    if (other < 0 || other >= MAX_DESCRIPTORS) refuse("badDescriptor");
    this.streams[other] = this.stream(descriptor);
    return other;
  }

  control(descriptor: number, command: number, args: number): number {
    const { flags } = this.stream(descriptor);
    const duplicates = command === CONTROL.duplicate || command === CONTROL.duplicateToClose;
    if (duplicates) return this.duplicate(descriptor, this.memory.int(args));
    return command === CONTROL.getFlags ? flags : 0;
  }

  read(descriptor: number, vectors: number, count: number, result: number): void {
    const stream = this.stream(descriptor, OPEN.writeOnly);
    const { item } = stream;
    if (item.is === "folder") refuse("isFolder");
    this.transfer(vectors, count, result, (into) => {
      if (item.is === "device") return item.read(into);
      const part = item.bytes.subarray(stream.position, Math.min(stream.position + into.length, item.size));
      into.set(part);
      stream.position += part.length;
      return part.length;
    });
  }

  write(descriptor: number, vectors: number, count: number, result: number): void {
    const stream = this.stream(descriptor, OPEN.readOnly);
    const { item } = stream;
    this.transfer(vectors, count, result, (bytes) => {
      if (item.is === "device") item.write(bytes);
      if (item.is !== "file") return bytes.length;
      const start = stream.flags & OPEN.append ? item.size : stream.position;
      this.disk.resize(item, Math.max(item.size, start + bytes.length));
      item.bytes.set(bytes, start);
      stream.position = start + bytes.length;
      return bytes.length;
    });
  }

  seek(descriptor: number, offset: bigint, whence: number, result: number): void {
    const stream = this.stream(descriptor);
    const position = Number(offset) + (whence === 0 ? 0 : whence === 1 ? stream.position : stream.item.size);
    stream.position = position < 0 ? refuse("invalid") : position;
    this.memory.setLong(result, position);
  }

  truncate(descriptor: number, size: bigint): void {
    const { item } = this.stream(descriptor, OPEN.readOnly);
    if (item.is !== "file") refuse("invalid");
    this.clock.charge(Math.min(Math.abs(Number(size) - item.size), item.bytes.length) >>> 4);
    this.disk.resize(item, Number(size));
  }

  describeKind(descriptor: number, result: number): void {
    this.memory.span(result, 24).fill(0)[0] = KINDS[this.stream(descriptor).item.is].wasi;
  }

  describeOpen(descriptor: number, result: number): void {
    this.describeItem(this.stream(descriptor).item, result);
  }

  describe(name: number, result: number, at = CURRENT_FOLDER): void {
    this.describeItem(this.disk.get(this.resolve(at, name)), result);
  }

  /** Also stands for the calls that set a mode, an owner or a time, none of which is kept. */
  access(name: number, at = CURRENT_FOLDER, mode = 0): void {
    const item = this.disk.get(this.resolve(at, name));
    if (mode & WRITABLE && item.isReadOnly && item.is !== "device") refuse("readOnly");
  }

  list(descriptor: number, result: number, room: number): number {
    const stream = this.stream(descriptor);
    const { item, position } = stream;
    if (item.is !== "folder") refuse("notFolder");
    if (position === 0 || stream.names === undefined) stream.names = [...item.items.keys()].sort();
    const names = stream.names.slice(position, position + Math.floor(room / ENTRY_BYTES));
    for (const [index, name] of names.entries()) {
      const [entry, inner] = [result + index * ENTRY_BYTES, item.items.get(name) ?? item];
      this.memory.setInts(
        entry,
        inner.id,
        0,
        ++stream.position,
        0,
        ENTRY_BYTES | (KINDS[inner.is].entry << 16),
      );
      this.memory.setText(entry + 19, name, 256);
    }
    return names.length * ENTRY_BYTES;
  }

  makeFolder(at: number, name: number): void {
    this.disk.make(this.resolve(at, name), "folder");
  }

  remove(name: number, at = CURRENT_FOLDER, flags = REMOVE_FOLDER): void {
    this.disk.remove(this.resolve(at, name), flags & REMOVE_FOLDER ? "folder" : "file");
  }

  move(fromAt: number, from: number, toAt: number, to: number): void {
    this.disk.move(this.resolve(fromAt, from), this.resolve(toAt, to));
  }

  enterFolder(name: number): void {
    const path = this.resolve(CURRENT_FOLDER, name);
    this.folder = this.disk.get(path).is === "folder" ? path : refuse("notFolder");
  }

  currentFolder(result: number, room: number): number {
    return this.memory.setText(result, `/${this.folder.join("/")}`, room);
  }

  private resolve(at: number, name: number): string[] {
    const text = this.memory.path(name) || refuse("noEntry");
    const path = text.startsWith("/")
      ? []
      : [...(at === CURRENT_FOLDER ? this.folder : this.stream(at).path)];
    for (const part of text.split("/")) {
      if (part === "..") path.pop();
      else if (part !== "" && part !== ".") path.push(part);
    }
    return path;
  }

  private stream(descriptor: number, unless?: number): Stream {
    const stream = this.streams[descriptor];
    return stream === undefined || (stream.flags & OPEN.access) === unless ? refuse("badDescriptor") : stream;
  }

  private install(stream: Stream, least: number): number {
    let descriptor = Math.max(least, 0);
    while (this.streams[descriptor] !== undefined) descriptor++;
    if (descriptor >= MAX_DESCRIPTORS) refuse("tooManyOpen");
    this.streams[descriptor] = stream;
    return descriptor;
  }

  private transfer(vectors: number, count: number, result: number, move: (part: Uint8Array) => number): void {
    let total = 0;
    for (let vector = vectors; vector < vectors + 8 * count; vector += 8) {
      const part = this.memory.span(this.memory.int(vector), this.memory.int(vector + 4));
      const moved = move(part);
      total += moved;
      if (moved < part.length) break;
    }
    this.clock.charge(total >>> 4);
    this.memory.view.setInt32(result, total, true);
  }

  private describeItem({ is, id, size, changes }: Inode, result: number): void {
    const [device, links, block] = [1, 1, 4096];
    const times = [changes, 0, 0, 0];
    this.memory.setInts(
      result,
      device,
      KINDS[is].mode,
      links,
      0,
      0,
      0,
      size,
      0,
      block,
      Math.ceil(size / 512),
    );
    this.memory.setInts(result + 40, ...times, ...times, ...times, id, 0);
  }
}
