import { type Assignment, spellingsOf } from "../model/assignment.ts";
import type { Setup } from "../model/grader.ts";
import type { Budget, Result, Scenario } from "../model/scenario.ts";
import type { Job, Session } from "../model/session.ts";
import type { Format, Source } from "../model/source.ts";
import { languageOf } from "../source/language.ts";
import { withProvided } from "./provided.ts";

/** A submission whose entry file and assignment are known. */
export interface Subject {
  source: Source;
  entry: string;
  format: Format;
  assignment: Assignment;
  /** The files that some case gives or expects. In a case with files, the submission's own copies of them are gone. */
  caseFiles?: string[];
  /** How to run it, where that is not the usual way. */
  mode?: Pick<Job, "runsEveryStatement" | "isAsLastRun" | "traced" | "lacked" | "wantsSyntax" | "erratic">;
}

/** A new sandbox for a submission. The caller closes it. */
export async function openSession({ host, settings }: Setup, subject: Subject): Promise<Session> {
  const { entry, format, assignment, mode, caseFiles = [] } = subject;
  const language = languageOf(format);
  const job: Job = {
    source: withProvided(subject),
    entry,
    format,
    ...mode,
    moduleName: assignment.stems[0] ?? assignment.id,
    wanted: Object.fromEntries(
      assignment.exports.map((wanted) => [wanted.name, spellingsOf(wanted, language)]),
    ),
    seed: settings.sandboxSeed ?? settings.seed,
    memoryMiB: settings.limits.memoryMiB,
    outputKiB: settings.limits.outputKiB,
  };
  const session = await host.openSession(job, settings);
  const gone = caseFiles.filter((name) => !Object.hasOwn(assignment.provided ?? {}, name));
  if (gone.length === 0) return session;
  const absent = Object.fromEntries(gone.map((name) => [name, null]));
  const cleared = (it: Scenario): Scenario => (it.files ? { ...it, files: { ...absent, ...it.files } } : it);
  const run = session.run.bind(session);
  session.run = (scenarios, budget) => run(scenarios.map(cleared), budget);
  return session;
}

/** Runs one scenario, which always has a result. `totalMs` is for all of its calls together. */
export async function runOne(
  session: Pick<Session, "run">,
  scenario: Scenario,
  limitMs: Budget["limitMs"],
  totalMs: Budget["totalMs"] = limitMs,
): Promise<Result> {
  const [result] = await session.run([scenario], { limitMs, totalMs });
  if (result === undefined) throw new Error(`a scenario (${scenario.do}) went unanswered`);
  return result;
}
