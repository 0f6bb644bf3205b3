// A program that runs the engine to make what lets it start sooner: `bytecode`, or the `snapshot`.
import { readFileSync, writeFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { follow, makeSnapshot } from "../../../harness/runtimes/python/embedded/boot.ts";
import type { Item } from "../../../harness/runtimes/python/embedded/disk.ts";
import { builtFile, compiledEngine, plainRecipe } from "../../../harness/runtimes/python/node/images.ts";
import { ZIP_OPTIONS } from "./library.ts";

/** These, and what they import, are compiled ahead. Any other module is compiled when it is imported. */
const USUAL_MODULES =
  `argparse array ast asyncio bisect calendar copy csv dataclasses datetime decimal difflib
  doctest enum fractions graphlib hashlib heapq importlib.metadata importlib.util inspect json logging numbers
  pathlib pickle platform pprint queue random secrets shutil statistics string subprocess tempfile textwrap
  timeit traceback typing unittest unittest.mock uuid`.split(/\s+/);

const COMPILE = `
import ${USUAL_MODULES.join(", ")}, os, py_compile, sys
for module in list(sys.modules.values()):
    spec = getattr(module, "__spec__", None)
    if spec is not None and spec.has_location:
        py_compile.compile(spec.origin, "/tmp" + spec.origin + "c", doraise=True)
`;

function filesIn(item: Item, path: string[]): [string, Uint8Array][] {
  if (item.is === "file") return [[path.join("/"), item.bytes.subarray(0, item.size)]];
  return item.is === "folder" ? [...item.items].flatMap(([name, it]) => filesIn(it, [...path, name])) : [];
}

/** The library with bytecode in the place of the usual modules' sources. */
async function withBytecode(library: Uint8Array): Promise<Uint8Array> {
  const { system } = await follow({ module: compiledEngine(), archives: [library], script: COMPILE });
  const files: Record<string, Uint8Array> = unzipSync(library);
  for (const [path, bytes] of filesIn(system.files.disk.get(["tmp"]), [])) {
    delete files[path.slice(0, -1)];
    files[path] = bytes;
  }
  return zipSync(files, ZIP_OPTIONS);
}

const [what, output = ""] = process.argv.slice(2);
const library = readFileSync(builtFile("library.zip"));
const made =
  what === "bytecode"
    ? withBytecode(library)
    : makeSnapshot({ ...plainRecipe(library), module: compiledEngine() });
writeFileSync(output, await made);
