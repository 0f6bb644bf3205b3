import { basename, isAbsolute, join, resolve } from "node:path";
import { templateFiles } from "../../authoring/node/template.ts";
import { inert } from "../../model/text.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { requireEmpty } from "../outputs.ts";

export async function makeNew({
  folder,
  kind,
  language,
}: {
  folder: string;
  kind: string;
  language: "python" | "typescript";
}): Promise<void> {
  requireEmpty(folder, "assignment");
  for (const [path, text] of templateFiles(basename(resolve(folder)), kind, language))
    await writeWhole(join(folder, path), text);
  const module = `${isAbsolute(folder) || folder.startsWith("..") ? "" : "./"}${join(folder, "assignment.ts")}`;
  const lines = [
    `Made a small assignment in ${folder}. Its checks are in ${module}.`,
    `Change it into yours, and prove it with: nimgrade verify -a ${/\s/.test(module) ? `"${module}"` : module}`,
  ];
  console.log(inert(lines.join("\n")));
}
