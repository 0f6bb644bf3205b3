// What traces and repairs add to the time of a failing submission: `node tools/run.js tools/bench/diagnosis.ts`.
import { knownCases } from "../../harness/authoring/node/known-cases.ts";
import { openAuthored, openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import type { Grader } from "../../harness/model/grader.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import { median, secondsFor } from "./measure.ts";

/** A report stands without its traces, so a host that opens no traced session turns them off, and repairs too. */
function withoutTracing(grader: Grader): Grader {
  const { host } = grader;
  const openSession: typeof host.openSession = (job, settings) =>
    job.traced ? Promise.reject(new Error("tracing is off")) : host.openSession(job, settings);
  return { ...grader, host: { ...host, openSession } };
}

for (const authored of await openAuthored(resolveSettings({}))) {
  const grader = await openGrader(resolveSettings({ assignment: authored.assignment.id }));
  const wrong = knownCases(authored).filter(({ name }) => name.includes("/wrong/"));
  for (const language of ["TypeScript", "Python"]) {
    const cases = wrong.filter(({ name }) => /-(py|ipynb)$/.test(name) === (language === "Python"));
    const added: number[] = [];
    for (const { source } of cases) {
      const plain = await secondsFor(() => gradeSource(withoutTracing(grader), source));
      added.push(1000 * ((await secondsFor(() => gradeSource(grader, source))) - plain));
    }
    const more = median(added).toFixed(0);
    console.log(`${authored.assignment.id}, ${cases.length} in ${language}: a median of ${more} ms more`);
  }
}
