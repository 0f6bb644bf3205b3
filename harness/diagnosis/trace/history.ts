// Whether a failure comes from something that earlier calls have left behind, and from which call.

import { isLegalWalk } from "../../checks/graph/walks.ts";
import type { Execution } from "../../execution/execution.ts";
import type { Subject } from "../../execution/open.ts";
import type { Setup } from "../../model/grader.ts";
import { isFatal } from "../../model/observation.ts";
import type { Call, WalkRule } from "../../model/plan.ts";
import { openRecorder, type Recorder } from "./recorder.ts";

/** Code that keeps nothing, and goes wrong by chance at any rate, meets these at most 4 times in 1,000. */
const LATER_WALKS = 20;
const LEAST_WRONG = 7;
const FIRST_WALKS = 15;

/** Whether the walks of a module that has been used often go wrong, while a new module's first walk never does. */
export async function areOnlyLaterWalksWrong(
  setup: Setup,
  subject: Subject,
  used: Recorder,
  rule: WalkRule,
): Promise<boolean> {
  let wrong = 0;
  for (let made = 0; made < LATER_WALKS; made++) {
    const [sample] = await used.repeat(rule.name, 1);
    if (sample === undefined || isFatal(sample.observation.problem)) return false;
    if (!isLegalWalk(rule, sample.observation)) wrong++;
  }
  if (wrong < LEAST_WRONG) return false;
  await used.close();
  for (let sandboxSeed = 1; sandboxSeed <= FIRST_WALKS; sandboxSeed++) {
    const unused = openRecorder({ ...setup, settings: { ...setup.settings, sandboxSeed } }, subject);
    const [sample] = await unused.repeat(rule.name, 1).finally(unused.close);
    if (sample === undefined || !isLegalWalk(rule, sample.observation)) return false;
  }
  return true;
}

/** The call that spoils things: all is well after the calls before it, and not after it. Found by halving. */
export async function turningPoint(
  history: Call[],
  failsAfter: (earlier: Call[]) => Promise<unknown>,
): Promise<Call | undefined> {
  let [sound, spoilt] = [0, history.length];
  while (spoilt - sound > 1) {
    const middle = Math.floor((sound + spoilt) / 2);
    if (await failsAfter(history.slice(0, middle))) spoilt = middle;
    else sound = middle;
  }
  return history[spoilt - 1];
}

/** What may have to come before a call for it to go wrong, from the least to all that did come before it. */
export function historiesOf({ plan, evidence }: Execution, runId: string, index: number): Call[][] {
  const runs = plan.runs.slice(0, plan.runs.findIndex(({ id }) => id === runId) + 1);
  const all = runs.flatMap(({ id, calls }) =>
    calls.slice(0, id === runId ? index : undefined).filter((_, at) => {
      const seen = evidence.runs[id]?.[at];
      return seen && seen.problem === undefined;
    }),
  );
  const own = all.filter(({ name }) => name === runs.at(-1)?.calls[index]?.name);
  const histories = [own.slice(-1), own, all, []];
  return histories.filter((it, at) => histories.findIndex(({ length }) => length === it.length) === at);
}
