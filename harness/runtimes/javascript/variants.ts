// Runs one scenario on many versions of the entry file. The engine is put back to its image for each, which is quick.
import type { Observation } from "../../model/observation.ts";
import type { Budget, Result, Scenario, Variants } from "../../model/scenario.ts";
import type { Job } from "../../model/session.ts";
import type { Runtime } from "../scenarios.ts";
import type { Opener } from "../thread/serve.ts";

/** For compiling the file, and those of Node's modules that it uses. */
const LOADING_MS = 2;
const IMPORT: Scenario = { do: "import" };

export function withVariants(open: Opener<undefined>): Opener<undefined> {
  return async (job) => {
    let session = await open(job, undefined);
    let spentMs = 0;
    const tryEach = async (
      scenario: Scenario,
      { statements, changes }: Variants,
      { limitMs, totalMs }: Budget,
    ): Promise<Result> => {
      const variants: Observation[][] = [];
      const end = spentMs + totalMs;
      for (const [at, count, text] of changes) {
        if (spentMs > end) break;
        await session.close();
        session = await open(withText(job, statements.toSpliced(at, count, text).join("\n")), undefined);
        variants.push(await observe(session, scenario, limitMs).catch(() => []));
        spentMs += session.spentMs;
      }
      return { observations: [], variants };
    };
    return {
      inspect: () => session.inspect(),
      run: (scenario, budget) =>
        scenario.variants
          ? tryEach({ ...scenario, variants: undefined }, scenario.variants, budget)
          : session.run(scenario, budget),
      get spentMs() {
        return spentMs || session.spentMs;
      },
      get isWornOut() {
        return session.isWornOut;
      },
      close: () => session.close(),
    };
  };
}

function withText(job: Job, text: string): Job {
  const overlay = new Map([...(job.source.overlay ?? []), [job.entry, new TextEncoder().encode(text)]]);
  return { ...job, source: { ...job.source, overlay } };
}

async function observe(session: Runtime, scenario: Scenario, limitMs: number): Promise<Observation[]> {
  const run = async (it: Scenario, ms: number): Promise<Result> =>
    session.run(it, { limitMs: ms, totalMs: ms });
  const isProgram = scenario.do === "main";
  if (!isProgram && (await run(IMPORT, limitMs + LOADING_MS)).loaded?.problem) return [];
  const { observations } = await run(scenario, limitMs + (isProgram ? LOADING_MS : 0));
  return observations.map((it) => it ?? {});
}
