import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { assignmentNamed } from "../../../specs/index.ts";
import { makeKit } from "../../distribution/kit/kit.ts";
import type { KitLanguage } from "../../distribution/kit/starter.ts";
import { GraderFault } from "../../model/fault.ts";
import { inert } from "../../model/text.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { loadConfig } from "../config.ts";

export interface KitFlags {
  assignment: string;
  out: string;
  language: KitLanguage;
  seed?: number;
  config?: string;
}

/** A new repository, or a folder that has only been looked at, is as good as empty. */
const NOBODYS_WORK = [".git", ".DS_Store"];

export async function kit({ assignment, out, language, seed, config }: KitFlags): Promise<void> {
  requireEmpty(out);
  const settings = loadConfig({ seed, config });
  const files = await makeKit(assignmentNamed(assignment), language, settings);
  for (const [path, content] of files) await writeWhole(join(out, path), content);
  console.log(inert(`Made the ${assignment} kit in ${out}.`));
  if (settings.seed) console.log(`Students can read its seed, ${settings.seed}, so grade with another.`);
  console.log("Commit all of it to a git repository, hidden files too, and hand that out.");
  console.log("A student clones it, then runs: npm install, npm test");
}

function requireEmpty(out: string): void {
  if (out === "") throw new GraderFault("usage", "--out needs the name of a folder.");
  if (!existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw new GraderFault("usage", `--out ${out} is not a folder.`);
  const found = readdirSync(out).find((name) => !NOBODYS_WORK.includes(name));
  if (found !== undefined)
    throw new GraderFault(
      "usage",
      `${out} is not empty: it holds ${found}. Choose a new or empty folder for the kit.`,
    );
}
