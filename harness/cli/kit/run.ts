import { join } from "node:path";
import type { Authored } from "../../authoring/node/authored.ts";
import { usualLanguage } from "../../authoring/node/handout.ts";
import { makeKit } from "../../distribution/kit/kit.ts";
import { makePage } from "../../distribution/page/html.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Grader } from "../../model/grader.ts";
import type { StarterLanguage } from "../../model/language.ts";
import { inert } from "../../model/text.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { loadConfig } from "../config.ts";
import { openHandout, publicSeed } from "../handout.ts";
import { requireEmpty } from "../outputs.ts";

export interface KitFlags {
  assignment?: string;
  out: string;
  language?: StarterLanguage;
  seed?: number;
  config?: string;
}

export async function kit({ assignment, out, language, seed, config }: KitFlags): Promise<void> {
  requireEmpty(out, "kit");
  const given = loadConfig({ assignment, config });
  const example = "nimgrade kit lab02 --out lab02-kit";
  const { authored, grader } = await openHandout(given, publicSeed(given, seed), example);
  const chosen = language ?? usualLanguage(authored);
  const files = await makeKit(
    authored,
    grader,
    chosen,
    given,
    await pageIfPossible(authored, grader, chosen),
  );
  for (const [path, content] of files) await writeWhole(join(out, path), content);
  console.log(inert(`Made the ${authored.assignment.id} kit in ${out}.`));
  for (const doubt of doubtsAbout(files)) console.error(inert(doubt));
  if (seed) console.log(`Students can read its seed, ${seed}, so grade with another.`);
  console.log("Commit all of it to a git repository, hidden files too, and hand that out.");
  const onThePage = files.has("check.html") ? "opens check.html in a browser, or " : "";
  console.log(`A student ${onThePage}runs: npm install, npm test`);
}

/** What an author has probably forgotten. */
function doubtsAbout(files: Map<string, string | Uint8Array>): string[] {
  const unknown = new Set(String(files.get("README.md")).match(/(?<=`)\{[a-z]\w*\}(?=[`(])/gi));
  return [
    ...[...unknown].map((name) => `The rules name ${name}, which no check does. Are they up to date?`),
    ...[...files].flatMap(([path, content]) =>
      content === "" ? `${path} is empty. Is its starter missing?` : [],
    ),
  ];
}

/** An assignment whose packages no page can carry still gets a kit. */
async function pageIfPossible(
  authored: Authored,
  grader: Grader,
  language: StarterLanguage,
): Promise<string | undefined> {
  return makePage(authored, grader, language).catch((error) => {
    if (!(error instanceof GraderFault)) throw error;
    console.error(inert(`The kit has no check.html. ${error.message}`));
    return undefined;
  });
}
