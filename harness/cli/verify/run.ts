import picocolors from "picocolors";
import { assignments } from "../../../specs/index.ts";
import { departures, knownCases } from "../../authoring/known-cases.ts";
import { openGrader } from "../../grader.ts";
import { gradeSource } from "../../grading/grade.ts";
import { type Config, resolveSettings } from "../../model/settings.ts";
import { plural } from "../../model/text.ts";
import { wrap } from "../../reporters/layout.ts";
import { sourceAt } from "../../runtimes/node/disk.ts";
import { loadConfig } from "../config.ts";
import { wantsColour } from "../terminal.ts";

type VerifyFlags = Pick<Config, "assignment" | "seed" | "python"> & { config?: string };

export async function verify({ assignment, seed, python, config: file }: VerifyFlags): Promise<number> {
  const config = loadConfig({ seed, python, config: file });
  const cases = assignments.filter(({ id }) => id === (assignment ?? id)).flatMap(knownCases);
  const colours = picocolors.createColors(wantsColour());
  const paint = { ok: colours.green, skipped: colours.yellow, DIFFERS: colours.red };
  const counts = { ok: 0, skipped: 0, DIFFERS: 0 };
  const reasons = new Set<string>();

  console.log(colours.bold("result   want  got  submission"));
  for (const { name, path, assignment, expected } of cases) {
    // The expected verdicts are those of the standard rules, whatever a course has made advice.
    const report = await gradeSource(
      await openGrader(resolveSettings({ ...config, assignment, advice: [] })),
      sourceAt(path),
    );
    const found = departures(expected, report);
    const isMissing =
      report.error?.kind === "environment" && /^No Python|uses "networkx"/.test(report.error.message);
    const result = found.length === 0 ? "ok" : isMissing ? "skipped" : "DIFFERS";
    counts[result]++;
    const scores = [expected.score, report.score].map((score) => String(score ?? "-").padStart(4));
    console.log(`${paint[result](result.padEnd(9))}${scores.join(" ")}  ${name}`);
    if (result === "skipped") reasons.add(found.join());
    if (result === "DIFFERS") console.log(wrap(found.join("\n"), " ".repeat(20)).join("\n"));
  }
  console.log(
    `\n${plural(cases.length, "submission")}: ${counts.ok} as expected, ${counts.DIFFERS} different, ${counts.skipped} skipped.`,
  );
  for (const reason of reasons) console.log(wrap(reason, "Skipped: ").join("\n"));
  return counts.DIFFERS === 0 ? 0 : 1;
}
