// The sandboxes in which failures are recorded. None is opened until it is needed.

import { openSession, runOne, type Subject } from "../../execution/open.ts";
import { isEndless } from "../../execution/origin.ts";
import { importOf, inNewSandbox } from "../../execution/sandbox.ts";
import type { Setup } from "../../model/grader.ts";
import { isFatal, type Observation, type Problem, type Sample } from "../../model/observation.ts";
import type { Call, Question } from "../../model/plan.ts";
import { type Result, type Scenario, scenarioOf } from "../../model/scenario.ts";
import type { Session } from "../../model/session.ts";
import type { Recording } from "../../model/trace.ts";

/** A trace is a small extra, so it does not wait for a long simulation while loading, or for a slow call. */
const LIMIT_FACTOR = 1 / 10;
/** Enough for all the steps that are kept, without waiting again for a built-in that never ends. */
const HANG_FACTOR = 1 / 20;
const MOST_SKIPPED = 1_000_000;
const EVENTS_OF_AN_ENDING = 200;

export interface Recorder {
  /** Records a new load. */
  load(watch: string | undefined): Promise<Recording>;
  /** Records a call, after whatever this module has done so far. */
  call(call: Question, watch?: string): Promise<Recording>;
  /** Starts again from a newly loaded module, and makes these calls unrecorded. */
  replay(calls: Call[]): Promise<void>;
  /** Calls a function without arguments this often, unrecorded. */
  repeat(name: string, count: number): Promise<Sample[]>;
  /** Records a scenario in a new sandbox, after those in `before`. Of a long one that was `seen` to end, it gives the ending. */
  alone(scenario: Scenario, before: Scenario[], seen?: Observation): Promise<Recording>;
  /** As `alone`, but only the last steps. */
  ending(scenario: Scenario, before: Scenario[]): Promise<Recording>;
  /** It never rejects, and the recorder can be used again. */
  close(): Promise<undefined>;
}

/** `isOfHang` says whether what is being recorded was stopped at a limit when it was judged. */
export function openRecorder(setup: Setup, subject: Subject, isOfHang = (): boolean => false): Recorder {
  const patience = (): number => (isOfHang() ? HANG_FACTOR : 1);
  const { loadMs, callMs, totalMs } = setup.settings.limits;
  let current: Session | undefined;
  const close = async (): Promise<undefined> => {
    const closing = current?.close();
    current = undefined;
    await closing?.catch(() => {});
  };
  const open = async (): Promise<Session> => {
    await close();
    current = await openSession(setup, { ...subject, mode: { ...subject.mode, traced: true } });
    await current.inspect();
    return current;
  };
  const loaded = async (): Promise<Session> => {
    if (current !== undefined) return current;
    const session = await open();
    await runOne(session, importOf(subject), loadMs * LIMIT_FACTOR);
    return session;
  };
  // What an earlier call returned is not at hand here.
  const alone = (calls: Question[]): Scenario => scenarioOf(calls.map((it) => ({ ...it, reuse: undefined })));
  const record = async (scenario: Scenario, before: Scenario[], skips?: number): Promise<Recording> => {
    await close();
    const traced = { ...subject, mode: { ...subject.mode, traced: true } };
    const share = skips === undefined ? patience() : LIMIT_FACTOR;
    return recordingOf(
      await inNewSandbox(setup, traced, [...before, { ...scenario, record: { skips } }], share),
    );
  };
  // A first run only counts.
  const ending: Recorder["ending"] = async (scenario, before) => {
    const counted = await record(scenario, before, MOST_SKIPPED);
    const { isCut, steps, skipped = 0 } = counted;
    return isCut || steps.length > 0
      ? counted
      : record(scenario, before, Math.max(skipped - EVENTS_OF_AN_ENDING, 0));
  };
  return {
    close,
    ending,
    async alone(scenario, before, seen) {
      const whole = await record(scenario, before);
      return whole.isCut && seen !== undefined && !isUnending(seen.problem)
        ? ending(scenario, before)
        : whole;
    },
    async load(watch) {
      const result = await runOne(
        await open(),
        { ...importOf(subject), record: { watch } },
        loadMs * patience(),
      );
      await close();
      return recordingOf(result);
    },
    async call(call, watch) {
      const recording = recordingOf(
        await runOne(await loaded(), { ...alone([call]), record: { watch } }, callMs * patience()),
      );
      if (recording.isCut || isFatal(recording.observation?.problem)) await close();
      return recording;
    },
    async replay(calls) {
      await close();
      if (calls.length > 0) await runOne(await loaded(), alone(calls), callMs, totalMs * LIMIT_FACTOR);
    },
    async repeat(name, repeat) {
      if (repeat <= 0) return [];
      const calls = [{ name, args: [] }];
      return (
        (await runOne(await loaded(), { do: "call", calls, repeat }, callMs, totalMs * LIMIT_FACTOR))
          .samples ?? []
      );
    },
  };
}

function recordingOf({ steps = [], observations, isCut = false, skipped }: Result): Recording {
  return { steps, isCut, skipped, observation: isCut ? undefined : (observations.at(-1) ?? undefined) };
}

/** The start of such a call says more than its end. */
export function isUnending(problem: Problem | undefined): boolean {
  return isEndless(problem) || problem?.kind === "stack-overflow";
}
