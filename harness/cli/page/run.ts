import { usualLanguage } from "../../authoring/node/handout.ts";
import { GENERATOR, TITLES } from "../../distribution/page/data.ts";
import { makePage } from "../../distribution/page/html.ts";
import type { StarterLanguage } from "../../model/language.ts";
import type { Config } from "../../model/settings.ts";
import { byteLength, inert } from "../../model/text.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { loadConfig } from "../config.ts";
import { openHandout, publicSeed } from "../handout.ts";
import { requireReplaceable } from "../outputs.ts";

export interface PageFlags extends Pick<Config, "seed"> {
  assignment?: string;
  out: string;
  language?: StarterLanguage;
  config?: string;
}

export async function page({ assignment, out, language, seed, config }: PageFlags): Promise<void> {
  requireReplaceable(out, "self-check page", (bytes) => bytes.subarray(0, 2000).includes(GENERATOR));
  const given = loadConfig({ assignment, config });
  const example = "nimgrade page lab02 --out check.html";
  const { authored, grader } = await openHandout(given, publicSeed(given, seed), example);
  const chosen = language ?? usualLanguage(authored);
  const html = await makePage(authored, grader, chosen);
  await writeWhole(out, html);
  const megabytes = (byteLength(html) / 1e6).toFixed(1);
  console.log(
    inert(`Wrote ${out} (${megabytes} MB), which checks ${authored.assignment.id} in ${TITLES[chosen]}.`),
  );
  if (seed) console.log(`Students can read its seed, ${seed}, so grade with another.`);
  console.log("Hand out the file, or put it on any web site. It needs no network.");
}
