// What the build stored, and whether it is still so. A damaged engine can run, and give right work a zero.
import { readFileSync } from "node:fs";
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
export const PYTHON_FOLDER = "dist/python/";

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

const sound = new Set<string>();

export function readBuilt(path: string): Buffer {
  const bytes = readIfSound(path, readManifest().files);
  if (bytes === undefined) throw damaged(path);
  sound.add(path);
  return bytes;
}

/** Checks each stored file, once in a process. Python's are most of the bytes, so they wait until they are needed. */
export function requireIntact({ withPython }: { withPython: boolean }): void {
  for (const path of Object.keys(readManifest().files))
    if (!sound.has(path) && (withPython || !path.startsWith(PYTHON_FOLDER))) readBuilt(path);
}
