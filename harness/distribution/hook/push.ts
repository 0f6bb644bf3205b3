import { readTree } from "../../classroom/git/read.ts";
import { collect } from "../../classroom/sources/collect.ts";
import { errorReport, gradeSource, headingOf } from "../../grading/grade.ts";
import type { Grader } from "../../model/grader.ts";
import type { Report } from "../../model/report.ts";
import { sourceAt } from "../../runtimes/node/disk.ts";
import { objectNamed, runGit } from "./git.ts";

export interface PushedCommit {
  id: string;
  /** The branches and tags that will point at it. */
  names: string[];
}

/** Each commit once, from what git tells a pre-push hook. Deletions, notes and tags of other things have none. */
export async function pushedCommits(input: string): Promise<PushedCommit[]> {
  const commits = new Map<string, string[]>();
  for (const line of input.split(/\r?\n/)) {
    // The local name comes first, and may hold spaces: HEAD@{1 day ago}.
    const [object = "0", ref = ""] = line.split(" ").slice(-3);
    if (/^0*$/.test(object) || ref.startsWith("refs/notes/")) continue;
    const id = await objectNamed(`${object}^{commit}`);
    if (id !== undefined)
      commits.set(id, [...(commits.get(id) ?? []), ref.replace(/^refs\/(heads|tags)\//, "")]);
  }
  return [...commits].map(([id, names]) => ({ id, names }));
}

/** Grades a folder as it is in a commit, if it is there at all. The working directory is the repository's top. */
export async function gradeCommit(
  commit: string,
  folder: string,
  grader: Grader,
): Promise<Report | undefined> {
  const tree = await objectNamed(`${commit}:${folder.replace(/^\.\/|\/$/g, "")}`);
  if (tree === undefined) return undefined;
  try {
    const { files } = await collect(await readTree((args, input) => runGit(".", args, input), tree));
    return await gradeSource(grader, { kind: "memory", files });
  } catch (error) {
    return errorReport(error, headingOf(grader));
  }
}

/** Where the work scores 10, given that it does not in this commit. */
export async function findFix(
  commit: string,
  folder: string,
  grader: Grader,
): Promise<"uncommitted" | "head" | undefined> {
  if ((await gradeSource(grader, sourceAt(folder))).status !== "passed") return undefined;
  const head = await objectNamed("HEAD");
  if (head === undefined || head === commit) return "uncommitted";
  return (await gradeCommit(head, folder, grader))?.status === "passed" ? "head" : "uncommitted";
}
