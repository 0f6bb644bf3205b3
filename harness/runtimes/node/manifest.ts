// What the build stored, and whether it is still so. A damaged engine can run, and give right work a zero.
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { GraderFault } from "../../model/fault.ts";
import { packagePath } from "./installation.ts";

/** The CRC-32 of each file, by its path in the package, with `/`. */
export type Checksums = Record<string, number>;

export interface Manifest {
  /** Changes whenever anything does that could change a verdict. */
  fingerprint: string;
  /** What the command needs in order to run, none of which holds a solution. */
  files: Checksums;
  /** What only saves time. */
  speedUps: Checksums;
}

export const MANIFEST = "dist/manifest.json";
/** What the build cut off the end of Python's engine, which needs it only in order to make a snapshot. */
export const ENGINE_DATA = "dist/python/engine-data.bin";

/** What a file is needed for: to grade at all, to grade Python, or only to make a page or a bundle. */
export type Use = "grading" | "python" | "handouts";

export function useOf(path: string): Use {
  if (path === ENGINE_DATA || /^dist\/(platforms\/|pages\/check-)|\/browser-worker\.js$/.test(path))
    return "handouts";
  return path.startsWith("dist/python/") ? "python" : "grading";
}

export function checksumsOf(files: Iterable<readonly [string, Uint8Array]>): Checksums {
  return Object.fromEntries([...files].map(([path, bytes]) => [path, crc32(bytes)]));
}

function damaged(path: string): GraderFault {
  return new GraderFault(
    "environment",
    `This copy of nimgrade is damaged: ${path} is missing or has changed. Reinstall it. In a kit or a clone, run: npm ci`,
  );
}

let manifest: Manifest | undefined;

export function readManifest(): Manifest {
  try {
    manifest ??= JSON.parse(readFileSync(packagePath(MANIFEST), "utf8"));
  } catch {
    // It is reported below.
  }
  if (!manifest?.files || !manifest.speedUps) throw damaged(MANIFEST);
  return manifest;
}

function readIfSound(path: string, checksums: Checksums): Buffer | undefined {
  try {
    const bytes = readFileSync(packagePath(path));
    return crc32(bytes) === checksums[path] ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if it is absent or damaged. */
export function readSpeedUp(path: string): Buffer | undefined {
  return readIfSound(path, readManifest().speedUps);
}

export function readBuilt(path: string): Buffer {
  const bytes = readIfSound(path, readManifest().files);
  if (bytes === undefined) throw damaged(path);
  return bytes;
}

/** Read in pieces, since filling new memory with a whole file takes longer than summing it. */
function checksumAt(path: string, piece: Buffer): number | undefined {
  try {
    const file = openSync(packagePath(path), "r");
    let sum = 0;
    for (let count = readSync(file, piece); count > 0; count = readSync(file, piece))
      sum = crc32(piece.subarray(0, count), sum);
    closeSync(file);
    return sum;
  } catch {
    return undefined;
  }
}

const intact = new Set<Use>();

/** Checks the files that are needed for these uses, once in a process. */
export function requireIntact(...uses: Use[]): void {
  for (const use of uses.filter((it) => !intact.has(it))) {
    const piece = Buffer.allocUnsafe(256 * 1024);
    for (const [path, sum] of Object.entries(readManifest().files))
      if (useOf(path) === use && checksumAt(path, piece) !== sum) throw damaged(path);
    intact.add(use);
  }
}
