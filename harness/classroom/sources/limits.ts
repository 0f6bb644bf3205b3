import { GraderFault } from "../../model/fault.ts";

export const MIB = 1024 * 1024;

/** For one student, not counting hidden files and installed packages. */
export const MAX_FILES = 2000;
export const MAX_BYTES = 64 * MIB;
/** Archives within one another, not counting the class's own download. */
export const MAX_NESTING = 3;
/** For a student's archive, counting everything in it. */
export const MAX_ARCHIVE_ENTRIES = 50_000;
export const MAX_PATH_DEPTH = 40;
/** For a student's zip files as they are. What they hold counts toward MAX_BYTES. */
export const MAX_ARCHIVE_BYTES = 256 * MIB;
/** For the history of a repository that came in an archive. */
export const MAX_HISTORY_BYTES = 256 * MIB;

export function refuse(reason: string): never {
  throw new GraderFault("refused", reason);
}

/** Returns a function that counts one more file of a given size, and refuses past the limits. */
export function allowance(maxFiles = MAX_FILES, maxBytes = MAX_BYTES): (size: number) => void {
  let [files, bytes] = [0, 0];
  return (size) => {
    files += 1;
    bytes += size;
    if (files > maxFiles) refuse(`The submission holds more than the limit of ${maxFiles} files.`);
    if (bytes > maxBytes) refuse(`The submission unpacks to more than the limit of ${maxBytes / MIB} MiB.`);
  };
}
