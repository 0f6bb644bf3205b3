// Grades machine-made mutants of the TypeScript references. Each must fail the Plan's fixed part.
import { readFileSync } from "node:fs";
import { openGrader } from "../harness/grader.ts";
import { gradeSource } from "../harness/grading/grade.ts";
import { failedChecks } from "../harness/model/report.ts";
import { resolveSettings } from "../harness/model/settings.ts";
import { packagePath } from "../harness/runtimes/node/installation.ts";
import { BUILT_IN } from "../specs/index.ts";
import { EQUIVALENT } from "./mutate/equivalent.ts";
import { mutantsOf } from "./mutate/mutants.ts";

async function failsFixedPart(assignment: string, code: string): Promise<boolean> {
  const files = new Map([["nim.ts", Buffer.from(code)]]);
  const report = await gradeSource(await openGrader(resolveSettings({ assignment })), {
    kind: "memory",
    files,
  });
  if (report.error !== undefined) throw new Error(report.error.message);
  // A mutant that is not even code, or that only lost a comment, would prove nothing about the cases.
  return failedChecks(report).some(
    ({ id, suite, failure }) =>
      !id.endsWith(".seeded") && suite !== "documentation" && failure.kind !== "syntax-error",
  );
}

for (const id of BUILT_IN) {
  const text = readFileSync(packagePath("reference", id, "nim.ts"), "utf8");
  if (await failsFixedPart(id, text)) throw new Error(`The reference of ${id} fails without any mutation.`);
  const mutants = await mutantsOf(text);
  const survivors: string[] = [];
  for (const { change, code } of mutants) if (!(await failsFixedPart(id, code))) survivors.push(change);

  const reasons = EQUIVALENT[id] ?? {};
  const stale = Object.keys(reasons).filter((change) => !survivors.includes(change));
  console.log(
    `${id}: ${mutants.length - survivors.length} of ${mutants.length} mutants fail the fixed part.`,
  );
  for (const change of survivors)
    console.log(
      change in reasons ? `  equivalent: ${change}\n    ${reasons[change]}` : `  SURVIVED: ${change}`,
    );
  for (const change of stale) console.log(`  LISTED, BUT NO SURVIVOR: ${change}`);
  if (stale.length > 0 || survivors.some((change) => !(change in reasons))) process.exitCode = 1;
}
