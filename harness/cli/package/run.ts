import { randomInt } from "node:crypto";
import { posix } from "node:path";
import { assignmentNamed } from "../../../specs/index.ts";
import { packChecker, portableConfig } from "../../distribution/checker.ts";
import { PLATFORMS } from "../../distribution/platforms/index.ts";
import type { PlatformName } from "../../distribution/platforms/names.ts";
import { type Bundle, jsonFile, type Platform } from "../../distribution/platforms/platform.ts";
import type { Assignment } from "../../model/assignment.ts";
import { GraderFault } from "../../model/fault.ts";
import { type Config, DEFAULT_SEED, MAX_SEED } from "../../model/settings.ts";
import { inert } from "../../model/text.ts";
import { CONFIG_FILE, loadConfig } from "../config.ts";
import { writeFolder, writeZip } from "./write.ts";

export interface PackageFlags extends Pick<Config, "assignment" | "seed"> {
  platform: PlatformName;
  out: string;
  config?: string;
}

export async function makePackage(flags: PackageFlags): Promise<void> {
  const { out } = flags;
  const platform = PLATFORMS[flags.platform];
  const given = loadConfig({ assignment: flags.assignment, seed: flags.seed, config: flags.config });
  if (given.assignment === undefined)
    throw new GraderFault("usage", "Name the assignment to package, such as: -a lab02");
  const assignment = assignmentNamed(given.assignment);
  const seed = platform.isPublic ? DEFAULT_SEED : (given.seed ?? randomInt(1, MAX_SEED));
  const bundle = await assemble(platform, assignment, seed, given);
  let kept: string[] = [];
  if (/\.zip$/i.test(out)) await writeZip(out, bundle);
  else kept = await writeFolder(out, bundle, checkerFolder(platform));
  const lines = [
    `Wrote ${out}: ${assignment.id} for ${platform.title}.`,
    ...(kept.length > 0 ? [`Kept your ${kept.join(", ")}.`] : []),
    ...notes(platform, seed, given),
    platform.nextStep,
  ];
  process.stdout.write(`${inert(lines.join("\n"))}\n`);
}

function checkerFolder({ home }: Platform): string {
  return posix.join(home, "nimgrade");
}

async function assemble(
  platform: Platform,
  assignment: Assignment,
  seed: number,
  given: Config,
): Promise<Bundle> {
  const bundle: Bundle = {
    ...platform.ownFiles(assignment),
    [posix.join(platform.home, CONFIG_FILE)]: jsonFile(portableConfig(assignment, seed, given)),
    // Bundles get committed. A course's own git settings must not drop files or change line ends.
    [posix.join(platform.home, ".gitattributes")]: { content: "* -text\n" },
    [posix.join(checkerFolder(platform), ".gitignore")]: { content: "!*\n" },
  };
  for (const [path, content] of await packChecker(assignment, seed))
    bundle[posix.join(checkerFolder(platform), path)] = { content };
  return bundle;
}

function notes({ isPublic, title }: Platform, seed: number, given: Config): string[] {
  const ignored = (["python", "deadline", "late", "extensions", "overrides"] as const).filter(
    (key) => key in given,
  );
  const leftOut =
    ignored.length > 0 ? [`Left out of the config, as ${title} decides them: ${ignored.join(", ")}.`] : [];
  if (!isPublic) return [`Its seed is ${seed}. Keep the seed and the bundle from students.`, ...leftOut];
  const unused = (given.seed ?? seed) === seed ? "" : " Your own seed was left out.";
  return [`${title} publishes the bundle, so it has the public seed, ${seed}.${unused}`, ...leftOut];
}
