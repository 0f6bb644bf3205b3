// Runs the student's code for their own eyes, in the sandbox that checks it. Nothing is judged.
import { transcriptOf } from "../../../compare/dialogue.ts";
import { executionOf } from "../../../execution/execution.ts";
import { isUsable } from "../../../execution/loading.ts";
import { openSession, runOne } from "../../../execution/open.ts";
import { describeProblem } from "../../../execution/problem.ts";
import { identify } from "../../../grading/identify.ts";
import { show } from "../../../languages/show.ts";
import { GraderFault } from "../../../model/fault.ts";
import type { Grader } from "../../../model/grader.ts";
import type { Observation } from "../../../model/observation.ts";
import type { Location } from "../../../model/report.ts";
import type { Action } from "../../../model/scenario.ts";
import type { Source } from "../../../model/source.ts";
import { isNothing } from "../../../model/value.ts";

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

export async function runCode(
  grader: Grader,
  source: Source,
  { action, input, seed }: RunRequest,
): Promise<Ran> {
  const identity = identify(grader, source);
  if (identity.subject === undefined) throw new GraderFault("usage", identity.whyNone);
  const subject = {
    ...identity.subject,
    mode: { runsEveryStatement: identity.subject.format === "notebook" },
  };
  const { loadMs, totalMs } = grader.settings.limits;
  const session = await openSession(
    { ...grader, settings: { ...grader.settings, sandboxSeed: seed } },
    subject,
  );
  try {
    const { outline, problem } = await session.inspect();
    const isCall = action.do === "evaluate";
    const { loaded = { exports: {}, offered: [], problem } } =
      isCall && problem === undefined ? await runOne(session, { do: "import" }, loadMs) : {};
    const execution = executionOf(subject, { outline, loaded, parsed: problem === undefined });
    const isReady = problem === undefined && isUsable(loaded, subject.assignment);
    // With no lines, even code that reads until the end of its input stops to ask.
    const scenario = { ...action, files: {}, ...(input.length > 0 && { input }) };
    const seen: Observation = isReady
      ? ((await runOne(session, scenario, Math.max(loadMs, totalMs))).observations.at(-1) ?? {})
      : { problem: loaded.problem };
    const ran = {
      dialogue: (loaded.stdout ?? "") + transcriptOf(seen),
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

/** A command line's words. Quotes hold one together. */
export function wordsOf(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
