import { type HookFlags, installHook, uninstallHook } from "../../distribution/hook/install.ts";
import { GraderFault, toGraderError } from "../../model/fault.ts";
import { inert } from "../../model/text.ts";
import { isFolder } from "../../runtimes/node/disk.ts";
import { loadConfig } from "../config.ts";

function requireFolder(path: string): string {
  if (isFolder(path)) return path;
  throw new GraderFault("usage", `No such folder: ${path}`);
}

interface InstallFlags extends HookFlags {
  folder: string;
  ifPossible?: boolean;
}

export async function install({ folder, ifPossible, config, sandbox }: InstallFlags): Promise<void> {
  try {
    if (config !== undefined) loadConfig({ config });
    console.log(inert(await installHook(requireFolder(folder), { config, sandbox })));
  } catch (error) {
    if (!ifPossible) throw error;
    console.log(inert(`Pushes will not be checked. ${toGraderError(error).message}`));
    console.log("If you want them to be, mend that and run npm install again.");
  }
}

export async function uninstall({ folder }: { folder: string }): Promise<void> {
  console.log(await uninstallHook(requireFolder(folder)));
}
