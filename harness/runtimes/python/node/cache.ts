// Keeps what is slow to make in the user's own cache folder. Nothing depends on its being there.
import { createHash } from "node:crypto";
import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

const MOST_KEPT = 8;
const SUFFIX = ".python";
/** A stored file starts with a digest of its key and its content, which shows any damage. */
const SEAL_BYTES = 32;

type Key = (string | Uint8Array)[];

/**
 * `key` must hold all that `make` depends on, and so stands for the format's version too.
 * The result lies in memory that threads can share.
 */
export async function cached(key: Key, make: () => Promise<Uint8Array>): Promise<Uint8Array> {
  const name = digestOf(key).toString("hex") + SUFFIX;
  try {
    const stored = readShared(join(cacheFolder(), name), isOwn);
    const [seal, bytes] = [stored.subarray(0, SEAL_BYTES), stored.subarray(SEAL_BYTES)];
    if (digestOf([name, bytes]).equals(seal)) return bytes;
  } catch {
    // It has not been made yet.
  }
  const made = await make();
  // A home folder that is read-only or full only costs time.
  await store(name, made).catch(() => {});
  const bytes = new Uint8Array(new SharedArrayBuffer(made.length));
  bytes.set(made);
  return bytes;
}

/** Reads a file into memory that threads can share. One that is not `isTrusted` reads as empty. */
export function readShared(path: string, isTrusted: (file: Stats) => boolean = () => true): Uint8Array {
  const descriptor = openSync(path, "r");
  try {
    const file = fstatSync(descriptor);
    const bytes = new Uint8Array(new SharedArrayBuffer(isTrusted(file) ? file.size : 0));
    for (let at = 0; at < bytes.length; ) {
      const count = readSync(descriptor, bytes, at, bytes.length - at, at);
      if (count === 0) throw new Error(`${path} changed while it was read`);
      at += count;
    }
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}

function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  const folder = [XDG_CACHE_HOME, LOCALAPPDATA, usual].find((it) => it && isAbsolute(it));
  // A relative path would lead into the working folder, which may be a submission.
  if (folder === undefined) throw new Error("there is no home folder");
  return join(folder, "nimgrade");
}

/** What another user can write could be a snapshot that forges results. */
function isOwn({ uid, mode }: Stats): boolean {
  return process.getuid === undefined || (uid === process.getuid() && (mode & 0o022) === 0);
}

function digestOf(parts: Key): Buffer {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest();
}

async function store(name: string, bytes: Uint8Array): Promise<void> {
  const folder = cacheFolder();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!isOwn(statSync(folder))) return;
  const { default: writeAtomically } = await import("write-file-atomic");
  const sealed = Buffer.concat([digestOf([name, bytes]), bytes]);
  // The new file would take over the owner of an old one.
  rmSync(join(folder, name), { force: true });
  await writeAtomically(join(folder, name), sealed, { mode: 0o600, fsync: false });
  const newestFirst = readdirSync(folder)
    .filter((it) => it.endsWith(SUFFIX))
    .map((it) => join(folder, it))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(MOST_KEPT)) rmSync(old, { force: true });
}
