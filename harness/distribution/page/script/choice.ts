// The ways in which a browser hands over files, brought to one shape.
import { allowance } from "../../../classroom/sources/limits.ts";
import { childPath, ENVIRONMENT_MARKS, isIgnoredName } from "../../../source/files.ts";

/** What the student has picked, dropped or pasted. */
export interface Choice {
  name: string;
  /** One file, which is graded whatever its name. */
  isOneFile: boolean;
  /** The browser keeps hold of it, so `files` gives what is on the disk now. */
  isHeld: boolean;
  /** By path. A chosen folder's own name is no part of it. */
  files(): Promise<Map<string, File>>;
}

type Item = { name: string } & ({ file(): Promise<File> } | { children(): Promise<Item[]> });

/** A handle as Chromium has it. TypeScript's library lacks the listing of a folder. */
export type DiskHandle =
  FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<DiskHandle> });

export function fromHandles(handles: DiskHandle[]): Choice | undefined {
  return choiceOf(handles.map(handleItem), true);
}

export function fromFiles(files: File[]): Choice | undefined {
  const folder = files[0]?.webkitRelativePath.split("/")[0];
  if (!folder) return choiceOf(files.map(fileItem), false);
  const byPath = new Map(files.map((file) => [file.webkitRelativePath.slice(folder.length + 1), file]));
  return { name: folder, isOneFile: false, isHeld: false, files: async () => byPath };
}

/** Call it during the event: afterwards the browser empties `transfer`. */
export async function fromDrop(transfer: DataTransfer): Promise<Choice | undefined> {
  const items: (DataTransferItem & { getAsFileSystemHandle?(): Promise<DiskHandle | null> })[] = [
    ...transfer.items,
  ].filter(({ kind }) => kind === "file");
  const unheld = items.flatMap((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return entryItem(entry);
    return file === null ? [] : fileItem(file);
  });
  // Only a secure page may ask for handles.
  const asked = isSecureContext ? items.map((item) => item.getAsFileSystemHandle?.()) : [];
  const handles = (await Promise.all(asked).catch(() => [])).flatMap((handle) => handle ?? []);
  return handles.length === items.length ? fromHandles(handles) : choiceOf(unheld, false);
}

function choiceOf(items: Item[], isHeld: boolean): Choice | undefined {
  const [first] = items;
  if (first === undefined) return undefined;
  const only = items.length === 1 ? first : undefined;
  return {
    name: only?.name ?? `${items.length} files`,
    isOneFile: only !== undefined && "file" in only,
    isHeld,
    async files() {
      if (only === undefined) return walk(items);
      return "file" in only ? new Map([[only.name, await only.file()]]) : walk(await only.children());
    },
  };
}

/** It keeps out of installed packages, and gives up early on something as large as a home folder. */
async function walk(top: Item[]): Promise<Map<string, File>> {
  const files = new Map<string, File>();
  const count = allowance();
  const folders: [string, Item[]][] = [["", top]];
  for (const [folder, items] of folders) {
    if (folder !== "" && items.some(({ name }) => ENVIRONMENT_MARKS.includes(name))) continue;
    for (const item of items.filter(({ name }) => !isIgnoredName(name))) {
      const path = childPath(folder, item.name);
      count(0);
      if ("file" in item) files.set(path, await item.file());
      else folders.push([path, await item.children()]);
    }
  }
  return files;
}

function fileItem(file: File): Item {
  return { name: file.name, file: async () => file };
}

function handleItem(handle: DiskHandle): Item {
  if (handle.kind === "file") return { name: handle.name, file: () => handle.getFile() };
  return {
    name: handle.name,
    async children() {
      const children: Item[] = [];
      for await (const child of handle.values()) children.push(handleItem(child));
      return children;
    },
  };
}

function entryItem(entry: FileSystemEntry): Item {
  const { name } = entry;
  if (entry.isFile)
    return { name, file: () => new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)) };
  return {
    name,
    async children() {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = (): Promise<FileSystemEntry[]> =>
        new Promise((done, fail) => reader.readEntries(done, fail));
      const children: Item[] = [];
      for (let lot = await next(); lot.length > 0; lot = await next()) children.push(...lot.map(entryItem));
      return children;
    },
  };
}
