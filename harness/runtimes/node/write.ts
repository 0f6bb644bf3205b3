import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { GraderFault, messageOf } from "../../model/fault.ts";

/** Writes a whole file or none of it, making its folder if need be. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    // A device or pipe such as /dev/stdout must be written to, not replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return writeFileSync(path, content);
    const { default: writeAtomically } = await import("write-file-atomic");
    await writeAtomically(path, Buffer.from(content));
  } catch (error) {
    throw new GraderFault(
      "environment",
      `Could not write ${path} (${(error as NodeJS.ErrnoException).code ?? messageOf(error)}).`,
    );
  }
}
