import { ENVIRONMENT_MARKS, isIgnoredName } from "../../source/files.ts";
import { isWorthReading, OTHER_ARCHIVE } from "../sources/collect.ts";
import { decodeName, type Item, SYMLINK } from "../sources/item.ts";
import { allowance, MAX_BYTES, MAX_PATH_DEPTH, MIB, refuse } from "../sources/limits.ts";
import { treeBuilder } from "../sources/tree.ts";
import type { Git } from "./run.ts";

const NOT_FILES: Record<string, string> = { "120000": SYMLINK, "160000": "a git submodule" };

interface TreeEntry {
  mode: string;
  id: string;
  size: number;
  folders: string[];
  name: string;
}

/** The files of a commit, or of a folder in one. */
export async function readTree(git: Git, commit: string): Promise<Item[]> {
  const entries = await listTree(git, commit);
  const { root, folder } = treeBuilder();
  const count = allowance();
  const wanted: TreeEntry[] = [];
  for (const entry of entries) {
    const { mode, size, folders, name } = entry;
    const what = NOT_FILES[mode];
    if (folders.length >= MAX_PATH_DEPTH) refuse(`${name} is more than ${MAX_PATH_DEPTH} folders deep.`);
    if (what !== undefined) folder(folders).push({ name, kind: "skipped", what });
    else if (Number.isNaN(size))
      refuse(`The repository lacks the contents of ${name}. Is it a partial clone?`);
    else if (isWorthReading(name, size)) {
      count(size);
      wanted.push(entry);
    } else if (OTHER_ARCHIVE.test(name)) folder(folders).push({ name, kind: "skipped", what: "an archive" });
  }
  const input = wanted.map(({ id }) => `${id}\n`).join("");
  const contents = await git(["cat-file", "--batch"], input, MAX_BYTES + MIB);
  let offset = 0;
  for (const { id, size, folders, name } of wanted) {
    const header = `${id} blob ${size}\n`;
    const start = offset + header.length;
    if (contents.toString("latin1", offset, start) !== header) refuse(`The repository's ${name} is damaged.`);
    folder(folders).push({ name, kind: "file", bytes: Buffer.from(contents.subarray(start, start + size)) });
    offset = start + size + 1;
  }
  return root;
}

/** Without hidden files and installed packages, which students often commit. */
async function listTree(git: Git, commit: string): Promise<TreeEntry[]> {
  const records = (await git(["ls-tree", "-r", "-l", "-z", commit])).toString("latin1").split("\0");
  const entries = records.filter(Boolean).map((record): TreeEntry => {
    const tab = record.indexOf("\t");
    const [mode = "", , id = "", size] = record.slice(0, tab).split(/ +/);
    const folders = record
      .slice(tab + 1)
      .split("/")
      .map((name) => decodeName(Buffer.from(name, "latin1")));
    return { mode, id, size: Number(size), name: folders.pop() ?? "", folders };
  });
  const pathOf = ({ folders }: TreeEntry): string => `${folders.join("/")}/`;
  const environments = entries.filter(({ name }) => ENVIRONMENT_MARKS.includes(name)).map(pathOf);
  return entries.filter(
    (entry) =>
      ![...entry.folders, entry.name].some(isIgnoredName) &&
      !environments.some((environment) => environment !== "/" && pathOf(entry).startsWith(environment)),
  );
}
