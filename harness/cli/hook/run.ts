import { statSync } from "node:fs";
import { installHook, uninstallHook } from "../../distribution/hook/install.ts";
import { GraderFault, toGraderError } from "../../model/fault.ts";
import { inert } from "../../model/text.ts";

function requireFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
  throw new GraderFault("usage", `No such folder: ${path}`);
}

export async function install({
  folder,
  ifPossible,
}: {
  folder: string;
  ifPossible?: boolean;
}): Promise<void> {
  try {
    console.log(inert(await installHook(requireFolder(folder))));
  } catch (error) {
    if (!ifPossible) throw error;
    console.log(inert(`Pushes will not be checked. ${toGraderError(error).message}`));
    console.log("If you want them to be, mend that and run npm install again.");
  }
}

export async function uninstall({ folder }: { folder: string }): Promise<void> {
  console.log(await uninstallHook(requireFolder(folder)));
}
