import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { unzipSync, type Zippable, zipSync } from "fflate";
import { SEALED_PLAN } from "../../authoring/node/sealed-copy.ts";
import type { Bundle, BundleFile } from "../../distribution/platforms/platform.ts";
import { GraderFault } from "../../model/fault.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { isEmptyFolder, requireReplaceable } from "../outputs.ts";

/** The usual level takes half as long again, and saves 4%. */
const COMPRESSION_LEVEL = 4;
const UNIX = 3;
const REGULAR_FILE = 0o100000;

function modeOf({ role }: BundleFile): number {
  return role === "script" ? 0o755 : 0o644;
}

/** Writes a new zip file, or replaces an earlier bundle to which nobody has added a file. */
export async function writeZip(path: string, bundle: Bundle, checker: string): Promise<void> {
  requireReplaceable(path, "bundle", (bytes) => {
    const names = namesInZip(bytes);
    const isOurs = (name: string): boolean => Object.hasOwn(bundle, name) || name.startsWith(`${checker}/`);
    return names.includes(posix.join(checker, SEALED_PLAN)) && names.every(isOurs);
  });
  const files: Zippable = {};
  for (const [name, file] of Object.entries(bundle))
    files[name] = [Buffer.from(file.content), { os: UNIX, attrs: (REGULAR_FILE | modeOf(file)) << 16 }];
  await writeWhole(path, zipSync(files, { level: COMPRESSION_LEVEL }));
}

function namesInZip(bytes: Uint8Array): string[] {
  const names: string[] = [];
  try {
    unzipSync(bytes, { filter: ({ name }) => names.push(name) < 0 });
    return names;
  } catch {
    return [];
  }
}

/**
 * Fills a new or empty folder, or renews an earlier bundle, whose built files in `checker` are replaced whole.
 * Returns the drafts that were already there.
 */
export async function writeFolder(folder: string, bundle: Bundle, checker: string): Promise<string[]> {
  const has = (path: string): boolean => existsSync(join(folder, path));
  const scripts = Object.keys(bundle).filter((path) => bundle[path]?.role === "script");
  if (!isEmptyFolder(folder)) {
    if (![...scripts, join(checker, SEALED_PLAN)].every(has))
      throw new GraderFault(
        "usage",
        `${folder} exists and is not an earlier bundle for this platform. Name a new or empty folder.`,
      );
    rmSync(join(folder, checker, "dist"), { recursive: true });
  }
  const kept = Object.keys(bundle).filter((path) => bundle[path]?.role === "draft" && has(path));
  for (const [path, file] of Object.entries(bundle)) {
    if (kept.includes(path)) continue;
    const target = join(folder, path);
    const isAddedTo = file.role === "list" && has(path);
    await writeWhole(target, isAddedTo ? linesOf(readFileSync(target), file.content) : file.content);
    chmodSync(target, modeOf(file));
  }
  return kept;
}

function linesOf(...texts: (string | Uint8Array)[]): string {
  const lines = texts.flatMap((text) => Buffer.from(text).toString().match(/.+/g) ?? []);
  return [...new Set(lines)].map((line) => `${line}\n`).join("");
}
