import { usualLanguage } from "../../authoring/node/handout.ts";
import { GENERATOR, type PageLanguage, TITLES } from "../../distribution/page/data.ts";
import { makePage } from "../../distribution/page/html.ts";
import { graderOf, openAuthored } from "../../grader.ts";
import { GraderFault } from "../../model/fault.ts";
import { type Config, resolveSettings } from "../../model/settings.ts";
import { byteLength, inert } from "../../model/text.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { loadConfig } from "../config.ts";
import { requireReplaceable } from "../outputs.ts";

export interface PageFlags extends Pick<Config, "seed"> {
  assignment?: string;
  out: string;
  language?: PageLanguage;
  config?: string;
}

export async function page({ assignment, out, language, seed, config }: PageFlags): Promise<void> {
  requireReplaceable(out, "self-check page", (bytes) => bytes.subarray(0, 2000).includes(GENERATOR));
  const settings = resolveSettings(loadConfig({ assignment, seed, config }));
  if (settings.assignment === undefined)
    throw new GraderFault("usage", "Name the assignment, such as: nimgrade page lab02 --out check.html");
  const [authored] = await openAuthored(settings);
  const chosen = language ?? usualLanguage(authored);
  const html = await makePage(authored, await graderOf([authored], settings), chosen);
  await writeWhole(out, html);
  const megabytes = (byteLength(html) / 1e6).toFixed(1);
  console.log(
    inert(`Wrote ${out} (${megabytes} MB), which checks ${authored.assignment.id} in ${TITLES[chosen]}.`),
  );
  if (settings.seed) console.log(`Students can read its seed, ${settings.seed}, so grade with another.`);
  console.log("Hand out the file, or put it on any web site. It needs no network.");
}
