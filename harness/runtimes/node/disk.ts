import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { GraderFault, messageOf } from "../../model/fault.ts";
import type { Files, Listing, Source } from "../../model/source.ts";
import { decodeText } from "../../source/decode.ts";
import { childPath, memoryFiles, submissionFiles } from "../../source/files.ts";

export function openFiles(source: Source): Files {
  const raw = source.kind === "folder" ? diskFiles(source.root) : memoryFiles(source.files);
  return submissionFiles(raw, source);
}

/** The submission at a path that a user gave: a folder to search, or the very file to grade. */
export function sourceAt(path: string): Source {
  let real: string;
  try {
    real = realpathSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A report holds no absolute path.
    const name = isAbsolute(path) ? basename(path) : path;
    throw new GraderFault(
      "usage",
      code === "ENOENT" ? `No such file or folder: ${name}` : `Cannot open ${name} (${code}).`,
    );
  }
  const stats = statSync(real);
  if (stats.isDirectory()) return { kind: "folder", root: real };
  if (stats.isFile()) return { kind: "folder", root: dirname(real), entry: basename(real) };
  throw new GraderFault("usage", `${basename(path)} is neither a file nor a folder.`);
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** An author's own file. A binary one reads as empty. */
export function readText(path: string): string {
  return decodeText(readFileSync(path)) ?? "";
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
        // Windows also lists the files of OneDrive and Dropbox as links.
        const real = item.isSymbolicLink()
          ? reading(childPath(folder, item.name), (path) => lstatSync(path))
          : item;
        if (real.isFile() || real.isDirectory()) listing.set(item.name, real.isFile() ? "file" : "folder");
      }
      return listing;
    },
    size: (path) => reading(path, (absolute) => statSync(absolute).size),
    read: (path) => reading(path, (absolute) => readFileSync(absolute)),
  };
}
