import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { watch } from "chokidar";
import { messageOf } from "../../model/fault.ts";
import type { Source } from "../../model/source.ts";
import { inert } from "../../model/text.ts";
import { isIgnoredName } from "../../source/files.ts";
import { formatByName } from "../../source/language.ts";

/** An editor saves in several steps. They count as one when this long has passed since the last. */
const SETTLE_MS = 25;
/** A named file may lie in a home folder, all of which would take long to watch. */
const DEPTH_BELOW_FILE = 3;

export type Saved = "code" | "data";

/** Calls `onSave` when a submission's code, its JSON files or the config have changed. Resolves once it is watching. */
export async function watchSaves(
  source: Source,
  config: string,
  onSave: (kind: Saved) => void,
): Promise<void> {
  if (source.kind !== "folder") throw new Error("only files on disk can be watched");
  const { root, entry } = source;
  const configPath = resolve(config);
  const kindOf = (name: string): Saved | undefined => {
    if (name === entry) return "code";
    if (name === basename(configPath)) return "data";
    if (isIgnoredName(name)) return undefined;
    if (formatByName(name) !== undefined) return "code";
    return name.endsWith(".json") ? "data" : undefined;
  };
  const isDebris = (folder: string): boolean =>
    isIgnoredName(basename(folder)) || existsSync(join(folder, "pyvenv.cfg"));
  const watcher = watch([root, ...(existsSync(configPath) ? [configPath] : [])], {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    followSymlinks: false,
    atomic: false,
    depth: entry === undefined ? undefined : DEPTH_BELOW_FILE,
    ignored(path, stats) {
      if (stats === undefined || resolve(path) === root) return false;
      return stats.isDirectory() ? isDebris(path) : kindOf(basename(path)) === undefined;
    },
  });

  const timers = new Map<Saved, NodeJS.Timeout>();
  const notice = (path: string | null): void => {
    const kind = kindOf(basename(path ?? ""));
    if (kind === undefined) return;
    clearTimeout(timers.get(kind));
    timers.set(kind, setTimeout(onSave, SETTLE_MS, kind));
  };
  watcher.on("all", (_event, path) => notice(path));
  // chokidar drops a change that follows another within 50 ms, and that one may be the end of the save.
  watcher.on("raw", (_event, path) => notice(path));
  watcher.on("error", (error) => console.error(inert(`Some files cannot be watched: ${messageOf(error)}`)));
  await new Promise<void>((ready) => watcher.once("ready", ready));
}
