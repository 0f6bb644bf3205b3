import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ENVIRONMENT_MARKS, isIgnoredName } from "../../grading/submission/files.ts";
import { isWorthReading, OTHER_ARCHIVE } from "../sources/collect.ts";
import { type Item, SYMLINK } from "../sources/item.ts";
import { allowance, MAX_BYTES, MAX_PATH_DEPTH, MIB, refuse } from "../sources/limits.ts";
import { treeBuilder } from "../sources/tree.ts";
import type { History, Work } from "../submission.ts";
import { defaultBranch, lines } from "./branch.ts";
import type { Git } from "./run.ts";
import { stage } from "./stage.ts";

const NOT_FILES: Record<string, string> = { "120000": SYMLINK, "160000": "a git submodule" };

/** The files of the last commit at or before the deadline on the default branch's first-parent line. */
export async function readRepository(
  { gitFolder, isBare }: Extract<Work, { kind: "repository" }>,
  deadline: number | undefined,
  scratch: string,
): Promise<{ history: History; items: Item[] }> {
  const folder = mkdtempSync(join(scratch, "git-"));
  try {
    const git = await stage(gitFolder, folder);
    const branch = await defaultBranch(git, folder, isBare);
    const commits = branch === undefined ? [] : await firstParents(git, branch.tip);
    const chosen = commits.find(({ time }) => time <= (deadline ?? Infinity));
    if (chosen === undefined && existsSync(join(folder, "shallow")))
      refuse(
        "This is a shallow clone that does not reach back to the deadline. Run git fetch --unshallow in it.",
      );
    const history: History = {
      branch: branch?.name ?? null,
      commit: chosen?.id ?? null,
      committedAt: chosen?.time ?? null,
      laterCommits: chosen === undefined ? commits.length : commits.indexOf(chosen),
    };
    return { history, items: chosen === undefined ? [] : await readTree(git, chosen.id) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Newest first, with the committer's date. */
async function firstParents(git: Git, tip: string): Promise<{ id: string; time: number }[]> {
  return lines(await git(["rev-list", "--first-parent", "--timestamp", tip, "--"])).map((line) => {
    const [seconds, id = ""] = line.split(" ");
    return { id, time: Number(seconds) * 1000 };
  });
}

interface TreeEntry {
  mode: string;
  id: string;
  size: number;
  folders: string[];
  name: string;
}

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
  const records = String(await git(["ls-tree", "-r", "-l", "-z", commit])).split("\0");
  const entries = records.filter(Boolean).map((record): TreeEntry => {
    const tab = record.indexOf("\t");
    const [mode = "", , id = "", size] = record.slice(0, tab).split(/ +/);
    const folders = record.slice(tab + 1).split("/");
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
