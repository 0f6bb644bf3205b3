import { existsSync } from "node:fs";
import picocolors from "picocolors";
import { departures, type KnownCase, knownCases } from "../../authoring/node/known-cases.ts";
import { requireAllProvided } from "../../authoring/node/provided.ts";
import { skippedIn } from "../../checks/tests/judge.ts";
import { graderOf, openAuthored } from "../../grader.ts";
import { gradeSource } from "../../grading/grade.ts";
import { GraderFault } from "../../model/fault.ts";
import { failedChecks, type Report } from "../../model/report.ts";
import { type Config, isModulePath } from "../../model/settings.ts";
import { inert, inertLine, plural } from "../../model/text.ts";
import { wrap } from "../../reporters/layout.ts";
import { loadConfig, settingsOf } from "../config.ts";
import { wantsColour } from "../terminal.ts";
import { reportMutants } from "./mutants.ts";
import { trySeeds } from "./seeds.ts";

const MODULE = "./assignment.ts";

type VerifyFlags = Pick<Config, "assignment" | "seed" | "python"> & {
  config?: string;
  sandbox?: boolean;
  mutants?: boolean;
};

export async function verify({
  assignment,
  seed,
  python,
  config,
  sandbox,
  mutants,
}: VerifyFlags): Promise<number> {
  const asked = settingsOf(loadConfig({ assignment, seed, python, config }), { sandbox });
  if (asked.assignment === undefined && existsSync(MODULE))
    throw new GraderFault(
      "usage",
      `To prove the assignment in this folder, run: nimgrade verify -a ${MODULE}`,
    );
  const isVaried = asked.options !== undefined || asked.reference !== undefined;
  // A fixture's verdict is that of the usual rules, whatever a course has made advice.
  const settings = { ...asked, entry: undefined, advice: isVaried ? asked.advice : [] };
  const all = await openAuthored(settings);
  const grader = await graderOf(all, settings);
  for (const { plan } of all) await plan();
  for (const authored of all) await requireAllProvided(authored, grader);
  if (isVaried || isModulePath(settings.assignment ?? "")) await trySeeds(settings, await all[0].plan());

  const colours = picocolors.createColors(wantsColour());
  const paint = { ok: colours.green, skipped: colours.yellow, DIFFERS: colours.red };
  const counts = { ok: 0, skipped: 0, DIFFERS: 0 };
  const reasons = new Set<string>();
  console.log(colours.bold("result   want  got  submission"));
  for (const authored of all) {
    for (const known of knownCases(authored)) {
      const report = await gradeSource({ ...grader, assignments: [authored.assignment] }, known.source);
      const found = departures(known.expected, report);
      const result = found.length === 0 ? "ok" : isBeyondThisMachine(known, report) ? "skipped" : "DIFFERS";
      counts[result]++;
      const scores = [known.expected.score, report.score].map((score) => String(score ?? "-").padStart(4));
      const name =
        all.length > 1 && !known.name.includes(authored.assignment.id)
          ? `${authored.assignment.id}/${known.name}`
          : known.name;
      console.log(`${paint[result](result.padEnd(9))}${scores.join(" ")}  ${inertLine(name)}`);
      if (result === "skipped") reasons.add(found.join());
      if (result === "DIFFERS")
        console.log(
          wrap(inert([...found, ...causesOf(known, report)].join("\n")), " ".repeat(20)).join("\n"),
        );
    }
  }
  const total = counts.ok + counts.DIFFERS + counts.skipped;
  console.log(
    `\n${plural(total, "submission")}: ${counts.ok} as expected, ${counts.DIFFERS} different, ${counts.skipped} skipped.`,
  );
  if (isVaried) console.log("The fixtures were left out, since the config varies the assignment.");
  for (const { plan } of all)
    for (const { message } of skippedIn((await plan()).checks))
      console.log(wrap(inert(message), "").join("\n"));
  for (const reason of reasons) console.log(wrap(inert(reason), "Skipped: ").join("\n"));
  let needsCases = false;
  for (const authored of mutants ? all : [])
    needsCases = (await reportMutants(authored, grader)) || needsCases;
  return counts.DIFFERS === 0 && !needsCases ? 0 : 1;
}

/** It needs a package, or an interpreter that could not be started. */
function isBeyondThisMachine({ expected }: KnownCase, { error, isolation, submission }: Report): boolean {
  if (error?.kind !== "environment" || submission.language !== "python") return false;
  return isolation === null || (expected.needs ?? []).length > 0;
}

/** Why a submission that should pass does not. */
function causesOf({ expected }: KnownCase, report: Report): string[] {
  return expected.score ? failedChecks(report).map(({ id, failure }) => `${id}: ${failure.message}`) : [];
}
