// The files that lie beside a submission's code. The driver gets a copy of them, up to a limit.
import { strFromU8 } from "fflate";
import type { Files } from "../../model/source.ts";
import { decodeText } from "../../source/decode.ts";
import { childPath } from "../../source/files.ts";

const MAX_FILES = 500;
const MAX_BYTES = 16 * 1024 * 1024;
/** The entry may lie in a folder with much else below it, such as a home folder. */
const MAX_LISTED = 5000;

/** The driver holds a few copies of a piece while it writes it, within the submission's own limit on memory. */
const PIECE_BYTES = 512 * 1024;

/** The next piece of a file, in base64. One that is left out has none. */
export type Piece = [path: string, content: string | null];

/** Files that the `code` names come first, and then the smallest. */
export function* dataPieces(files: Files, known: string[], code: string): Generator<Piece, void> {
  const words = code.toLowerCase();
  const candidates = nearestFiles(files)
    .filter((path) => !known.includes(path))
    .map((path) => {
      const isNamed = words.includes(path.slice(path.lastIndexOf("/") + 1).toLowerCase());
      return { path, isNamed, size: ifReadable(() => files.size(path)) ?? 0 };
    })
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || a.size - b.size);
  let [filesLeft, bytesLeft] = [MAX_FILES, MAX_BYTES];
  for (const { path, size } of candidates) {
    const bytes = size > bytesLeft || filesLeft === 0 ? undefined : ifReadable(() => copyOf(files, path));
    if (bytes === undefined) {
      yield [path, null];
      continue;
    }
    [filesLeft, bytesLeft] = [filesLeft - 1, bytesLeft - size];
    for (let at = 0; at === 0 || at < bytes.length; at += PIECE_BYTES)
      yield [path, btoa(strFromU8(bytes.subarray(at, at + PIECE_BYTES), true))];
  }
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
function copyOf(files: Files, path: string): Uint8Array {
  const bytes = files.read(path);
  const text = bytes.includes(0) || path.endsWith(".py") ? undefined : decodeText(bytes);
  return text === undefined ? bytes : new TextEncoder().encode(text);
}
