import { MAX_CODE_BYTES } from "../../source/code.ts";
import { childPath, ENVIRONMENT_MARKS } from "../../source/files.ts";
import { formatByName } from "../../source/language.ts";
import { childrenOf, type FileItem, type Item, isIgnored, readItem, sizeOf } from "./item.ts";
import {
  allowance,
  MAX_ARCHIVE_BYTES,
  MAX_ARCHIVE_ENTRIES,
  MAX_FILES,
  MAX_NESTING,
  refuse,
} from "./limits.ts";
import { zipTree } from "./tree.ts";

/** One student's files, in memory. */
export interface Collected {
  files: Map<string, Uint8Array>;
  gaps: Gap[];
}

/** What could not be looked into. If the work may be in there, a zero would be unjust. */
export interface Gap {
  path: string;
  what: string;
  /** It was read, but what came out may not be what the student wrote. */
  mayBeSpoilt?: boolean;
}

export const ZIP = /\.zip$/i;
export const OTHER_ARCHIVE = /\.(tar(\.\w+)?|tgz|gz|7z|rar)$/i;

/** The sandbox serves no large file but code, so a video beside the work is not even read. */
export function isWorthReading(name: string, size: number): boolean {
  return size <= MAX_CODE_BYTES || formatByName(name) !== undefined || ZIP.test(name);
}

/** Reads a submission, opening each zip file as a folder. Throws if any of it is unsafe or past a limit. */
export async function collect(items: Item[]): Promise<Collected> {
  const { files, gaps }: Collected = { files: new Map(), gaps: [] };
  const [count, countArchive] = [allowance(), allowance(MAX_FILES, MAX_ARCHIVE_BYTES)];

  async function addFolder(all: Item[], folder: string, nesting: number): Promise<void> {
    const kept = all.filter((item) => !isIgnored(item));
    const found: [string, FileItem][] = [];
    for (const item of kept) {
      const path = childPath(folder, item.name);
      if (item.kind === "unsafe") refuse(`${item.name} is ${item.what}.`);
      if (item.kind === "skipped") gaps.push({ path, what: item.what });
      if (item.kind === "file" && admit(item, path)) found.push([path, item]);
    }
    for (const [path, file] of found) {
      // The name of an archive that is all there is would only lengthen every path.
      if (ZIP.test(path)) await addArchive(file, kept.length === 1 ? folder : path, nesting + 1);
      else addFile(path, await readItem(file));
    }
    for (const item of kept.filter((it) => it.kind === "folder")) {
      const children = childrenOf(item);
      if (item.root) await addFolder(children, folder, nesting);
      else if (!children.some(({ name }) => ENVIRONMENT_MARKS.includes(name)))
        await addFolder(children, childPath(folder, item.name), nesting);
    }
  }

  function admit(file: FileItem, path: string): boolean {
    const size = sizeOf(file);
    const isWanted = isWorthReading(path, size);
    if (ZIP.test(path)) countArchive(size);
    else if (isWanted || "packed" in file) count(size);
    if (OTHER_ARCHIVE.test(path)) gaps.push({ path, what: "an archive of a kind other than zip" });
    return isWanted;
  }

  async function addArchive(file: FileItem, folder: string, nesting: number): Promise<void> {
    if (nesting > MAX_NESTING)
      refuse(`${file.name} is past the limit of ${MAX_NESTING} archives within one another.`);
    const children = await zipTree(await readItem(file), file.name, MAX_ARCHIVE_ENTRIES);
    await addFolder(childrenOf({ name: file.name, kind: "folder", children }), folder, nesting);
  }

  function addFile(path: string, bytes: Uint8Array): void {
    const twin = files.get(path);
    if (twin !== undefined && Buffer.compare(twin, bytes) !== 0)
      refuse(`The submission holds two different files named ${path}.`);
    files.set(path, bytes);
  }

  await addFolder(items, "", 0);
  return { files, gaps };
}
