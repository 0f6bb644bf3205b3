import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Graded } from "../../classroom/class.ts";
import { renderDashboard } from "../../classroom/dashboard/render.ts";
import type { OutputFolder } from "../../classroom/outputs/folder.ts";
import { fillGradebook } from "../../classroom/outputs/gradebook.ts";
import { renderGrades } from "../../classroom/outputs/grades.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Config, Settings } from "../../model/settings.ts";
import type { Inputs } from "./inputs.ts";
import { gradebookLines } from "./summary.ts";

const [GRADES, GRADEBOOK, DASHBOARD] = ["grades.csv", "gradebook.csv", "index.html"];

/** Throws if a file that the instructor gave is one that this run would write. */
export function protectInputs({ extensions, overrides, gradebook }: Config, out: string): void {
  const outputs = [GRADES, GRADEBOOK].map((name) => join(out, name)).filter(existsSync);
  const isOutput = (input: string): boolean => outputs.some((it) => realpathSync(it) === realpathSync(input));
  const doomed = [extensions, overrides, gradebook].find((input) => input !== undefined && isOutput(input));
  if (doomed !== undefined)
    throw new GraderFault("usage", `${doomed} would be overwritten by this run. Move it out of ${out}.`);
}

/** Writes the files about the whole class. Returns paragraphs that tell of them. */
export function publish(
  inputs: Inputs,
  all: Graded[],
  folder: OutputFolder,
  { seed, advice }: Settings,
): string[][] {
  const { assignment, download, gradebook, notes } = inputs;
  const grades = all.map(({ grade }) => grade);
  folder.publish(GRADES, [renderGrades(grades)]);
  const filled = gradebook && fillGradebook(gradebook, grades, download.platform);
  if (filled !== undefined) folder.publish(GRADEBOOK, [filled.bytes]);

  const scoresDocumentation =
    assignment.suites.includes("documentation") && !advice.includes("documentation");
  const about = { title: assignment.title, source: download.description, seed, notes, scoresDocumentation };
  const page = renderDashboard(about, all, (student) => folder.verdictOf(student));
  folder.publish(DASHBOARD, page);

  const isStale = filled === undefined && existsSync(join(folder.path, GRADEBOOK));
  const names = [GRADES, ...(filled ? [GRADEBOOK] : []), "reports", DASHBOARD];
  return [
    filled === undefined ? [] : gradebookLines(filled),
    isStale ? [`${GRADEBOOK} is from an earlier run. Give --gradebook and --column to renew it.`] : [],
    names.map((name) => `Wrote ${join(folder.path, name)}`),
  ];
}
