import { randomInt } from "node:crypto";
import { checkerFolder, makeBundle } from "../../distribution/platforms/bundle.ts";
import type { Platform } from "../../distribution/platforms/platform.ts";
import { PLATFORMS } from "../../distribution/platforms/platforms.ts";
import { GraderFault } from "../../model/fault.ts";
import { MAX_SCORE } from "../../model/report.ts";
import { type Config, MAX_SEED } from "../../model/settings.ts";
import { inert } from "../../model/text.ts";
import type { PlatformName } from "../../reporters/formats.ts";
import { loadConfig } from "../config.ts";
import { openHandout, publicSeed } from "../handout.ts";
import { writeFolder, writeZip } from "./write.ts";

export interface PackageFlags extends Pick<Config, "assignment" | "seed" | "points" | "entry"> {
  platform: PlatformName;
  out: string;
  config?: string;
}

export async function makePackage(flags: PackageFlags): Promise<void> {
  const { out, points, entry, config } = flags;
  const platform = PLATFORMS[flags.platform];
  const given = loadConfig({ assignment: flags.assignment, seed: flags.seed, points, entry, config });
  if (platform.hasWholePoints && !Number.isInteger(given.points ?? 0))
    throw new GraderFault(
      "usage",
      `${platform.title} takes only whole points, so --points cannot be ${given.points}.`,
    );
  const seed = platform.isPublic ? publicSeed(given) : (given.seed ?? randomInt(1, MAX_SEED));
  const example = `nimgrade package ${flags.platform} -a lab02 --out ${out}`;
  const { assignment, seal } = (await openHandout(given, seed, example)).authored;
  const { bundle, requirements } = await makeBundle(platform, await seal(), given);
  let kept: string[] = [];
  if (/\.zip$/i.test(out)) await writeZip(out, bundle, checkerFolder(platform));
  else kept = await writeFolder(out, bundle, checkerFolder(platform));
  const lines = [
    `Wrote ${out}: ${assignment.id} for ${platform.title}.`,
    ...(kept.length > 0 ? [`Kept your ${kept.join(", ")}.`] : []),
    ...notes(platform, seed, given),
    ...(requirements.length > 0
      ? [`It does not carry ${requirements.join(", ")}. ${platform.howToInstall}`]
      : []),
    platform.nextStep(given.points ?? MAX_SCORE),
  ];
  process.stdout.write(`${inert(lines.join("\n"))}\n`);
}

function notes({ isPublic, title }: Platform, seed: number, given: Config): string[] {
  const ignored = (["python", "deadline", "late", "latePenalty", "extensions", "overrides"] as const).filter(
    (key) => key in given,
  );
  const leftOut =
    ignored.length > 0 ? [`Left out of the config, as ${title} decides them: ${ignored.join(", ")}.`] : [];
  if (!isPublic) return [`Its seed is ${seed}. Keep the seed and the bundle from students.`, ...leftOut];
  const unused = given.seed === undefined ? "" : " Your own seed was left out.";
  return [`${title} publishes the bundle, so it has the public seed, ${seed}.${unused}`, ...leftOut];
}
