import type { WalkRule } from "../../checks/graph/rule.ts";
import { countOf, keyOfWalks } from "../../checks/graph/walks.ts";
import { runOne } from "../../execution/open.ts";
import { type Running, requireRight } from "../../grading/workbench/workbench.ts";
import type { PlannedCheck } from "../../model/plan.ts";
import type { Walk } from "../../model/workbench.ts";

/** A lot ends at whichever comes first, so that progress shows for slow code too. */
const LOT_SIZE = 20_000;
const LOT_MS = 500;

export type WalkCheck = PlannedCheck<WalkRule>;

/** Asks for `total` walks. Throws Mistakes at the first lot in which one fails the check of legality. */
export async function collectWalks(
  running: Running,
  legality: WalkCheck,
  total: number,
  onProgress: (done: number) => void,
): Promise<Walk[]> {
  const { name } = legality.rule;
  const { callMs, loadMs } = running.settings.limits;
  const walks = new Map<string, Walk>();
  for (let done = 0; done < total; ) {
    const wanted = Math.min(LOT_SIZE, total - done);
    // A first call may build a table, so it gets as long as loading does.
    const { samples = [] } = await runOne(
      running.session,
      { do: "call", calls: [{ name, args: [] }], repeat: wanted },
      Math.max(callMs, loadMs),
      LOT_MS,
    );
    await requireRight(
      running,
      { checks: [legality] },
      { [keyOfWalks(name)]: { observations: [], samples } },
    );
    if (countOf(samples) === 0) throw new Error(`the calls of ${name} went unanswered`);
    for (const { observation, count } of samples) {
      // The judge has just found it to be a list of states.
      const path = observation.returned as string[];
      walks.set(path.join(), { path, count: count + (walks.get(path.join())?.count ?? 0) });
    }
    done += countOf(samples);
    onProgress(done);
  }
  return [...walks.values()];
}
