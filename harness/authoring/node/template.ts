// The small assignments that `nimgrade new` writes. Their files are in the package's `templates` folder.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { profileOf } from "../../languages/profile.ts";
import { GraderFault } from "../../model/fault.ts";
import type { StarterLanguage } from "../../model/language.ts";
import { packagePath } from "../../runtimes/node/installation.ts";

export function idOf(folderName: string): string {
  return folderName.match(/[A-Za-z\d][\w-]*/g)?.join("-") ?? "lab";
}

/** The files of a new assignment, by their paths. `name` is that of its folder, and becomes its id. */
export function templateFiles(name: string, kind: string, language: StarterLanguage): Map<string, string> {
  const home = packagePath("templates", kind, language);
  if (!existsSync(home))
    throw new GraderFault(
      "usage",
      "This copy of nimgrade can only check work. Use a whole one to write an assignment.",
    );
  const own = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .map((item) => join(item.parentPath, item.name));
  const module = readFileSync(packagePath("templates", kind, "assignment.ts"), "utf8")
    .replace('id: "template"', `id: "${idOf(name)}"`)
    .replace("solution.py", `solution${profileOf(language).extension}`);
  return new Map([
    ["assignment.ts", module],
    ["rules.md", readFileSync(packagePath("templates", kind, "rules.md"), "utf8")],
    ...own.map((path) => [relative(home, path), readFileSync(path, "utf8")] as const),
  ]);
}
