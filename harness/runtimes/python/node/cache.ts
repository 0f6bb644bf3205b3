// Keeps what is slow to make in the user's own cache folder. Nothing depends on its being there.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { writeWhole } from "../../node/write.ts";

const MOST_KEPT = 4;
const SUFFIX = ".snapshot";
const SEAL_BYTES = 32;

function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join([XDG_CACHE_HOME, LOCALAPPDATA].find((it) => it && isAbsolute(it)) ?? usual, "nimgrade");
}

/** A folder that another user can write to could be given a snapshot that forges results. */
function isPrivate(folder: string): boolean {
  const { uid, mode } = statSync(folder);
  return process.getuid === undefined || (uid === process.getuid() && (mode & 0o022) === 0);
}

function sealOf(key: string, bytes: Uint8Array): Buffer {
  return createHash("sha256").update(key).update(bytes).digest();
}

/** `key` must be a digest of all that `make` depends on. A damaged file is made again. */
export async function cached(key: string, make: () => Promise<Uint8Array>): Promise<Uint8Array> {
  try {
    const stored = readFileSync(join(cacheFolder(), key + SUFFIX));
    const [seal, bytes] = [stored.subarray(0, SEAL_BYTES), stored.subarray(SEAL_BYTES)];
    if (isPrivate(cacheFolder()) && sealOf(key, bytes).equals(seal)) return bytes;
  } catch {
    // It has not been made yet.
  }
  const bytes = await make();
  // A home folder that is read-only or full only costs time.
  await store(key, bytes).catch(() => {});
  return bytes;
}

async function store(key: string, bytes: Uint8Array): Promise<void> {
  const folder = cacheFolder();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!isPrivate(folder)) return;
  await writeWhole(join(folder, key + SUFFIX), Buffer.concat([sealOf(key, bytes), bytes]));
  const newestFirst = readdirSync(folder)
    .filter((name) => name.endsWith(SUFFIX))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(MOST_KEPT)) rmSync(old, { force: true });
}
