import { openAuthored } from "../../grader.ts";
import { GraderFault } from "../../model/fault.ts";
import type { Plan } from "../../model/plan.ts";
import { MAX_SEED, type Settings } from "../../model/settings.ts";

const OTHER_SEEDS = 20;

const substanceOf = ({ runs, checks }: Plan): { id: string }[] => [...runs, ...checks];

/** A class is graded under a seed that its author has never tried, so a Plan must come out under any, and always alike. */
export async function trySeeds(settings: Settings, first: Plan): Promise<void> {
  const planUnder = async (seed: number): Promise<Plan> =>
    (await openAuthored({ ...settings, seed }))[0].plan();
  const again = await planUnder(settings.seed);
  const [ours, theirs] = [substanceOf(first), substanceOf(again)];
  const unsteady = ours.find((it, index) => JSON.stringify(it) !== JSON.stringify(theirs[index]));
  if (unsteady !== undefined)
    throw new GraderFault(
      "usage",
      `The cases of the check ${unsteady.id} differ from run to run. Take all chance from the \`random\` that a function of cases is given.`,
    );
  for (let step = 1; step <= OTHER_SEEDS; step++) {
    const seed = (settings.seed + step) % (MAX_SEED + 1);
    const plan = await planUnder(seed).catch((error) => {
      throw error instanceof GraderFault
        ? new GraderFault(error.kind, `With --seed ${seed}: ${error.message}`)
        : error;
    });
    // An assignment with no seeded cases is the same under every seed.
    if (step === 1 && JSON.stringify(substanceOf(plan)) === JSON.stringify(ours)) return;
  }
}
