// Puts a platform's bundle together.
import { posix } from "node:path";
import type { Sealed } from "../../model/grader.ts";
import { CONFIG_FILE, type Config } from "../../model/settings.ts";
import { packChecker, portableConfig } from "../checker.ts";
import { type Bundle, jsonFile, type Platform } from "./platform.ts";

export function checkerFolder({ home }: Platform): string {
  return posix.join(home, "nimgrade");
}

export async function makeBundle(
  platform: Platform,
  sealed: Sealed,
  config: Config,
): Promise<{ bundle: Bundle; requirements: string[] }> {
  const { points } = config;
  const { files, requirements } = await packChecker(sealed, { withPython: true });
  const bundle: Bundle = {
    ...platform.ownFiles(sealed.assignment, requirements),
    [posix.join(platform.home, "requirements.txt")]: {
      content: requirements.map((name) => `${name}\n`).join(""),
      role: "list",
    },
    [posix.join(platform.home, CONFIG_FILE)]: jsonFile({ ...portableConfig(sealed, config), points }),
    // Bundles get committed. A course's own git settings must not drop files or change line ends.
    [posix.join(platform.home, ".gitattributes")]: { content: "* -text\n" },
    [posix.join(checkerFolder(platform), ".gitignore")]: { content: "!*\n" },
  };
  for (const [path, content] of files) bundle[posix.join(checkerFolder(platform), path)] = { content };
  return { bundle, requirements };
}
