// Puts a grader together for the API and the commands.
import { assignmentNamed, assignments } from "../specs/index.ts";
import { planFor } from "./authoring/plans.ts";
import type { Grader } from "./model/grader.ts";
import type { Settings } from "./model/settings.ts";
import { nodeHost } from "./runtimes/node/host.ts";
import { readManifest } from "./runtimes/node/manifest.ts";

export async function openGrader(settings: Settings): Promise<Grader> {
  return {
    host: nodeHost,
    settings,
    assignments: settings.assignment === undefined ? assignments : [assignmentNamed(settings.assignment)],
    planFor: (assignment) => planFor(assignment, settings.seed),
    fingerprint: () => readManifest().fingerprint,
  };
}
