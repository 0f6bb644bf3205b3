import { knownCases } from "../../harness/authoring/node/known-cases.ts";
import { openAuthored } from "../../harness/grader.ts";
import { type Config, resolveSettings } from "../../harness/model/settings.ts";

export async function planOf(assignment: string, config: Config = {}) {
  const [authored] = await openAuthored(resolveSettings({ ...config, assignment }));
  return authored.plan();
}

/** The solutions, starters and fixtures of the built-in assignments. */
export const KNOWN_CASES = (await openAuthored(resolveSettings({}))).flatMap((authored) =>
  knownCases(authored).map((known) => ({ ...known, assignment: authored.assignment.id })),
);
