import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { activity8 } from "../../../specs/activity8/assignment.ts";
import { findingsOf } from "../../../specs/activity8/findings.ts";
import { GRAPH_SCHEMA, graphJson, learn } from "../../../specs/activity8/learning.ts";
import { renderPage } from "../../../specs/activity8/page/html.ts";
import { planFor, sealedPlan } from "../../authoring/plans.ts";
import { openGrader } from "../../grader.ts";
import { identify } from "../../grading/identify.ts";
import { collectWalks, type WalkCheck } from "../../grading/workbench/walks.ts";
import { withWorkbench } from "../../grading/workbench/workbench.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Grader } from "../../model/grader.ts";
import { DEFAULT_SEED, resolveSettings } from "../../model/settings.ts";
import { inert } from "../../model/text.ts";
import { wrap } from "../../reporters/layout.ts";
import { sourceAt } from "../../runtimes/node/disk.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { loadConfig } from "../config.ts";
import { explainMistakes, modelSolution, subjectAt } from "../workbench.ts";
import { startProgress } from "./progress.ts";

export interface SimulateFlags {
  path?: string;
  out: string;
  games?: number;
  seed?: number;
  python?: string;
  config?: string;
}

export async function simulate({
  path,
  out,
  games = 100_000,
  seed,
  python,
  config,
}: SimulateFlags): Promise<number> {
  const settings = resolveSettings(loadConfig({ assignment: activity8.id, seed, python, config }));
  const grader = await openGrader(settings);
  const [dataFile, pageFile] = [join(out, "graph.json"), join(out, "index.html")];
  refuseToOverwrite(out, [dataFile, pageFile]);
  const legality = await legalityCheck();
  const subject = subjectAt(grader, path ?? defaultPath(grader));
  const progress = startProgress(games);
  try {
    const walks = await withWorkbench(grader, subject, [legality.rule.name], (workbench) =>
      collectWalks(workbench, legality, games, progress.update).finally(progress.end),
    );
    const learning = learn(legality.rule.graph, walks);
    await writeWhole(dataFile, graphJson(learning));
    await writeWhole(pageFile, renderPage(learning, subject.entry, settings.seed));
    console.log(wrap(findingsOf(learning).join("\n"), "").join("\n"));
    console.log(inert(`Wrote ${dataFile} and ${pageFile}, which opens in a browser.`));
    return 0;
  } catch (error) {
    return explainMistakes(error, "Nothing was learned or written.");
  }
}

function defaultPath(grader: Grader): string {
  const holdsWork = realpathSync(".") !== packagePath() && identify(grader, sourceAt(".")).subject;
  return holdsWork ? "." : (modelSolution(activity8) ?? ".");
}

async function legalityCheck(): Promise<WalkCheck> {
  // The rules are the same under every seed, so a kit can simulate with any.
  const { checks } = await planFor(activity8, sealedPlan()?.seed ?? DEFAULT_SEED);
  const found = checks.find(
    (check): check is WalkCheck => check.rule.kind === "walks" && check.rule.aspect === "legal",
  );
  if (found === undefined) throw new Error("the Plan has no check of legal games");
  return found;
}

function refuseToOverwrite(out: string, files: string[]): void {
  if (existsSync(out) && !statSync(out).isDirectory())
    throw new GraderFault("usage", `--out ${out} is not a folder.`);
  const isOurs = (file: string): boolean =>
    statSync(file).isFile() && readFileSync(file).includes(GRAPH_SCHEMA);
  const foreign = files.find((file) => existsSync(file) && !isOurs(file));
  if (foreign !== undefined)
    throw new GraderFault("usage", `${foreign} was not made by nimgrade. Move it, or choose another --out.`);
}
