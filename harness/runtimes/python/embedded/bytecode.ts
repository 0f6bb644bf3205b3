// Compiles modules ahead of time, since compiling them is most of what importing them costs.
import { unzipSync, zipSync } from "fflate";
import { follow, type Recipe } from "./boot.ts";
import type { Inode } from "./disk.ts";
import { ZIP_OPTIONS } from "./parts.ts";

const BEFORE = `
import importlib, sys
sys.dont_write_bytecode, sys.pycache_prefix = False, "/tmp"
importlib.invalidate_caches()
`;
/** For the modules that were imported as Python started. */
const AFTER = `
for module in list(sys.modules.values()):
    spec = getattr(module, "__spec__", None)
    if spec is not None and spec.has_location:
        spec.loader.get_code(spec.name)
`;

/** The recipe's last archive, with bytecode in the place of each source that its script imports. */
export async function makeBytecode(recipe: Recipe): Promise<Uint8Array> {
  const { system } = await follow({ ...recipe, script: BEFORE + recipe.script + AFTER });
  const files: Record<string, Uint8Array> = unzipSync(recipe.archives.at(-1) ?? new Uint8Array());
  for (const [path, bytes] of filesIn(system.files.disk.get(["tmp"]), [])) {
    const source = path.replace(/\.cpython-\d+\.pyc$/, ".py");
    if (!Object.hasOwn(files, source)) continue;
    delete files[source];
    files[`${source}c`] = bytes;
  }
  return zipSync(files, ZIP_OPTIONS);
}

function filesIn(item: Inode, path: string[]): [string, Uint8Array][] {
  if (item.is === "file") return [[path.join("/"), item.bytes.subarray(0, item.size)]];
  return item.is === "folder" ? [...item.items].flatMap(([name, it]) => filesIn(it, [...path, name])) : [];
}
