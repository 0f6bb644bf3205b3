import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Item } from "../sources/item.ts";
import type { RepositoryWork } from "../submission.ts";
import { type Branch, lines, readBranches } from "./branch.ts";
import { readTree } from "./read.ts";
import type { Git } from "./run.ts";
import { stage } from "./stage.ts";

export interface Commit {
  id: string;
  /** The committer's date. */
  time: number;
}

export interface Repository {
  /** The default branch's name. Null when there is no commit. */
  branch: string | null;
  /** That branch's first-parent line, the newest first. */
  commits: Commit[];
  isShallow: boolean;
  otherBranches: Branch[];
  /** The last commits that were written by `time`, among those that `tip` holds and `base` does not. */
  writtenBy(time: number, tip: string, base: string | undefined): Promise<string[]>;
  filesAt(commit: string): Promise<Item[]>;
}

/** The repository can be read until `use` ends. */
export async function withRepository<T>(
  { gitFolder, isBare }: RepositoryWork,
  scratch: string,
  use: (repository: Repository) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(scratch, "git-"));
  try {
    const git = await stage(gitFolder, folder);
    const { main, others } = await readBranches(git, folder, isBare);
    return await use({
      branch: main?.name ?? null,
      commits: main === undefined ? [] : await firstParents(git, main.tip),
      isShallow: existsSync(join(folder, "shallow")),
      otherBranches: others,
      writtenBy: (time, tip, base) =>
        lastWrittenBy(git, time, base === undefined ? [tip] : [tip, `^${base}`]),
      filesAt: (commit) => readTree(git, commit),
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function firstParents(git: Git, tip: string): Promise<Commit[]> {
  return lines(await git(["rev-list", "--first-parent", "--timestamp", tip, "--"])).map((line) => {
    const [seconds, id = ""] = line.split(" ");
    return { id, time: Number(seconds) * 1000 };
  });
}

/** A rebase gives a commit a new committer's date, and keeps the author's. */
async function lastWrittenBy(git: Git, time: number, range: string[]): Promise<string[]> {
  const listing = await git(["rev-list", "--format=%at %ct %H %P", ...range, "--"]);
  const written = lines(listing)
    .map((line) => line.trim().split(" "))
    .filter(([authored, committed]) => Math.min(Number(authored), Number(committed)) * 1000 <= time);
  const parents = new Set(written.flatMap((fields) => fields.slice(3)));
  return written.flatMap(([, , id = ""]) => (parents.has(id) ? [] : [id]));
}
