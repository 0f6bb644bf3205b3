// The files that lie beside a submission's code. The driver gets a copy of them, up to a limit.
import { strFromU8 } from "fflate";
import type { Files } from "../../model/source.ts";
import { decodeText } from "../../source/decode.ts";
import { childPath } from "../../source/files.ts";

const MAX_FILES = 500;
const MAX_BYTES = 16 * 1024 * 1024;
/** The entry may lie in a folder with much else below it, such as a home folder. */
const MAX_LISTED = 5000;

export interface DataFiles {
  files: [path: string, kind: "text" | "base64", content: string][];
  leftOut: string[];
}

/** Those that the `code` names come first, and then the smallest. */
export function dataFiles(files: Files, known: string[], code: string): DataFiles {
  const words = code.toLowerCase();
  const candidates = nearestFiles(files)
    .filter((path) => !known.includes(path))
    .map((path) => {
      const isNamed = words.includes(path.slice(path.lastIndexOf("/") + 1).toLowerCase());
      return { path, isNamed, size: ifReadable(() => files.size(path)) ?? 0 };
    })
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || a.size - b.size);
  const data: DataFiles = { files: [], leftOut: [] };
  let bytesLeft = MAX_BYTES;
  for (const { path, size } of candidates) {
    const bytes =
      size > bytesLeft || data.files.length === MAX_FILES ? undefined : ifReadable(() => files.read(path));
    if (bytes === undefined) data.leftOut.push(path);
    else data.files.push(copyOf(path, bytes));
    bytesLeft -= bytes?.length ?? 0;
  }
  return data;
}

/** A file or folder that cannot be read matters only to code that wants it. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function nearestFiles(files: Files): string[] {
  const found: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    if (found.length + folders.length > MAX_LISTED) break;
    for (const [name, kind] of ifReadable(() => files.list(folder)) ?? [])
      (kind === "file" ? found : folders).push(childPath(folder, name));
  }
  return found;
}

/** Text becomes UTF-8, which is what `open` takes it for here. Python itself reads a module's encoding. */
function copyOf(path: string, bytes: Uint8Array): DataFiles["files"][number] {
  const text = bytes.includes(0) || path.endsWith(".py") ? undefined : decodeText(bytes);
  return text === undefined ? [path, "base64", btoa(strFromU8(bytes, true))] : [path, "text", text];
}
