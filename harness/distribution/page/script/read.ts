// Reads what the student chose into a submission, as `check` would see it on a disk.
import { unzipSync } from "fflate";
import { allowance, MAX_BYTES, MIB, refuse } from "../../../classroom/sources/limits.ts";
import { GraderFault } from "../../../model/fault.ts";
import { MAX_CODE_BYTES } from "../../../source/code.ts";
import { decodeText } from "../../../source/decode.ts";
import { allFiles, memoryFiles, submissionFiles } from "../../../source/files.ts";
import { formatByName } from "../../../source/language.ts";

const ZIP = /\.zip$/i;
const OTHER_ARCHIVE = /\.(tar(\.\w+)?|tgz|gz|7z|rar)$/i;

/** Stands for a large file that is not code, such as a video. Grading asks only that it is too large to serve. */
export const UNREAD = new Uint8Array(MAX_CODE_BYTES + 1);

export interface Chosen {
  files: Map<string, Uint8Array>;
  /** Set when one file was chosen alone. */
  entry?: string;
}

export async function readChosen(chosen: Map<string, File>, isOneFile: boolean): Promise<Chosen> {
  const [only] = isOneFile ? chosen.values() : [];
  if (only !== undefined) return readOne(only);
  const files = listed(new Map([...chosen].map(([path, { size }]) => [path, size])));
  for (const [path, file] of chosen) if (isToBeRead(files, path)) files.set(path, await bytesOf(file));
  return { files };
}

async function readOne(file: File): Promise<Chosen> {
  const { name, size } = file;
  if (OTHER_ARCHIVE.test(name))
    refuse(`${name} is an archive of a kind other than zip. Unpack it, and open its folder.`);
  if (size > MAX_BYTES) refuse(`${name} is larger than the limit of ${MAX_BYTES / MIB} MiB.`);
  const bytes = await bytesOf(file);
  if (ZIP.test(name)) return { files: unzip(name, bytes) };
  return { files: new Map([[name, bytes]]), entry: name };
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** The files that belong to the submission, within the limits. Those that are worth reading are left empty. */
function listed(sizes: Map<string, number>): Map<string, Uint8Array> {
  const empty = new Uint8Array();
  const all = memoryFiles(new Map([...sizes.keys()].map((path) => [path, empty])));
  const count = allowance();
  return new Map(
    allFiles(submissionFiles(all, undefined)).map((path) => {
      const size = sizes.get(path) ?? 0;
      const isWanted = size <= MAX_CODE_BYTES || formatByName(path) !== undefined;
      count(isWanted ? size : 0);
      return [path, isWanted ? empty : UNREAD];
    }),
  );
}

function isToBeRead(files: Map<string, Uint8Array>, path: string): boolean {
  return files.get(path)?.length === 0;
}

function unzip(name: string, archive: Uint8Array): Map<string, Uint8Array> {
  try {
    // The first pass only lists, so that nothing is unpacked before its size is known.
    const sizes = new Map<string, number>();
    unzipSync(archive, {
      filter({ name: stored, compression, size, originalSize }) {
        if (compression === 0 && size !== originalSize) throw new Error("it is encrypted");
        if (!/[\\/]$/.test(stored)) sizes.set(pathOf(stored), originalSize);
        return false;
      },
    });
    const files = listed(sizes);
    const unpacked = unzipSync(archive, { filter: (entry) => isToBeRead(files, pathOf(entry.name)) });
    for (const [stored, bytes] of Object.entries(unpacked)) files.set(pathOf(stored), bytes);
    return files;
  } catch (error) {
    if (error instanceof GraderFault) throw error;
    return refuse(`${name} is damaged, needs a password, or is not a zip file. Open your folder instead.`);
  }
}

/** Windows may write `\` between names, and macOS writes UTF-8 without saying so. */
function pathOf(stored: string): string {
  const isRawBytes = [...stored].every((character) => character <= "\xff");
  const name = isRawBytes ? decodeText(Uint8Array.from(stored, (it) => it.charCodeAt(0))) : undefined;
  const parts = (name ?? stored).normalize().split(/[\\/]/);
  return parts.filter((part) => part !== "" && part !== ".").join("/");
}
