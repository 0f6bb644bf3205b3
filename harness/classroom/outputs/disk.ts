import { closeSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GraderFault, messageOf } from "../../model/fault.ts";

export type Pieces = Iterable<string | Uint8Array>;

/**
 * Writes a whole file or none of it. Its draft is made in `scratch`, so that not even kill -9 leaves
 * half a file among the results.
 */
export function replaceFile(
  path: string,
  pieces: Pieces,
  scratch: string,
  { waitsForDisk = false } = {},
): void {
  const draft = join(scratch, `draft-${process.pid}`);
  writing(path, () => {
    const file = openSync(draft, "w");
    try {
      for (const piece of pieces) writeFileSync(file, piece);
      if (waitsForDisk) fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  });
}

export function writing<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    throw new GraderFault("environment", `Could not write ${path} (${cause}).`);
  }
}

/** Undefined if the file is missing, damaged or of another version. */
export function readStored<T>(path: string, schema: string): T | undefined {
  try {
    const data = JSON.parse(readFileSync(path, "utf8"));
    return data.schema === schema ? data : undefined;
  } catch {
    return undefined;
  }
}
