import { type Assignment, spellingsOf } from "../model/assignment.ts";
import type { Settings } from "../model/settings.ts";
import type { Source } from "../model/source.ts";
import { openJavaScript } from "../runtimes/javascript/session.ts";
import type { Job, Session } from "../model/session.ts";
import { type Format, languageOf } from "./submission/language.ts";

/** A submission whose entry file and assignment are known. */
export interface Subject {
  source: Source;
  entry: string;
  format: Format;
  assignment: Assignment;
  toTheEnd?: Job["toTheEnd"];
}

/** A new sandbox for a submission. The caller closes it. */
export async function openSession(
  { source, entry, format, assignment, toTheEnd }: Subject,
  settings: Settings,
): Promise<Session> {
  const language = languageOf(format);
  const job: Job = {
    source,
    entry,
    format,
    toTheEnd,
    moduleName: assignment.stems[0] ?? assignment.id,
    wanted: Object.fromEntries(
      assignment.exports.map((wanted) => [wanted.name, spellingsOf(wanted, language)]),
    ),
    seed: settings.sandboxSeed ?? settings.seed,
    memoryMiB: settings.limits.memoryMiB,
    outputKiB: settings.limits.outputKiB,
  };
  if (language !== "python") return openJavaScript(job);
  const { openPython } = await import("../runtimes/python/session.ts");
  return openPython(job, settings);
}
