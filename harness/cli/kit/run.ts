import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { usualLanguage } from "../../authoring/node/handout.ts";
import { makeKit } from "../../distribution/kit/kit.ts";
import type { KitLanguage } from "../../distribution/kit/readme.ts";
import { openAuthored } from "../../grader.ts";
import { GraderFault } from "../../model/fault.ts";
import { resolveSettings } from "../../model/settings.ts";
import { inert } from "../../model/text.ts";
import { nodeHost } from "../../runtimes/node/host.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { loadConfig } from "../config.ts";

export interface KitFlags {
  assignment?: string;
  out: string;
  language?: KitLanguage;
  seed?: number;
  config?: string;
}

/** A new repository, or a folder that has only been looked at, is as good as empty. */
const NOBODYS_WORK = [".git", ".DS_Store"];

export async function kit({ assignment, out, language, seed, config }: KitFlags): Promise<void> {
  requireEmpty(out);
  const given = loadConfig({ assignment, seed, config });
  if (given.assignment === undefined)
    throw new GraderFault("usage", "Name the assignment, such as: nimgrade kit lab02 --out lab02-kit");
  const settings = resolveSettings(given);
  const [authored] = await openAuthored(settings);
  const files = await makeKit(
    authored,
    { host: nodeHost, settings },
    language ?? usualLanguage(authored),
    given,
  );
  for (const [path, content] of files) await writeWhole(join(out, path), content);
  console.log(inert(`Made the ${authored.assignment.id} kit in ${out}.`));
  if (settings.seed) console.log(`Students can read its seed, ${settings.seed}, so grade with another.`);
  console.log("Commit all of it to a git repository, hidden files too, and hand that out.");
  console.log("A student opens check.html in a browser, or runs: npm install, npm test");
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
