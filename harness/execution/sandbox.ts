import type { Setup } from "../model/grader.ts";
import type { Observation, Outline } from "../model/observation.ts";
import type { Isolation } from "../model/report.ts";
import type { Result, Scenario } from "../model/scenario.ts";
import type { Session } from "../model/session.ts";
import type { Evidence } from "./execution.ts";
import { isUsable } from "./loading.ts";
import { openSession, runOne, type Subject } from "./open.ts";
import { isProvided } from "./provided.ts";

/** A module whose names come only after a long simulation gets one longer try. */
const SECOND_LOAD_FACTOR = 4;

/** A loaded module that is loaded again, while time lasts, when a call has wrecked it. */
export interface Sandbox {
  /** Loads the module, with all of the time still to come. */
  start(): Promise<Omit<Evidence, "results"> & { isolation: Isolation }>;
  session(): Promise<Session | undefined>;
  discard(): Promise<void>;
  timeLeft(): number;
  lack: Session["lack"];
}

export function importOf({ assignment }: Pick<Subject, "assignment">): Scenario {
  return { do: "import", input: assignment.start?.programInput };
}

/** The instructor's code is neither judged nor shown. */
function withoutProvided(subject: Subject, outline: Outline): Outline {
  if (subject.assignment.provided === undefined) return outline;
  const texts = Object.entries(outline.texts).filter(([key]) => !isProvided(subject, key));
  const definitions = outline.definitions.filter(({ location }) => !isProvided(subject, location.file));
  return { ...outline, texts: Object.fromEntries(texts), definitions };
}

export function keepLoaded(setup: Setup, subject: Subject): Sandbox {
  const sessions: Session[] = [];
  const { limits } = setup.settings;
  let current: Session | undefined;
  /** The first load has a limit of its own, and does not count towards the total. */
  let firstLoadMs = 0;
  const spent = (): number => sessions.reduce((sum, session) => sum + session.spentMs, 0);
  const timeLeft = (): number => limits.totalMs + firstLoadMs - spent();
  const discard = async (): Promise<void> => {
    const closing = current?.close();
    current = undefined;
    await closing;
  };
  const load: (limitMs: number) => ReturnType<Sandbox["start"]> = async (limitMs) => {
    await discard();
    current = await openSession(setup, subject);
    sessions.push(current);
    const { outline, problem } = await current.inspect();
    const { skipsImport } = subject.assignment.start ?? {};
    const { loaded = { exports: {}, offered: [], problem } } =
      problem === undefined && !skipsImport ? await runOne(current, importOf(subject), limitMs) : {};
    return {
      outline: withoutProvided(subject, outline),
      parsed: problem === undefined,
      loaded,
      isolation: current.isolation,
    };
  };
  return {
    discard,
    timeLeft,
    lack: (problem) => sessions[0]?.lack(problem),
    async start() {
      sessions.length = 0;
      let opening = await load(limits.loadMs);
      const { problem } = opening.loaded;
      const wasCutShort =
        problem?.kind === "timeout" && !problem.repeats && !isUsable(opening.loaded, subject.assignment);
      if (wasCutShort && subject.assignment.toleratesUnfinishedLoad) {
        opening = await load(SECOND_LOAD_FACTOR * limits.loadMs);
      }
      firstLoadMs = spent();
      return opening;
    },
    async session() {
      if (current !== undefined || timeLeft() <= firstLoadMs) return current;
      const { loaded } = await load(limits.loadMs);
      if (!isUsable(loaded, subject.assignment)) await discard();
      return current;
    },
  };
}

/** The result of the last of these scenarios, in a sandbox in which nothing else has run. */
export async function inNewSandbox(
  setup: Setup,
  subject: Subject,
  scenarios: Scenario[],
  shareOfLimits = 1,
): Promise<Result> {
  const { loadMs, callMs, totalMs } = setup.settings.limits;
  const session = await openSession(setup, subject);
  try {
    await session.inspect();
    let result: Result = { observations: [] };
    for (const scenario of scenarios) {
      // A program does the work of a load and of a call.
      const limitMs = scenario.do === "import" ? loadMs : Math.max(loadMs, callMs) * shareOfLimits;
      result = await runOne(
        session,
        scenario.do === "import" ? importOf(subject) : scenario,
        limitMs,
        Math.max(limitMs, totalMs),
      );
    }
    return result;
  } finally {
    await session.close();
  }
}

/** One call with its `steps`. Only an embedded engine counts them, so it is used whatever Python the settings name. */
export async function countedAlone(setup: Setup, subject: Subject, call: Scenario): Promise<Observation> {
  const { observations } = await inNewSandbox(
    { ...setup, settings: { ...setup.settings, python: undefined } },
    { ...subject, mode: { ...subject.mode, lacked: undefined } },
    [{ do: "import" }, { ...call, counts: true }],
  );
  return observations[0] ?? {};
}
