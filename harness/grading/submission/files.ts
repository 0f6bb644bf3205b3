import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { GraderFault, messageOf } from "../../model/fault.ts";
import type { Source } from "../../model/source.ts";

export type Listing = Map<string, "file" | "folder">;

/** The only way to a submission's files. What it does not list cannot be reached by student code. */
export interface Files {
  /** What a folder holds, sorted. The root is "". */
  list(folder: string): Listing;
  size(path: string): number;
  read(path: string): Uint8Array;
}

const DEBRIS = new Set(["node_modules", "__pycache__", "__MACOSX", "site-packages"]);
export const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

/** Hidden files, installed packages and archive debris are no part of a submission. */
export function isIgnoredName(name: string): boolean {
  return name.startsWith(".") || DEBRIS.has(name);
}

export function childPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

export function openFiles(source: Source): Files {
  const raw = source.kind === "folder" ? diskFiles(source.root) : memoryFiles(source.files);
  const listings = new Map<string, Listing>();
  const list = (folder: string): Listing => {
    const all = raw.list(folder);
    if (folder !== "" && ENVIRONMENT_MARKS.some((mark) => all.has(mark))) return new Map();
    const kept = [...all].filter(
      ([name]) => !isIgnoredName(name) || childPath(folder, name) === source.entry,
    );
    return new Map(kept.sort(([a], [b]) => (a < b ? -1 : 1)));
  };
  return {
    ...raw,
    list(folder) {
      const listing = listings.get(folder) ?? list(folder);
      listings.set(folder, listing);
      return listing;
    },
  };
}

/** Every file, shallowest first. */
export function allFiles(files: Files): string[] {
  const found: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const [name, kind] of files.list(folder))
      (kind === "file" ? found : folders).push(childPath(folder, name));
  }
  return found;
}

/**
 * The true spelling of a normalised path, if it is listed. Letter case and Unicode form are
 * forgiven, as they are by the file systems on which most students write their code.
 */
export function locate(files: Files, path: string, kind: "file" | "folder" = "file"): string | undefined {
  const names = path.split("/").filter((name) => name !== "" && name !== ".");
  const fold = (name: string): string => name.normalize().toLowerCase();
  let found = "";
  for (const [index, name] of names.entries()) {
    const listing = files.list(found);
    const actual = listing.has(name) ? name : [...listing.keys()].find((other) => fold(other) === fold(name));
    if (actual === undefined || listing.get(actual) !== (index === names.length - 1 ? kind : "folder"))
      return undefined;
    found = childPath(found, actual);
  }
  return found === "" && kind === "file" ? undefined : found;
}

function diskFiles(root: string): Files {
  const reading = <T>(path: string, action: (absolute: string) => T): T => {
    try {
      return action(join(root, path));
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
      throw new GraderFault("environment", `Could not read ${path || "the submission's folder"} (${cause}).`);
    }
  };
  return {
    list(folder) {
      const listing: Listing = new Map();
      // Symlinks, pipes and devices are neither files nor folders here.
      for (const item of reading(folder, (path) => readdirSync(path, { withFileTypes: true }))) {
        if (item.isFile() || item.isDirectory()) listing.set(item.name, item.isFile() ? "file" : "folder");
      }
      return listing;
    },
    size: (path) => reading(path, (absolute) => statSync(absolute).size),
    read: (path) => reading(path, (absolute) => readFileSync(absolute)),
  };
}

function memoryFiles(contents: Map<string, Uint8Array>): Files {
  const folders = new Map<string, Listing>();
  for (const path of contents.keys()) {
    const names = path.split("/");
    names.forEach((name, depth) => {
      const folder = names.slice(0, depth).join("/");
      const listing: Listing = folders.get(folder) ?? new Map();
      folders.set(folder, listing.set(name, depth === names.length - 1 ? "file" : "folder"));
    });
  }
  const read = (path: string): Uint8Array => {
    const bytes = contents.get(path);
    if (bytes === undefined) throw new GraderFault("usage", `The submission has no file ${path}.`);
    return bytes;
  };
  return { list: (folder) => folders.get(folder) ?? new Map(), size: (path) => read(path).length, read };
}
