import { isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { GraderFault, messageOf } from "../../model/fault.ts";
import { refuse } from "./limits.ts";

/** A zip file's path, or its bytes. */
export type Archive = string | Uint8Array;

/** Enough to read one entry again. */
export interface ZipEntry {
  archive: Archive;
  entry: Entry;
}

export interface Listed {
  /** As the archive spells it, so it may lead anywhere. A folder's ends in `/`. */
  path: string;
  isSymlink: boolean;
  packed: ZipEntry;
}

const UTF8_FLAG = 0x800;
const STORED = 0;
const [FILE_TYPE_MASK, SYMLINK_TYPE] = [0o170000, 0o120000];

// The library would give up on a whole class for one bad name or size, so both are checked entry by entry.
const LISTING = { decodeStrings: false, validateEntrySizes: false };

export async function* listZip(archive: Archive, name: string, maxEntries: number): AsyncGenerator<Listed> {
  try {
    const zip = await open(archive, LISTING);
    if (zip.entryCount > maxEntries) refuse(`${name} holds more than the limit of ${maxEntries} entries.`);
    for await (const entry of zip.eachEntry()) yield listed(archive, entry);
  } catch (error) {
    throw unreadable(`${name} is damaged, or is not a zip file`, error);
  }
}

/** The entry's bytes. No more are unpacked than it declares. */
export async function unpack({ archive, entry }: ZipEntry, name: string): Promise<Uint8Array> {
  if (entry.isEncrypted()) refuse(`${name} is in an archive that needs a password.`);
  try {
    if (entry.compressionMethod === STORED && entry.compressedSize !== entry.uncompressedSize)
      throw new Error("its size is not what the archive says");
    const stream = await (await reopen(archive)).openReadStreamPromise(entry);
    const bytes = await new Promise<Buffer>((resolve, reject) => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => chunks.push(chunk));
      stream.on("end", () => resolve(Buffer.concat(chunks))).on("error", reject);
    });
    if (crc32(bytes) !== entry.crc32) throw new Error("its checksum is wrong");
    return bytes;
  } catch (error) {
    throw unreadable(`${name} could not be unpacked`, error);
  }
}

function open(archive: Archive, options: yauzl.Options): Promise<ZipFile> {
  return typeof archive === "string"
    ? yauzl.openPromise(archive, options)
    : yauzl.fromBufferPromise(Buffer.from(archive.buffer, archive.byteOffset, archive.length), options);
}

/** Only the class's download is on disk, and it stays open for the next student. */
const onDisk = new Map<string, Promise<ZipFile>>();

function reopen(archive: Archive): Promise<ZipFile> {
  if (typeof archive !== "string") return open(archive, {});
  const zip = onDisk.get(archive) ?? open(archive, { autoClose: false });
  onDisk.set(archive, zip);
  return zip;
}

function listed(archive: Archive, entry: Entry): Listed {
  const { generalPurposeBitFlag, fileNameRaw } = entry;
  // macOS writes names in UTF-8 without saying so.
  const flags = isUtf8(fileNameRaw) ? UTF8_FLAG : generalPurposeBitFlag;
  return {
    path: yauzl.getFileNameLowLevel(flags, fileNameRaw, entry.extraFields, false),
    isSymlink: ((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMLINK_TYPE,
    packed: { archive, entry },
  };
}

function unreadable(what: string, error: unknown): GraderFault {
  if (error instanceof GraderFault) return error;
  const { syscall, code } = error as NodeJS.ErrnoException;
  // The system's own message holds an absolute path, which a report must not.
  const cause = syscall === undefined ? messageOf(error).replace(/\. .*/s, "") : code;
  return new GraderFault("refused", `${what} (${cause}).`);
}
