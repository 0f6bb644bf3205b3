import { chmodSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { GraderFault } from "../../model/fault.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { CHECKER_BIN } from "../checker.ts";
import { askGit } from "./git.ts";
import { folderKey, HOOK_MARK, hookScript, KEPT_SUFFIX, NODE_KEY } from "./script.ts";

interface Place {
  top: string;
  /** The folder to grade, from the top. */
  folder: string;
  hook: string;
  /** Where a hook that was there before is kept. */
  kept: string;
}

async function placeOf(path: string): Promise<Place> {
  const top = await askGit(path, "rev-parse", "--show-toplevel");
  const folder = `./${await askGit(path, "rev-parse", "--show-prefix")}`;
  // This follows core.hooksPath.
  const hook = resolve(top, await askGit(top, "rev-parse", "--git-path", "hooks"), "pre-push");
  return { top, folder, hook, kept: hook + KEPT_SUFFIX };
}

/** A hook's text, if there is such a file. A broken link reads as empty. */
function readHook(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return lstatSync(path, { throwIfNoEntry: false }) && "";
  }
}

/** What the person who installed the hook vouched for. It is kept in git's local settings, which no commit carries. */
export interface HookFlags {
  config?: string;
  sandbox?: boolean;
}

/** The working directory is the repository's top. */
export async function flagsOfHook(folder: string): Promise<HookFlags> {
  const stored = (name: string): Promise<string | undefined> =>
    askGit(".", "config", "--local", folderKey(folder, name)).catch(() => undefined);
  return { config: await stored("config"), sandbox: (await stored("sandbox")) !== "false" };
}

/** Has each push of a repository graded for the work in one folder. Says what it did. */
export async function installHook(path: string, { config, sandbox }: HookFlags): Promise<string> {
  const { top, folder, hook, kept } = await placeOf(path);
  try {
    mkdirSync(dirname(hook), { recursive: true });
    setAside(hook, kept);
    writeFileSync(hook, hookScript(readHook(kept)));
    chmodSync(hook, 0o755);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === undefined ? error : new GraderFault("environment", `Could not write ${hook} (${code}).`);
  }
  // Editors often push with a PATH that has no Node.
  await askGit(top, "config", "--local", NODE_KEY, process.execPath);
  const store = (name: string, value: string): Promise<string> =>
    askGit(top, "config", "--local", folderKey(folder, name), value);
  await store("checker", pathFrom(top, packagePath(CHECKER_BIN)));
  // A kit installs the hook again at each `npm install`, which must not undo these.
  if (config !== undefined) await store("config", pathFrom(top, resolve(config)));
  if (sandbox === false) await store("sandbox", "false");
  const done = `From now on, git push first grades ${folder === "./" ? "the" : `${folder} in the`} commit that it sends.`;
  return readHook(kept) === undefined ? done : `${done}\nYour own pre-push hook still runs, from ${kept}.`;
}

function setAside(hook: string, kept: string): void {
  const [current, earlier] = [readHook(hook), readHook(kept)];
  if (current === undefined || current.includes(HOOK_MARK)) return;
  if (earlier !== undefined && earlier !== current)
    throw new GraderFault(
      "usage",
      `Both ${hook} and ${kept} are hooks of yours. Merge them, and install again.`,
    );
  renameSync(hook, kept);
}

/** Relative where the file is inside the repository, which can then be moved. */
function pathFrom(top: string, file: string): string {
  const inside = relative(top, file);
  const isOutside = inside.startsWith(`..${sep}`) || isAbsolute(inside);
  return (isOutside ? file : `./${inside}`).replaceAll(sep, "/");
}

/** Undoes every installation in a repository. Says what it did. */
export async function uninstallHook(path: string): Promise<string> {
  const { top, hook, kept } = await placeOf(path);
  const keys = (await askGit(top, "config", "--local", "--name-only", "--list")).split("\n");
  const sections = keys
    .filter((key) => key.startsWith("nimgrade."))
    .map((key) => key.replace(/\.[^.]+$/, ""));
  for (const section of new Set(sections))
    await askGit(top, "config", "--local", "--remove-section", section);
  if (!readHook(hook)?.includes(HOOK_MARK)) return "There is no hook of nimgrade's to remove.";
  if (readHook(kept) === undefined) {
    rmSync(hook);
    return "Removed the hook.";
  }
  renameSync(kept, hook);
  return "Removed the hook, and put your own back in its place.";
}
