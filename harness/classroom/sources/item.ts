import { isUtf8 } from "node:buffer";
import { type Dirent, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { GraderFault, messageOf } from "../../model/fault.ts";
import { decodeText } from "../../source/decode.ts";
import { isIgnoredName } from "../../source/files.ts";
import { compareText } from "../collections.ts";
import { unpack, type ZipEntry } from "./zip.ts";

/** Bytes, where a name on the way is not UTF-8. */
type DiskPath = string | Buffer;

/** A file or folder, on disk or in an archive. Nothing is read until it is asked for. */
export type Item = { name: string } & (
  | { kind: "file"; disk: DiskPath }
  | { kind: "file"; packed: ZipEntry }
  | { kind: "file"; bytes: Uint8Array }
  | { kind: "folder"; disk: DiskPath; root?: true }
  | { kind: "folder"; children: Item[]; root?: true }
  /** Something that is not followed, such as a symlink on disk. It matters only if it was needed. */
  | { kind: "skipped"; what: string }
  /** Something for which the whole submission is refused. */
  | { kind: "unsafe"; what: string }
);

export type FileItem = Extract<Item, { kind: "file" }>;

export const SYMLINK = "a symbolic link";

/** Hidden files and installed packages. A name that leads elsewhere starts with a dot too, but must be seen. */
export function isIgnored({ name }: Item): boolean {
  return isIgnoredName(name) && name !== ".." && !name.includes("/");
}

export function childrenOf(item: Item): Item[] {
  if (item.kind !== "folder") return [];
  const children =
    "children" in item
      ? item.children
      : reading(item, () => readdirSync(item.disk, { withFileTypes: true, encoding: "buffer" })).map((it) =>
          onDisk(item.disk, it),
        );
  return children.toSorted((a, b) => compareText(a.name, b.name));
}

export function sizeOf(file: FileItem): number {
  if ("disk" in file) return reading(file, () => statSync(file.disk).size);
  return "packed" in file ? file.packed.entry.uncompressedSize : file.bytes.length;
}

export async function readItem(file: FileItem): Promise<Uint8Array> {
  if ("disk" in file) return reading(file, () => readFileSync(file.disk));
  return "packed" in file ? unpack(file.packed, file.name) : file.bytes;
}

/** A name that is not UTF-8 is read as Windows-1252, which gives each byte a character of its own. */
export function decodeName(bytes: Buffer): string {
  return (isUtf8(bytes) ? bytes.toString() : (decodeText(bytes) ?? bytes.toString("latin1"))).normalize();
}

function onDisk(folder: DiskPath, entry: Dirent<Buffer>): Item {
  const name = decodeName(entry.name);
  const disk =
    typeof folder === "string" && isUtf8(entry.name)
      ? join(folder, entry.name.toString())
      : Buffer.concat([Buffer.from(folder), Buffer.from(sep), entry.name]);
  // Windows lists the files of OneDrive and Dropbox as links.
  const type = (entry.isSymbolicLink() && lstatSync(disk, { throwIfNoEntry: false })) || entry;
  if (type.isFile()) return { name, kind: "file", disk };
  if (type.isDirectory()) return { name, kind: "folder", disk };
  return { name, kind: "skipped", what: type.isSymbolicLink() ? SYMLINK : "a pipe or device" };
}

function reading<T>({ name }: Item, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    throw new GraderFault("environment", `Could not read ${name} (${cause}).`);
  }
}

/** A folder whose own name is no part of its files' paths. */
export function asRoot(item: Item): Item {
  return item.kind === "folder" ? { ...item, root: true } : item;
}

/** A look at a folder. One that cannot be read is reported when its student is graded. */
export function peek(item: Item): Item[] {
  try {
    return childrenOf(item);
  } catch {
    return [];
  }
}
