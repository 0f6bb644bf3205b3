import { chmodSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { SEALED_PLAN } from "../../authoring/node/sealed-copy.ts";
import type { Bundle, BundleFile } from "../../distribution/platforms/platform.ts";
import { GraderFault } from "../../model/fault.ts";
import { writeWhole } from "../../runtimes/node/write.ts";

/** The usual level takes half as long again, and saves 4%. */
const COMPRESSION_LEVEL = 4;
const REGULAR_FILE = 0o100000;

function modeOf({ role }: BundleFile): number {
  return role === "script" ? 0o755 : 0o644;
}

export async function writeZip(path: string, bundle: Bundle): Promise<void> {
  const zip = new ZipFile();
  for (const [name, file] of Object.entries(bundle)) {
    const options = { mode: REGULAR_FILE | modeOf(file), compressionLevel: COMPRESSION_LEVEL };
    zip.addBuffer(Buffer.from(file.content), name, options);
  }
  zip.end();
  await writeWhole(path, await buffer(zip.outputStream));
}

/**
 * Fills a new or empty folder, or renews an earlier bundle, whose `checker` folder is replaced whole.
 * Returns the drafts that were already there.
 */
export async function writeFolder(folder: string, bundle: Bundle, checker: string): Promise<string[]> {
  const has = (path: string): boolean => existsSync(join(folder, path));
  const isEmpty = !has(".") || (statSync(folder).isDirectory() && readdirSync(folder).length === 0);
  const scripts = Object.keys(bundle).filter((path) => bundle[path]?.role === "script");
  if (!isEmpty && ![...scripts, join(checker, SEALED_PLAN)].every(has)) {
    throw new GraderFault(
      "usage",
      `${folder} exists and is not an earlier bundle for this platform. Name a new or empty folder.`,
    );
  }
  if (!isEmpty) rmSync(join(folder, checker), { recursive: true, force: true });
  const kept = Object.keys(bundle).filter((path) => bundle[path]?.role === "draft" && has(path));
  for (const [path, file] of Object.entries(bundle)) {
    if (kept.includes(path)) continue;
    await writeWhole(join(folder, path), file.content);
    chmodSync(join(folder, path), modeOf(file));
  }
  return kept;
}
