// The embedded runtime's images under Node. They are read once, into memory that all threads share.
import { existsSync, readFileSync } from "node:fs";
import { GraderFault, messageOf } from "../../../model/fault.ts";
import { NETWORKX } from "../advice.ts";
import { PRELOAD_NETWORKX } from "../embedded/parts.ts";
import type { Image, Images } from "../embedded/runtime.ts";
import { cached, readShared } from "./cache.ts";
import type { Installed } from "./installed.ts";
import { make, makeLibrary, pathOf, plainRecipe, requirePython } from "./making.ts";

/** A part of the build, or the same bytes made here if the build had to leave it out. */
function part(name: "library" | "snapshot", makeIt: () => Promise<Uint8Array>): Promise<Uint8Array> {
  return existsSync(pathOf(name)) ? Promise.resolve(readShared(pathOf(name))) : kept([name], makeIt);
}

function kept(key: (string | Uint8Array)[], makeIt: () => Promise<Uint8Array>): Promise<Uint8Array> {
  return cached([readFileSync(pathOf("digest")), ...key], makeIt);
}

/** Someone who is watching files may mend what was lacking and save again, so only a result is remembered. */
function remembered<T>(find: () => Promise<T>): () => Promise<T> {
  let search: Promise<T> | undefined;
  const forget = (): void => {
    search = undefined;
  };
  return () => {
    if (search !== undefined) return search;
    search = find();
    search.then((result) => result ?? forget(), forget);
    return search;
  };
}

const plain = remembered(async (): Promise<Image> => {
  requirePython();
  const library = await part("library", makeLibrary);
  const snapshot = await part("snapshot", () => make("snapshot", plainRecipe(library)));
  return { name: "plain", archives: [library], snapshot };
});

/** The archive of networkx, compiled. The carried copy comes first, so that a kit grades alike on every machine. */
export async function networkxArchive(): Promise<Uint8Array | undefined> {
  if (existsSync(pathOf("networkx"))) return readShared(pathOf("networkx"));
  const installed = await (await import("./installed.ts")).findInstalled();
  return installed && kept(["bytecode", installed.stamp], () => compiled(installed));
}

/** By stamp. A class must not wait for the same failure once for each student. */
const failures = new Map<string, GraderFault>();

async function compiled({ folder, stamp, archive }: Installed): Promise<Uint8Array> {
  if (failures.has(stamp)) throw failures.get(stamp);
  const { archives, snapshot } = await plain();
  try {
    return await make("bytecode", {
      archives: [...archives, archive()],
      snapshot,
      script: `import ${NETWORKX}`,
    });
  } catch (error) {
    const cause = messageOf(error).split("\n").at(-1);
    const message = `The networkx in ${folder} cannot be imported by nimgrade's own Python (${cause}). Install a newer one with: python3 -m pip install --upgrade networkx, or name the Python that it belongs to with --python PATH.`;
    failures.set(stamp, new GraderFault("environment", message));
    throw failures.get(stamp);
  }
}

const withNetworkx = remembered(async (): Promise<Image | undefined> => {
  const archive = await networkxArchive();
  if (archive === undefined) return undefined;
  const base = await plain();
  const archives = [...base.archives, archive];
  const recipe = { archives, snapshot: base.snapshot, script: PRELOAD_NETWORKX };
  return {
    name: NETWORKX,
    archives,
    snapshot: await kept(["snapshot", archive], () => make("snapshot", recipe)),
  };
});

export const images: Images = { plain, withNetworkx };
