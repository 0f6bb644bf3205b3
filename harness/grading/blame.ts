import { GraderFault } from "../model/fault.ts";
import type { Evidence, Problem } from "../model/observation.ts";
import { describeLocation, failedChecks, type Report } from "../model/report.ts";
import type { Settings } from "../model/settings.ts";

/** Throws if a failure comes from something that the grader lacks, which is no ground for a zero. */
export async function ruleOutOurFault(report: Report, evidence: Evidence, settings: Settings): Promise<void> {
  const isPython = report.submission.language === "python";
  for (const { kind, detail, location } of problemsBehind(report, evidence)) {
    if (kind === "unsupported") {
      const place = location === undefined ? "The submission" : describeLocation(location);
      const cause = isPython
        ? "which this Python is too old for. Name a newer one with --python PATH."
        : "which nimgrade's sandbox has no stand-in for. Do without it, or have the work graded another way.";
      throw new GraderFault("environment", `${place} uses ${detail}, ${cause}`);
    }
    // No package is ever available to JavaScript, but which ones Python has depends on the machine.
    if (kind === "missing-package" && isPython) {
      const { installAdvice } = await import("../runtimes/python/interpreter.ts");
      throw new GraderFault("environment", installAdvice(detail, settings.python));
    }
  }
}

/** The problems that the report's failures may come from. */
function problemsBehind(report: Report, { loaded, runs, values, samples }: Evidence): Problem[] {
  const kinds = failedChecks(report).map(({ failure }) => failure.kind);
  const observations = [
    ...Object.values(runs).flat(),
    ...Object.values(values),
    ...Object.values(samples).flatMap((some) => some.map(({ observation }) => observation)),
  ];
  const inCalls = observations
    .flatMap((seen) => seen?.problem ?? [])
    .filter(({ kind }) => kinds.includes(kind));
  // After a load that stopped early, a wrong path is still the student's. A graph left unfilled may not be.
  const loadMatters = kinds.some((kind) => kind !== "wrong-path" && kind !== "missing-move");
  return loaded.problem !== undefined && loadMatters ? [loaded.problem, ...inCalls] : inCalls;
}
