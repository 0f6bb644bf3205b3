// What a bundle's entry script runs. Arguments: the platform, the submission's folder, the results' folder.
// It exits with 0 for 10 or 0 points.
import { join } from "node:path";
import { closeToOthers, gradeInContainer, replaceFile } from "../../distribution/platforms/container.ts";
import { PLATFORMS } from "../../distribution/platforms/platforms.ts";
import { openGrader } from "../../grader.ts";
import { errorReport } from "../../grading/grade.ts";
import type { Report } from "../../model/report.ts";
import { CONFIG_FILE, type Config, resolveSettings } from "../../model/settings.ts";
import type { PlatformName } from "../../reporters/formats.ts";
import { formatNamed } from "../../reporters/formats.ts";
import { renderSummary } from "../../reporters/summary.ts";
import { sourceAt } from "../../runtimes/node/disk.ts";
import { packagePath } from "../../runtimes/node/installation.ts";
import { ownProcess } from "../../runtimes/node/tiering.ts";
import { terminalText } from "../check/deliver.ts";
import { loadConfig } from "../config.ts";
import { COULD_NOT_GRADE } from "../terminal.ts";

/** Gradescope scores a run of ten minutes as 0. Giving up first leaves the "not graded" result. */
const GIVE_UP_MS = 9 * 60_000;

async function grade(submission: string, results: string): Promise<[Report, Config]> {
  const home = packagePath("..");
  let config: Config = {};
  try {
    config = loadConfig({ config: join(home, CONFIG_FILE) });
    const source = sourceAt(submission);
    for (const folder of [home, submission, results]) closeToOthers(folder);
    return [await gradeInContainer(openGrader, source, config), config];
  } catch (error) {
    return [errorReport(error, resolveSettings(config)), config];
  }
}

ownProcess();
setTimeout(() => process.exit(COULD_NOT_GRADE), GIVE_UP_MS).unref();

const [name, submission, results] = process.argv.slice(2) as [PlatformName, string, string];
const { resultFile, summaryFile } = PLATFORMS[name];
const [report, { points }] = await grade(submission, results);
const surroundings = { variables: process.env, now: new Date(), points };
replaceFile(join(results, resultFile), formatNamed(name).render(report, surroundings));
if (summaryFile !== undefined) replaceFile(join(results, summaryFile), renderSummary(report));
process.stdout.write(terminalText(report, name));
process.exitCode = report.status === "error" ? COULD_NOT_GRADE : 0;
