import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../collections.ts";
import { refuse } from "../sources/limits.ts";
import type { Git } from "./run.ts";

export interface Branch {
  name: string;
  tip: string;
}

const USUAL_NAMES = ["main", "master", "trunk"];
const [LOCAL, ORIGIN] = ["refs/heads/", "refs/remotes/origin/"];

export async function readBranches(
  git: Git,
  folder: string,
  isBare: boolean,
): Promise<{ main?: Branch; others: Branch[] }> {
  const listing = await git(["for-each-ref", "--format=%(refname) %(objectname) %(symref)", LOCAL, ORIGIN]);
  const refs = lines(listing).map((line) => line.split(" "));
  const main = await defaultBranch(git, refs, folder, isBare);
  const others = refs
    .filter(([, tip, target]) => tip !== main?.tip && !target)
    .map(([ref = "", tip = ""]) => ({ name: ref.replace(/^refs\/\w+\//, ""), tip }));
  return { main, others: [...groupBy(others, ({ tip }) => tip).values()].map(([first]) => first) };
}

/**
 * The branch that the origin calls its default. Without one, a bare repository's HEAD says which it is,
 * but a working copy's says only what was checked out last. Undefined for a repository with no commit.
 */
async function defaultBranch(
  git: Git,
  refs: string[][],
  folder: string,
  isBare: boolean,
): Promise<Branch | undefined> {
  const tips = new Map(refs.map(([ref = "", tip = ""]) => [ref, tip]));
  const ofOrigin = refs.find(([ref]) => ref === `${ORIGIN}HEAD`)?.[2]?.slice(ORIGIN.length);
  const head = await readHead(git, folder);
  const current = head.startsWith(LOCAL) ? head.slice(LOCAL.length) : undefined;
  const locals = [...tips.keys()]
    .filter((ref) => ref.startsWith(LOCAL))
    .map((ref) => ref.slice(LOCAL.length));

  const name = [
    ofOrigin,
    isBare || USUAL_NAMES.includes(current ?? "") ? current : undefined,
    ...USUAL_NAMES,
    current,
    locals.length === 1 ? locals[0] : undefined,
  ].find((it) => it && (tips.has(LOCAL + it) || tips.has(ORIGIN + it)));
  if (name !== undefined)
    return { name, tip: await newer(git, tips.get(LOCAL + name), tips.get(ORIGIN + name)) };
  if (/^[0-9a-f]+$/.test(head)) return { name: "HEAD", tip: head };
  if (locals.length > 0) refuse(`It is not clear which is the default branch: ${locals.join(", ")}.`);
  // Copying a repository can lose its branches, and that is not the student's doing.
  if (await hasCommit(git)) refuse("The git repository has commits but no branch.");
  return undefined;
}

export function lines(output: Buffer): string[] {
  return output.toString().split("\n").filter(Boolean);
}

/** A branch's full name, or a commit. */
async function readHead(git: Git, folder: string): Promise<string> {
  const head = readFileSync(join(folder, "HEAD"), "utf8").replace(/^ref:/, "").trim();
  // Where refs are kept in a table, the file is only a placeholder.
  return head === `${LOCAL}.invalid` ? String(await git(["symbolic-ref", "HEAD"])).trim() : head;
}

/** The origin's tip, which a fetch moves without the local one, unless the local one has gone on from it. */
async function newer(git: Git, local: string | undefined, origin: string | undefined): Promise<string> {
  if (local === undefined || origin === undefined || local === origin) return origin ?? local ?? "";
  const onlyInOrigin = await git(["rev-list", "--max-count=1", origin, `^${local}`]);
  return onlyInOrigin.length === 0 ? local : origin;
}

async function hasCommit(git: Git): Promise<boolean> {
  return lines(await git(["cat-file", "--batch-all-objects", "--batch-check=%(objecttype)"])).includes(
    "commit",
  );
}
