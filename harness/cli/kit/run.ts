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
import { requireEmpty } from "../empty-folder.ts";

export interface KitFlags {
  assignment?: string;
  out: string;
  language?: KitLanguage;
  seed?: number;
  config?: string;
}

export async function kit({ assignment, out, language, seed, config }: KitFlags): Promise<void> {
  requireEmpty(out, "kit");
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
