import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { create } from "tar";

/** The date that npm itself gives to packed files. */
const PACKED_AT = new Date("1985-10-26T08:15:00Z");

/** These files as `npm pack` would write them. The same files give the same bytes. */
export async function tarball(files: Map<string, Uint8Array>): Promise<Buffer> {
  const folder = mkdtempSync(join(tmpdir(), "nimgrade-"));
  try {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    const options = { cwd: folder, prefix: "package", gzip: true, portable: true, mtime: PACKED_AT };
    return await create(options, [...files.keys()]).concat();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
