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

const sound = new Set<string>();

export function readBuilt(path: string): Buffer {
  const bytes = readIfSound(path, readManifest().files);
  if (bytes === undefined) throw damaged(path);
  sound.add(path);
  return bytes;
}

/** Checks the files that are needed for these uses, once in a process. */
export function requireIntact(...uses: Use[]): void {
  for (const path of Object.keys(readManifest().files))
    if (!sound.has(path) && uses.includes(useOf(path))) readBuilt(path);
}
