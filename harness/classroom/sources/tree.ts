import { isIgnoredName } from "../../source/files.ts";
import { type Item, SYMLINK } from "./item.ts";
import { MAX_PATH_DEPTH } from "./limits.ts";
import { type Archive, listZip } from "./zip.ts";

/** Builds folders out of a flat list of paths. */
export function treeBuilder(): { root: Item[]; folder(names: string[]): Item[] } {
  const root: Item[] = [];
  const folders = new Map<string, Item[]>();
  const folder = (names: string[]): Item[] => {
    const [name, path] = [names.at(-1), names.join("/")];
    if (name === undefined) return root;
    let children = folders.get(path);
    if (children === undefined) {
      children = [];
      folders.set(path, children);
      folder(names.slice(0, -1)).push({ name, kind: "folder", children });
    }
    return children;
  };
  return { root, folder };
}

/** What a zip file holds. An unsafe entry is put in the folder in which its path starts, to count against it alone. */
export async function zipTree(archive: Archive, archiveName: string, maxEntries: number): Promise<Item[]> {
  const { root, folder } = treeBuilder();
  for await (const { path, isSymlink, packed } of listZip(archive, archiveName, maxEntries)) {
    const names = path
      .normalize()
      .split("/")
      .filter((name) => name !== "" && name !== ".");
    const leaves = /^(\/|[a-z]:\/)/i.test(path) ? 0 : names.indexOf("..");
    const ignored = names.findIndex(isIgnoredName);
    const name = names.at(-1);
    if (name === undefined) continue;
    if (leaves >= 0) {
      const what = "an archive entry that leads out of its folder";
      const owner = names.slice(0, Math.min(leaves, ignored < 0 ? leaves : ignored, MAX_PATH_DEPTH));
      folder(owner).push({ name: path, kind: "unsafe", what });
    } else if (ignored >= 0 && names[ignored] !== ".git") {
      folder(names.slice(0, Math.min(ignored, MAX_PATH_DEPTH)));
    } else if (names.length > MAX_PATH_DEPTH) {
      const what = `more than ${MAX_PATH_DEPTH} folders deep`;
      folder(names.slice(0, MAX_PATH_DEPTH - 1)).push({ name, kind: "unsafe", what });
    } else if (isSymlink) {
      folder(names.slice(0, -1)).push({ name, kind: "unsafe", what: `${SYMLINK} in an archive` });
    } else if (path.endsWith("/")) {
      folder(names);
    } else {
      folder(names.slice(0, -1)).push({ name, kind: "file", packed });
    }
  }
  return root;
}
