// Runs and judges one entry file, and tries again in another way where its failure may not be its own.

import { caseFilesOf } from "../checks/kinds.ts";
import type { Execution } from "../execution/execution.ts";
import type { Subject } from "../execution/open.ts";
import { parseSubject } from "../execution/syntax.ts";
import { Disturbance } from "../model/fault.ts";
import type { Setup } from "../model/grader.ts";
import type { Plan } from "../model/plan.ts";
import { describeLocation, type Isolation } from "../model/report.ts";
import { readNotebook } from "../source/notebook.ts";
import { lackBehind } from "./blame.ts";
import { judge, type Verdict } from "./judge.ts";
import { observe } from "./observe.ts";

/** How often a run that something outside has spoilt is begun, before there is no grade. */
const MOST_TRIES = 3;

export interface Attempt {
  /** With the mode in which it was run. */
  subject: Subject;
  execution: Execution;
  verdict: Verdict;
  isolation: Isolation;
  /** What the runtime lacked, where that may be why the verdict is a zero. */
  lacking?: string;
}

export async function attemptOf(setup: Setup, work: Subject, plan: Plan): Promise<Attempt> {
  const subject = { ...work, caseFiles: caseFilesOf(plan) };
  const { source, entry, format, mode } = subject;
  const { execution: seen, isolation, lack: lackOf } = await undisturbed(() => observe(setup, subject, plan));
  const textCells: Execution["textCells"] = () => {
    const notebook = format === "notebook" ? readNotebook(setup.host.openFiles(source), entry) : undefined;
    return notebook && "textCells" in notebook ? notebook.textCells : [];
  };
  let execution: Execution = { ...seen, textCells };
  let verdict = judge(execution, setup.settings.advice);
  // Hints read the syntax tree, which work that passes need not pay for.
  if (verdict.failures.size > 0 && seen.evidence.parsed && seen.roots === undefined) {
    execution = { ...execution, roots: await undisturbed(() => parseSubject(setup, subject)) };
    verdict = judge(execution, setup.settings.advice);
  }
  const attempt = { subject, execution, verdict, isolation };
  if (isPassing(verdict)) return attempt;
  // Which statements of a notebook are the work is a guess, so it must not be what costs the points.
  if (seen.evidence.outline.endsEarly && !mode?.runsEveryStatement) {
    const whole = await attemptOf(setup, { ...subject, mode: { ...mode, runsEveryStatement: true } }, plan);
    if (isPassing(whole.verdict)) return whole;
  }
  const lack = lackBehind(execution, verdict, lackOf);
  if (lack?.mayBeElsewhere && mode?.lacked === undefined)
    return attemptOf(setup, { ...subject, mode: { ...mode, lacked: lack.problem } }, plan);
  return { ...attempt, lacking: lack?.message ?? python2Doubt(setup, subject, verdict) };
}

/** What fails here may be right in the Python that its author ran. */
function python2Doubt(
  { host }: Setup,
  { source, entry, format }: Subject,
  { checks }: Verdict,
): string | undefined {
  const failures = checks.flatMap((check) => (check.status === "failed" ? [check.failure] : []));
  if (format !== "notebook" || failures.some(({ kind }) => kind === "missing-documentation"))
    return undefined;
  const notebook = readNotebook(host.openFiles(source), entry);
  if ("problem" in notebook || !notebook.isPython2) return undefined;
  const { message, location } = failures[0] ?? {};
  const place = location === undefined ? "" : ` (${describeLocation(location)})`;
  return `${entry} was last run with Python 2, so it may be right although it fails in Python 3. Make it run with a Python 3 kernel and save it, or have a person grade it.\nThe failure${place}: ${message}`;
}

export async function undisturbed<T>(run: () => Promise<T>, tries = MOST_TRIES): Promise<T> {
  try {
    return await run();
  } catch (error) {
    if (error instanceof Disturbance && tries > 1) return undisturbed(run, tries - 1);
    throw error;
  }
}

export function isPassing({ checks }: Pick<Verdict, "checks">): boolean {
  return checks.every((check) => check.status === "passed");
}
