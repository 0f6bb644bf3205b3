import { GraderFault } from "../model/fault.ts";
import type { Files, Listing, Source } from "../model/source.ts";

const DEBRIS = new Set(["node_modules", "__pycache__", "__MACOSX", "site-packages"]);
export const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

/** Hidden files, installed packages and archive debris are no part of a submission. */
export function isIgnoredName(name: string): boolean {
  return name.startsWith(".") || DEBRIS.has(name);
}

export function childPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** The part of some files that is a submission. A file that was named as the `entry` is never hidden. */
export function submissionFiles(
  own: Files,
  { entry, overlay }: Pick<Source, "entry" | "overlay"> = {},
): Files {
  const raw = overlay === undefined ? own : overlaid(own, overlay);
  const listings = new Map<string, Listing>();
  const list = (folder: string): Listing => {
    const all = raw.list(folder);
    if (folder !== "" && ENVIRONMENT_MARKS.some((mark) => all.has(mark))) return new Map();
    const kept = [...all].filter(([name]) => !isIgnoredName(name) || childPath(folder, name) === entry);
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

function overlaid(under: Files, overlay: Map<string, Uint8Array>): Files {
  const over = memoryFiles(overlay);
  return {
    list(folder) {
      const added = over.list(folder);
      const isUnder = added.size === 0 || locate(under, folder, "folder") === folder;
      // A copy that differs only in its capitals is replaced too.
      const replaced = new Set([...added.keys()].map((name) => name.toLowerCase()));
      const kept = [...(isUnder ? under.list(folder) : [])].filter(
        ([name]) => !replaced.has(name.toLowerCase()),
      );
      return new Map([...kept, ...added]);
    },
    size: (path) => (overlay.has(path) ? over : under).size(path),
    read: (path) => (overlay.has(path) ? over : under).read(path),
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

export function memoryFiles(contents: Map<string, Uint8Array>): Files {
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
