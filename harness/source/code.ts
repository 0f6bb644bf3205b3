import type { Problem } from "../model/observation.ts";
import type { Files } from "../model/source.ts";
import { decodeText } from "./decode.ts";

const MIB = 1024 * 1024;
export const MAX_CODE_BYTES = MIB;
export const MAX_CODE_FILES = 200;
/** A notebook's saved outputs can be large, and count for nothing. */
export const MAX_NOTEBOOK_BYTES = 48 * MIB;

export const TOO_MUCH_CODE: Problem = {
  kind: "too-large",
  detail: "The entry file and what it imports hold more than 1 MiB of code",
};

export type Code = { text: string } | { problem: Problem };

/** Reads code files, and refuses those past the limits on their number and total size. */
export function codeReader(files: Files): (path: string) => Code {
  const counted = new Set<string>();
  let bytes = 0;
  return (path) => {
    if (!counted.has(path)) bytes += files.size(path);
    counted.add(path);
    if (bytes > MAX_CODE_BYTES) return { problem: TOO_MUCH_CODE };
    if (counted.size > MAX_CODE_FILES) {
      const detail = `The entry file and what it imports are more than ${MAX_CODE_FILES} files`;
      return { problem: { kind: "too-large", detail } };
    }
    const text = decodeText(files.read(path));
    if (text !== undefined) return { text };
    return { problem: { kind: "unreadable-file", detail: `${path} is a binary file, not source code` } };
  };
}

/** A data file that student code may read. Large and binary ones are not served. */
export function readData(files: Files, path: string): string | undefined {
  return files.size(path) > MAX_CODE_BYTES ? undefined : decodeText(files.read(path));
}
