import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { childPath } from "../../source/files.ts";
import { childrenOf, type FileItem, type Item, readItem, sizeOf } from "../sources/item.ts";
import { allowance, MAX_ARCHIVE_ENTRIES, MAX_BYTES, MAX_HISTORY_BYTES, refuse } from "../sources/limits.ts";
import { type Git, gitIn } from "./run.ts";

const FOLDERS = /^(refs|refs\/(heads|remotes)(\/.*)?|reftable|objects|objects\/(pack|[0-9a-f]{2}))$/;
const FILES = /^(HEAD|packed-refs|shallow|(refs|reftable)\/[^\\:]+|objects\/\w+\/[\w.-]+)$/;

/**
 * Makes `folder` a repository of our own that has a student's branches and objects and nothing else.
 * Git never sees the student's config, hooks, attributes or grafts, so there is nothing
 * for it to run, no remote to fetch from and no owner to doubt.
 */
export async function stage(gitFolder: Item, folder: string): Promise<Git> {
  const children = childrenOf(gitFolder);
  const objects = children.find(({ name, kind }) => name === "objects" && kind === "folder");
  // Objects on disk are read where they lie.
  const inPlace =
    objects !== undefined && "disk" in objects && typeof objects.disk === "string" ? objects.disk : undefined;
  const wanted = inPlace === undefined ? children : children.filter((item) => item !== objects);

  for (const name of ["refs", "objects"]) mkdirSync(join(folder, name));
  const count = allowance(MAX_ARCHIVE_ENTRIES, MAX_HISTORY_BYTES);
  const copy = async (path: string, file: FileItem): Promise<void> => {
    count(sizeOf(file));
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), await readItem(file));
  };
  for (const [path, file] of historyFiles(wanted, "")) await copy(path, file);
  writeFileSync(join(folder, "config"), await plainConfig(children));
  return gitIn(folder, inPlace ?? join(folder, "objects"));
}

function* historyFiles(items: Item[], folder: string): Generator<[string, FileItem]> {
  for (const item of items) {
    const path = childPath(folder, item.name);
    if (item.kind === "folder" && FOLDERS.test(path)) yield* historyFiles(childrenOf(item), path);
    else if (item.kind === "file" && FILES.test(path)) yield [path, item];
    else if ("what" in item && (FOLDERS.test(path) || FILES.test(path)))
      refuse(`The repository's ${path} is ${item.what}.`);
  }
}

/** All that is taken from the student's config is how the repository is stored. */
async function plainConfig(children: Item[]): Promise<string> {
  const file = children.find(({ name }) => name === "config");
  const isReadable = file?.kind === "file" && sizeOf(file) <= MAX_BYTES;
  const theirs = isReadable ? Buffer.from(await readItem(file)).toString() : "";
  const formats = theirs.match(
    /^[ \t]*(objectformat[ \t]*=[ \t]*sha256|refstorage[ \t]*=[ \t]*reftable)\b/gim,
  );
  const core = ["repositoryformatversion = 1", "bare = true", "commitGraph = false"];
  return ["[core]", ...core, "[extensions]", ...(formats ?? []), ""].join("\n");
}
