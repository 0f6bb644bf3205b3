// The reference, loaded in a sandbox like any submission, and asked for the right answers.

import { type Execution, executionOf, spell } from "../execution/execution.ts";
import { isUsable } from "../execution/loading.ts";
import { runOne, type Subject } from "../execution/open.ts";
import { describeProblem } from "../execution/problem.ts";
import { countedAlone, inNewSandbox, keepLoaded } from "../execution/sandbox.ts";
import { parseSubject, parseText } from "../execution/syntax.ts";
import { profileOf } from "../languages/profile.ts";
import { showCall } from "../languages/show.ts";
import { GraderFault } from "../model/fault.ts";
import type { Setup } from "../model/grader.ts";
import type { Dialect } from "../model/language.ts";
import { isFatal, type Observation, type Problem } from "../model/observation.ts";
import type { Call, Question } from "../model/plan.ts";
import { describeLocation } from "../model/report.ts";
import { batchesOf, type Scenario, scenarioOf } from "../model/scenario.ts";
import type { Session } from "../model/session.ts";
import type { Node } from "../source/syntax.ts";
import { mistake } from "./mistake.ts";

/** Every runtime keeps at least this much of what one call or program prints. */
export const MOST_OUTPUT_BYTES = 16_000;

export interface Reference {
  /** What is known of it once it has loaded. */
  execution: Execution;
  /** What each call did. A call that fails does not stop the rest, unless `stopsAt` says so. */
  call(calls: Question[], stopsAt: (problem: Problem) => boolean, limitMs?: number): Promise<Observation[]>;
  /** Makes one call in a new sandbox, and counts its steps. */
  count(call: Scenario): Promise<Observation>;
  read(name: string): Promise<Observation>;
  /** What a scenario does in a new sandbox, after those in `before`. Each `turn` has other random numbers. */
  alone(scenario: Scenario, before?: Scenario[], turn?: number): Promise<Observation[]>;
  /** The syntax trees of the reference, or of a text. */
  parse(code?: { text: string; dialect: Dialect }): Promise<Node[]>;
  /** A call as it is written in the reference's language. */
  show(call: Call): string;
  /** A sentence about a problem. `subject` is what was running. */
  describe(problem: Problem, subject: string): string;
}

/** Loads the reference for the length of `use`. */
export async function withReference<T>(
  setup: Setup,
  subject: Subject,
  use: (reference: Reference) => Promise<T>,
): Promise<T> {
  const sandbox = keepLoaded(setup, subject);
  const { callMs, totalMs } = setup.settings.limits;
  try {
    const execution = executionOf(subject, await sandbox.start());
    const describe = (problem: Problem, what: string): string => {
      const lack = sandbox.lack(problem);
      if (lack !== undefined) throw new Lacking(problem, lack.message, lack.mayBeElsewhere);
      const where = problem.location === undefined ? "" : ` (${describeLocation(problem.location)})`;
      return `${describeProblem(execution, problem, what).replace(/\.$/, "")}${where}.`;
    };
    const { loaded } = execution.evidence;
    if (loaded.problem !== undefined && !isUsable(loaded, subject.assignment))
      throw mistake(`the reference ${subject.entry}`, describe(loaded.problem, "Loading it"));
    const session = async (): Promise<Session> => {
      const open = await sandbox.session();
      if (open === undefined)
        throw mistake(`the reference ${subject.entry}`, "it is too slow for the limits.");
      return open;
    };
    return await use({
      execution,
      describe,
      async alone(scenario, before = [], turn = 0) {
        await sandbox.discard();
        const { settings } = setup;
        const sandboxSeed = ((settings.sandboxSeed ?? settings.seed) ^ turn) >>> 0;
        const seeded = { ...setup, settings: { ...settings, sandboxSeed } };
        const { observations } = await inNewSandbox(seeded, subject, [...before, scenario]);
        return observations.map((it) => it ?? {});
      },
      async parse(code) {
        await sandbox.discard();
        if (code === undefined) return parseSubject(setup, subject);
        return parseText(setup, code.text, profileOf(code.dialect).format);
      },
      show: ({ name, args }) => showCall(spell(execution, name), args, execution.language),
      read: async (name) =>
        (await runOne(await session(), { do: "read", name }, callMs)).observations[0] ?? {},
      async count(call) {
        await sandbox.discard();
        return countedAlone(setup, subject, call);
      },
      async call(calls, stopsAt, limitMs = callMs) {
        const seen: Observation[] = [];
        while (seen.length < calls.length) {
          const rest = scenarioOf(batchesOf(calls.slice(seen.length))[0] ?? []);
          const { observations: more } = await runOne(await session(), rest, limitMs, totalMs);
          seen.push(...more.map((it) => it ?? {}));
          const { problem } = seen.at(-1) ?? {};
          if (isFatal(problem)) await sandbox.discard();
          if (problem !== undefined && stopsAt(problem)) break;
        }
        return seen;
      },
    });
  } catch (error) {
    if (!(error instanceof Lacking && error.mayBeElsewhere) || subject.mode?.lacked !== undefined)
      throw error;
    return await withReference(setup, { ...subject, mode: { ...subject.mode, lacked: error.problem } }, use);
  } finally {
    await sandbox.discard();
  }
}

/** The reference needs something that the runtime does not have. */
class Lacking extends GraderFault {
  readonly problem: Problem;
  readonly mayBeElsewhere: boolean;

  constructor(problem: Problem, message: string, mayBeElsewhere: boolean) {
    super("environment", `The reference cannot be run. ${message}`);
    this.problem = problem;
    this.mayBeElsewhere = mayBeElsewhere;
  }
}
