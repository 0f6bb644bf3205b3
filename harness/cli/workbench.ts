// What `play` and `simulate` share: they run student code without grading it.
import picocolors from "picocolors";
import { sealedCopy } from "../authoring/node/sealed-copy.ts";
import type { Subject } from "../execution/open.ts";
import { openAuthored } from "../grader.ts";
import { identify } from "../grading/identify.ts";
import { Mistakes } from "../grading/workbench/workbench.ts";
import { GraderFault } from "../model/fault.ts";
import type { Grader } from "../model/grader.ts";
import { wrap } from "../reporters/layout.ts";
import { renderFailure } from "../reporters/text.ts";
import { sourceAt } from "../runtimes/node/disk.ts";
import { wantsColour } from "./terminal.ts";

/** The code to run, for a command that does not grade it. */
export function subjectAt(grader: Grader, path: string): Subject {
  const identity = identify(grader, sourceAt(path));
  if (identity.subject !== undefined) return identity.subject;
  throw new GraderFault("usage", identity.whyNone);
}

/** The reference, unless this is a kit's copy of nimgrade, which has none. */
export async function modelSolution({ settings }: Grader): Promise<Subject | undefined> {
  if (sealedCopy() !== undefined) return undefined;
  if (process.stderr.isTTY) console.error("This runs the model solution. Give a path to run your own code.");
  const [authored] = await openAuthored(settings);
  return authored.reference();
}

/** Shows what stopped the student's code, and gives the exit code. Any other error is thrown again. */
export function explainMistakes(error: unknown, outcome: string): number {
  if (!(error instanceof Mistakes)) throw error;
  const colour = wantsColour();
  const { red, bold } = picocolors.createColors(colour);
  for (const { title, failure } of error.checks) {
    console.log(`\n${red(bold(wrap(title, "✗ ").join("\n")))}\n${renderFailure(failure, colour)}`);
  }
  const fullCheck = sealedCopy() === undefined ? "nimgrade check" : "npm test";
  console.log(`\n${outcome} For the full report, run: ${fullCheck}`);
  return 1;
}
