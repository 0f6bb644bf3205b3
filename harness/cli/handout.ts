// What `kit`, `page` and `package` share: each hands an assignment out, and must give nothing away.
import { BUILT_IN } from "../../specs/index.ts";
import type { Authored } from "../authoring/node/authored.ts";
import { requireAllProvided } from "../authoring/node/provided.ts";
import { refuseSolutions } from "../distribution/solutions.ts";
import { graderOf, openAuthored } from "../grader.ts";
import { GraderFault } from "../model/fault.ts";
import type { Grader } from "../model/grader.ts";
import { type Config, DEFAULT_SEED, resolveSettings } from "../model/settings.ts";
import { requireIntact } from "../runtimes/node/manifest.ts";

/** The seed of a copy that students can read. It is never the config's, with which they will be graded. */
export function publicSeed({ seed: secret }: Config, asked?: number): number {
  if (asked === undefined) return secret === DEFAULT_SEED ? DEFAULT_SEED + 1 : DEFAULT_SEED;
  if (asked !== secret) return asked;
  throw new GraderFault(
    "usage",
    `--seed ${asked} is the grading seed of your config, and students could read it. Leave --seed out, or give another.`,
  );
}

/** @param example A command that names an assignment. */
export async function openHandout(
  config: Config,
  seed: number,
  example: string,
): Promise<{ authored: Authored; grader: Grader }> {
  if (config.assignment === undefined)
    throw new GraderFault("usage", `Name the assignment, such as: ${example}`);
  requireIntact("python", "handouts");
  // Only the author's own code runs here, as their module does.
  const settings = resolveSettings({ ...config, seed }, "preferred");
  const [authored] = await openAuthored(settings);
  const grader = await graderOf([authored], settings);
  await authored.plan();
  // Our own tests prove both of the built-in assignments.
  if (authored.isVaried || !BUILT_IN.includes(config.assignment)) {
    await refuseSolutions(authored, grader);
    await requireAllProvided(authored, grader);
  }
  return { authored, grader };
}
