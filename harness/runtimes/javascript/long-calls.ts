// What is done about a call that runs long. The engine is deterministic, so a session can be played again from its start.
import type { Problem } from "../../model/observation.ts";
import type { Engine } from "./engine/engine.ts";
import { type Machine, type Outcome, type Progress, type Setting, startMachine } from "./machine.ts";
import { startProver } from "./repeats.ts";

/** A call is looked into after this much work, or as much as came before it, since that must be done again. */
const LONG_MS = 40;
const MOST_REPLAYED_MS = 250;
/** QuickJS's own 10,000 jumps and calls can take far too long where each turn does much. */
const POLLS_IN_A_REPLAY = 200;
/** After this much more of the processor's time, V8 has optimised the engine's interpreter in the background. */
const OPTIMISING_MS = 300;

type Request = Parameters<Machine["request"]>;

/** These are thrown through the engine, whose state is then put back. */
class Conclusion {
  readonly problem: Problem | undefined;

  constructor(problem?: Problem) {
    this.problem = problem;
  }
}
class Restart {}

/** A thread whose engine V8 has not optimised yet. */
export interface ColdStart {
  /** Of the whole process. */
  processorMs(): number;
  hasRestarted?: boolean;
}

/**
 * A Machine that stops a loop as soon as it is proved endless. And V8 never moves a running function to its optimised
 * code, which is two to five times as fast, so the first long call of a `cold` thread is begun again. That changes no result.
 */
export function startWatchedMachine(
  engine: Engine,
  setting: Setting,
  onCall: () => void,
  cold?: ColdStart,
): Machine {
  const history: { request: Request; ending: string }[] = [];
  let current: Request | undefined;
  /** The last call that was looked into, by the work before it, and the processor's time after that. */
  let last = { beforeMs: -1, processorMs: 0 };
  /** After a limit, the state depends on where the code was stopped, so a replay with other code tells nothing. */
  let hasMetLimit = false;

  function onInterrupt(progress: Progress): Problem | undefined {
    const { callMs, beforeMs } = progress;
    const longMs = Math.max(LONG_MS, beforeMs);
    if (callMs < longMs || beforeMs > MOST_REPLAYED_MS || hasMetLimit) return undefined;
    if (current === undefined) return undefined;
    if (beforeMs > last.beforeMs) {
      const request = current;
      const proof = engine.aside(() =>
        replayWatching(engine, setting, history, request, { ...progress, callMs: longMs }),
      );
      last = { beforeMs, processorMs: cold?.processorMs() ?? 0 };
      return proof;
    }
    if (cold === undefined || cold.hasRestarted || cold.processorMs() < last.processorMs + OPTIMISING_MS)
      return undefined;
    cold.hasRestarted = true;
    if (beforeMs + callMs < current[2].limitMs / 3) throw new Restart();
    return undefined;
  }

  let machine = startMachine(engine, setting, { onCall, onInterrupt });

  function request(...given: Request): Outcome {
    current = given;
    try {
      const outcome = machine.request(...given);
      history.push({ request: given, ending: endingOf(outcome) });
      hasMetLimit ||= /timeout|memory|stack-overflow|crash/.test(endingOf(outcome));
      return outcome;
    } catch (error) {
      if (!(error instanceof Restart)) throw error;
      machine = startMachine(engine, setting, { onCall, onInterrupt });
      machine.begin();
      for (const earlier of history) machine.request(...earlier.request);
      return request(...given);
    }
  }

  return { ...machine, spentMs: () => machine.spentMs(), progress: () => machine.progress(), request };
}

function endingOf(outcome: Outcome): string {
  return "stopped" in outcome ? outcome.stopped.problem.kind : "";
}

/** Plays the session again with code whose loops can report their turns, and has them do so in the long call's second half. */
function replayWatching(
  engine: Engine,
  setting: Setting,
  history: { request: Request; ending: string }[],
  request: Request,
  long: Progress,
): Problem | undefined {
  const project = setting.project.watching();
  const prove = startProver(engine, project.locateStep);
  const interruptSoon = (): void => engine.interruptAfter(POLLS_IN_A_REPLAY);
  let [isLast, isWatching] = [false, false];
  const job = { ...setting.job, traced: false, memoryMiB: 0 };
  const machine = startMachine(
    engine,
    { ...setting, project, job },
    {
      onCall: interruptSoon,
      onInterrupt({ call, callMs }) {
        interruptSoon();
        if (!isLast || call < long.call || callMs < long.callMs / 2) return undefined;
        if (call > long.call || callMs > long.callMs) throw new Conclusion();
        if (isWatching) return undefined;
        isWatching = true;
        engine.values.release(engine.values.invoke(engine.driver, "watchLoops", []));
        return undefined;
      },
      onTurn(site, isFirst, variables) {
        const proof = prove(site, isFirst, variables);
        const { call, callMs } = machine.progress();
        if (call !== long.call || callMs > long.callMs) throw new Conclusion();
        if (proof !== undefined) throw new Conclusion(proof);
      },
    },
  );
  try {
    machine.begin();
    isLast = history.every((earlier) => endingOf(machine.request(...earlier.request)) === earlier.ending);
    interruptSoon();
    if (isLast) machine.request(...request);
    return undefined;
  } catch (error) {
    if (error instanceof Conclusion) return error.problem;
    throw error;
  }
}
