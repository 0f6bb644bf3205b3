import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { findingsOf } from "../../../specs/activity8/findings.ts";
import { GRAPH_SCHEMA, graphJson, learn } from "../../../specs/activity8/learning.ts";
import { renderPage } from "../../../specs/activity8/page/html.ts";
import { sealedCopy } from "../../authoring/node/sealed-copy.ts";
import { isWalkRule } from "../../checks/graph/rule.ts";
import type { Subject } from "../../execution/open.ts";
import { openGrader } from "../../grader.ts";
import { identify } from "../../grading/identify.ts";
import { whileRunning } from "../../grading/workbench/workbench.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Grader } from "../../model/grader.ts";
import { DEFAULT_SEED } from "../../model/settings.ts";
import { inert } from "../../model/text.ts";
import { wrap } from "../../reporters/layout.ts";
import { isFolder, sourceAt } from "../../runtimes/node/disk.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { writeWhole } from "../../runtimes/node/write.ts";
import { loadConfig, settingsOf } from "../config.ts";
import { requireReplaceable } from "../outputs.ts";
import { explainMistakes, modelSolution, subjectAt } from "../workbench.ts";
import { startProgress } from "./progress.ts";
import { collectWalks, type WalkCheck } from "./walks.ts";

export interface SimulateFlags {
  path?: string;
  out: string;
  games?: number;
  seed?: number;
  python?: string;
  config?: string;
  sandbox?: boolean;
}

export async function simulate(flags: SimulateFlags): Promise<number> {
  const { path, out, games = 100_000, seed, python, config } = flags;
  const work = { path: path ?? ".", isOneStudents: true };
  const asked = loadConfig({ assignment: "activity8", seed, python, config }, work);
  // The rules are the same under every seed, so a kit can simulate with any.
  const rulesSeed = sealedCopy()?.plan.seed ?? DEFAULT_SEED;
  const sandboxSeed = asked.seed ?? DEFAULT_SEED;
  const grader = await openGrader({ ...settingsOf(asked, flags), seed: rulesSeed, sandboxSeed });
  const [dataFile, pageFile] = [join(out, "graph.json"), join(out, "index.html")];
  if (existsSync(out) && !isFolder(out)) throw new GraderFault("usage", `--out ${out} is not a folder.`);
  for (const file of [dataFile, pageFile])
    requireReplaceable(file, "learned graph", (bytes) => bytes.includes(GRAPH_SCHEMA));
  const legality = await legalityCheck(grader);
  const subject = path === undefined ? await defaultSubject(grader) : subjectAt(grader, path);
  const progress = startProgress(games);
  try {
    const walks = await whileRunning(grader, subject, [legality.rule.name], (running) =>
      collectWalks(running, legality, games, progress.update).finally(progress.end),
    );
    const learning = learn(legality.rule.graph, walks);
    await writeWhole(dataFile, graphJson(learning));
    const built = (name: string): string => readFileSync(packagePath("dist/pages", name), "utf8");
    await writeWhole(pageFile, renderPage(learning, subject.entry, sandboxSeed, built));
    console.log(wrap(findingsOf(learning).join("\n"), "").join("\n"));
    console.log(inert(`Wrote ${dataFile} and ${pageFile}, which opens in a browser.`));
    return 0;
  } catch (error) {
    return explainMistakes(error, "Nothing was learned or written.");
  }
}

async function defaultSubject(grader: Grader): Promise<Subject> {
  const work = realpathSync(".") === packagePath() ? undefined : identify(grader, sourceAt(".")).subject;
  return work ?? (await modelSolution(grader)) ?? subjectAt(grader, ".");
}

async function legalityCheck(grader: Grader): Promise<WalkCheck> {
  const { checks } = await grader.planFor(grader.assignments[0]);
  const found = checks.find(
    (check): check is WalkCheck => isWalkRule(check.rule) && check.rule.aspect === "legal",
  );
  if (found === undefined) throw new Error("the Plan has no check of legal games");
  return found;
}
