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
  /** The commits of a branch's first-parent line that `base` does not hold, the newest first. */
  beyond(base: string | null, branch: Branch): Promise<Commit[]>;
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
      commits: main === undefined ? [] : await firstParents(git, [main.tip]),
      isShallow: existsSync(join(folder, "shallow")),
      otherBranches: others,
      beyond: (base, { tip }) => firstParents(git, base === null ? [tip] : [tip, `^${base}`]),
      filesAt: (commit) => readTree(git, commit),
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function firstParents(git: Git, range: string[]): Promise<Commit[]> {
  return lines(await git(["rev-list", "--first-parent", "--timestamp", ...range, "--"])).map((line) => {
    const [seconds, id = ""] = line.split(" ");
    return { id, time: Number(seconds) * 1000 };
  });
}
