// Runs scenarios for the kinds of check, keeps their results as evidence, and recovers from those that wreck a sandbox.
import type { Setup } from "../model/grader.ts";
import { isFatal, type Observation, type Problem } from "../model/observation.ts";
import { problemIn, type Result, type Scenario } from "../model/scenario.ts";
import type { Session } from "../model/session.ts";
import type { Limits } from "../model/settings.ts";
import type { Execution } from "./execution.ts";
import { isUsable } from "./loading.ts";
import { runOne, type Subject } from "./open.ts";
import { isEndless } from "./origin.ts";
import { countedAlone, inNewSandbox, type Sandbox } from "./sandbox.ts";

/** For what is only run for the sake of feedback. */
const AFTER_HANG_FACTOR = 1 / 4;

export interface Request {
  /** Its result is kept under this key of `Evidence.results`. */
  key: string;
  /** It is left out unless each of these exports is there, and has not wrecked a sandbox before. */
  names: string[];
  scenario: Scenario;
  /** It is run after all that is scored, so that it can spoil none of that. */
  isAdvice?: boolean;
}

export interface Runner {
  /** With the evidence so far. */
  readonly execution: Execution;
  readonly limits: Limits;
  /** Runs these in the imported module, which they share. */
  run(requests: Request[]): Promise<void>;
  /** As `run`, where what to run next depends on what came before. `perform` keeps to limits of its own. */
  runWith(request: Request, perform: (session: Session) => Promise<Result>): Promise<void>;
  /** Runs a scenario in a new sandbox, after those in `before`. Undefined if the code does not load. */
  runAlone(key: string, scenario: Scenario, before?: Scenario[]): Promise<Result | undefined>;
  /** Makes one call in a new sandbox, and counts its steps. */
  count(key: string, call: Scenario): Promise<Observation>;
}

/** `isZero` says whether a hang in the evidence so far has cost the points. Nothing more is run then. */
export function startRunner(
  setup: Setup,
  subject: Subject,
  sandbox: Sandbox,
  execution: Execution,
  isZero: () => boolean,
): Runner & { finish(): Promise<void> } {
  const { limits } = setup.settings;
  const { loaded, results } = execution.evidence;
  const isLoaded = isUsable(loaded, subject.assignment);
  const isData = (name: string): boolean =>
    subject.assignment.exports.some((it) => it.name === name && it.kind === "data");
  const advice: Request[] = [];
  const stopped = new Set<string>();
  let [hasHung, isSettled] = [false, false];
  const noteHang = (problem: Problem | undefined): void => {
    hasHung = true;
    // A loop that was proved endless has taken no time, so the rest can still be told.
    isSettled ||= isEndless(problem) && problem?.repeats === undefined && isZero();
  };

  const isReady = ({ names }: Request): boolean =>
    isLoaded &&
    !isSettled &&
    names.every((name) => {
      const found = loaded.exports[name];
      return found !== undefined && (found.callable || isData(name)) && !stopped.has(name);
    });
  const share = (isAdvice = false): number => (isAdvice || hasHung ? AFTER_HANG_FACTOR : 1);
  const timeLeft = (): number => Math.max(sandbox.timeLeft(), 1);

  const keep = async ({ key, names, scenario }: Request, result: Result): Promise<void> => {
    results[key] = result;
    if (!isFatal(problemIn(scenario, result))) return;
    const call = scenario.do === "call" ? scenario.calls[result.observations.length - 1] : undefined;
    for (const name of call === undefined ? names : [call.name]) stopped.add(name);
    noteHang(problemIn(scenario, result));
    await sandbox.discard();
  };
  const runWith: Runner["runWith"] = async (request, perform) => {
    const session = isReady(request) ? await sandbox.session() : undefined;
    if (session !== undefined) await keep(request, await perform(session));
  };

  /** All are asked for at once. From the first problem on they go one by one, since it may change what is left. */
  const runAll = async (all: Request[], isAdvice: boolean): Promise<void> => {
    const requests = all.filter(isReady);
    const session = requests.length > 1 ? await sandbox.session() : undefined;
    const budget = { limitMs: limits.callMs * share(isAdvice), totalMs: timeLeft() };
    const answers = await session?.run(
      requests.map(({ scenario }) => scenario),
      budget,
    );
    if (answers?.length === 0) await sandbox.start();
    for (const [index, request] of requests.entries()) {
      const answer = answers?.[index];
      if (answer !== undefined) await keep(request, answer);
      else
        await runWith(request, (it) =>
          runOne(it, request.scenario, limits.callMs * share(isAdvice), timeLeft()),
        );
    }
  };

  return {
    execution,
    limits,
    runWith,
    run(requests) {
      advice.push(...requests.filter((it) => it.isAdvice));
      return runAll(
        requests.filter((it) => !it.isAdvice),
        false,
      );
    },
    async runAlone(key, scenario, before = []) {
      if (!isLoaded || isSettled) return undefined;
      // A thread serves one sandbox at a time, and the module is imported again if it is needed.
      await sandbox.discard();
      const result = await inNewSandbox(setup, subject, [...before, scenario], share());
      results[key] = result;
      const problem = problemIn(scenario, result);
      if (isFatal(problem) && problem?.kind !== "input") noteHang(problem);
      return result;
    },
    async count(key, call) {
      if (call.do === "call" && call.calls.some(({ name }) => stopped.has(name))) return {};
      await sandbox.discard();
      const seen = await countedAlone(setup, subject, call);
      results[key] = { observations: [seen] };
      return seen;
    },
    finish: () => runAll(advice, true),
  };
}
