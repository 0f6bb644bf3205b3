// What tracing adds to the processor time of a failing submission: `node tools/run.js tools/bench/tracing.ts`.
import { knownCases } from "../../harness/authoring/node/known-cases.ts";
import { openAuthored, openGrader } from "../../harness/grader.ts";
import { gradeSource } from "../../harness/grading/grade.ts";
import type { Grader } from "../../harness/model/grader.ts";
import { resolveSettings } from "../../harness/model/settings.ts";
import type { Source } from "../../harness/model/source.ts";

const ROUNDS = 3;

/** A report stands without its traces, so a host that opens no traced session turns them off. */
function withoutTracing(grader: Grader): Grader {
  const { host } = grader;
  const openSession: typeof host.openSession = (job, settings) =>
    job.traced ? Promise.reject(new Error("tracing is off")) : host.openSession(job, settings);
  return { ...grader, host: { ...host, openSession } };
}

async function costOf(grader: Grader, source: Source): Promise<number> {
  const before = process.cpuUsage();
  await gradeSource(grader, source);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

for (const authored of await openAuthored(resolveSettings({}))) {
  const grader = await openGrader(resolveSettings({ assignment: authored.assignment.id }));
  const wrong = knownCases(authored).filter(({ name }) => name.includes("/wrong/"));
  for (const language of ["TypeScript", "Python"]) {
    const cases = wrong.filter(({ name }) => /-(py|ipynb)$/.test(name) === (language === "Python"));
    let [plain, traced] = [0, 0];
    for (const { source } of cases) {
      const rounds: [number, number][] = [];
      while (rounds.length < ROUNDS)
        rounds.push([await costOf(withoutTracing(grader), source), await costOf(grader, source)]);
      plain += Math.min(...rounds.map(([it]) => it)) / cases.length;
      traced += Math.min(...rounds.map(([, it]) => it)) / cases.length;
    }
    const share = `${Math.round((traced / plain - 1) * 100)}%`;
    console.log(
      `${authored.assignment.id}, ${cases.length} in ${language}: ${plain.toFixed(1)} ms, traced ${traced.toFixed(1)} ms, ${share} more`,
    );
  }
}
