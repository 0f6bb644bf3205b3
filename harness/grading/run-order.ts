// A notebook is graded from the top. Its author may have run the cells in another order, and seen it work.
import type { Setup } from "../model/grader.ts";
import { type Advice, MAX_SCORE } from "../model/report.ts";
import { asLastRun, type CodeCell, readNotebook } from "../source/notebook.ts";
import { type Attempt, attemptOf, isPassing } from "./attempt.ts";

/** For a zero: says so if the order that is saved in the notebook would pass. It never rejects. */
export async function runOrderAdvice(setup: Setup, { subject, execution }: Attempt): Promise<Advice[]> {
  if (subject.format !== "notebook") return [];
  try {
    const notebook = readNotebook(setup.host.openFiles(subject.source), subject.entry);
    const cells = "cells" in notebook ? notebook.cells.filter(({ text }) => text.trim() !== "") : [];
    const differences = differencesOf(cells);
    if (differences.length === 0) return [];
    const mode = { ...subject.mode, isAsLastRun: true };
    if (!isPassing((await attemptOf(setup, { ...subject, mode }, execution.plan)).verdict)) return [];
    const message = `The notebook is graded from top to bottom. It would score ${MAX_SCORE} as it was last run, when ${differences.slice(0, 3).join(", and ")}. Delete or move such cells, and try it with "Restart and Run All".`;
    return [{ id: "run-order-passes", message }];
  } catch {
    return [];
  }
}

function differencesOf(cells: CodeCell[]): string[] {
  const run = asLastRun(cells);
  if (run.length === 0) return [];
  const early = run.flatMap(({ number }, index) => {
    const next = run[index + 1]?.number ?? Infinity;
    return next < number ? [`cell ${number} ran before cell ${next}`] : [];
  });
  const unrun = cells.filter((cell) => !run.includes(cell)).map(({ number }) => `cell ${number} was not run`);
  return [...early, ...unrun];
}
