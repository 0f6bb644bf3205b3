// Runs the student's code for their own eyes, in the sandbox that checks it. Nothing is judged.
import { transcriptOf } from "../../../compare/dialogue.ts";
import { executionOf } from "../../../execution/execution.ts";
import { isUsable } from "../../../execution/loading.ts";
import { openSession, runOne, type Subject } from "../../../execution/open.ts";
import { partsOf } from "../../../execution/parts.ts";
import { describeProblem } from "../../../execution/problem.ts";
import { importOf } from "../../../execution/sandbox.ts";
import { identify } from "../../../grading/identify.ts";
import { show } from "../../../languages/show.ts";
import { GraderFault } from "../../../model/fault.ts";
import type { Grader } from "../../../model/grader.ts";
import type { Observation } from "../../../model/observation.ts";
import type { Location } from "../../../model/report.ts";
import type { Action } from "../../../model/scenario.ts";
import { isNothing } from "../../../model/value.ts";
import { sourceOf, type Work } from "./work.ts";

export interface RunRequest {
  action: Extract<Action, { do: "main" | "evaluate" }>;
  input: string[];
  /** With the same seed and one more line of input, a run goes as before and then goes on. */
  seed: number;
}

export interface Ran {
  /** What it printed, with each line of input at its place. */
  dialogue: string;
  stderr: string;
  written: Record<string, string | null>;
  /** How it ended. Absent while it waits for a line. */
  ending?: { words: string; isFault: boolean; location?: Location };
}

export async function runCode(grader: Grader, work: Work, { action, input, seed }: RunRequest): Promise<Ran> {
  const subject = subjectOf(grader, work);
  const { loadMs, totalMs } = grader.settings.limits;
  const session = await openSession(
    { ...grader, settings: { ...grader.settings, sandboxSeed: seed } },
    subject,
  );
  try {
    const { outline, problem } = await session.inspect();
    const isCall = action.do === "evaluate";
    const { loaded = { exports: {}, offered: [], problem } } =
      isCall && problem === undefined ? await runOne(session, importOf(subject), loadMs) : {};
    const execution = executionOf(subject, { outline, loaded, parsed: problem === undefined });
    const isReady = problem === undefined && isUsable(loaded, subject.assignment);
    // With no lines, even code that reads until the end of its input stops to ask.
    const scenario = { ...action, files: {}, ...(input.length > 0 && { input }) };
    const seen: Observation = isReady
      ? ((await runOne(session, scenario, Math.max(loadMs, totalMs))).observations.at(-1) ?? {})
      : { problem: loaded.problem };
    const ran = {
      // A program's import has been given sample input, which is not the student's to see here.
      dialogue: (subject.assignment.start?.programInput ? "" : (loaded.stdout ?? "")) + transcriptOf(seen),
      stderr: seen.stderr ?? "",
      written: seen.written ?? {},
    };
    if (isReady && seen.problem?.kind === "input") return ran;
    if (seen.problem !== undefined) {
      const what = isReady ? (isCall ? "The call" : "The program") : `Loading ${subject.entry}`;
      const words = describeProblem(execution, seen.problem, what);
      return { ...ran, ending: { words, isFault: true, location: seen.problem.location } };
    }
    const { returned = null, exitCode = 0 } = seen;
    const words = isCall
      ? `It returned ${isNothing(returned) ? "nothing" : show(returned, execution.language)}`
      : `The program ended${exitCode === 0 ? "" : ` with status ${exitCode}`}.`;
    return { ...ran, ending: { words, isFault: exitCode !== 0 } };
  } finally {
    await session.close();
  }
}

/** Of the files that the assignment asks for, the one in the editor, or else the first. */
function subjectOf(grader: Grader, work: Work): Subject {
  const identity = identify(grader, sourceOf(work));
  if (identity.subject === undefined) throw new GraderFault("usage", identity.whyNone);
  const parts = partsOf(identity.subject, grader.host.openFiles(identity.subject.source)).flatMap(
    (it) => it.subject ?? [],
  );
  const subject = parts.find(({ entry }) => entry === work.open) ?? parts[0] ?? identity.subject;
  return { ...subject, mode: { runsEveryStatement: subject.format === "notebook" } };
}

/** A command line's words. Quotes hold one together. */
export function wordsOf(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
