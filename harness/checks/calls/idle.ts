// Checks of calls that no work could fail.
import type { Plan, PlannedCall } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import { isNothing, isTagged, type Value } from "../../model/value.ts";
import type { Aspect, CallRule } from "./options.ts";
import { runsOf } from "./runs.ts";

const canChange = (value: Value): boolean =>
  Array.isArray(value) ||
  (isTagged(value) && (value.is === "set" || value.is === "keyed" || value.is === "tuple"));

const DEMANDS: Record<Exclude<Aspect, "answer">, { bitesOn(call: PlannedCall): boolean; lack: string }> = {
  unchanged: { bitesOn: ({ args }) => args.some(canChange), lack: "is given a list, set or record" },
  fresh: {
    bitesOn: ({ returns, example }) => canChange(returns ?? example ?? null),
    lack: "returns a list, set or record",
  },
  boolean: { bitesOn: ({ returns }) => typeof returns === "boolean", lack: "returns a boolean" },
};

export function whyDemandIsIdle(
  demand: keyof typeof DEMANDS,
  rule: CallRule,
  plan: Plan,
): string | undefined {
  const { bitesOn, lack } = DEMANDS[demand];
  const bites = runsOf(rule, plan).some(({ calls }) => calls.some(bitesOn));
  return bites ? undefined : `none of its calls ${lack}, so it could never fail`;
}

/** The functions of which some call expects more than nothing, or is not compared by the author's own choice. */
const testedIn = remembered(({ runs }: Plan) => {
  const expectsNothing = ({
    name,
    args,
    input,
    files,
    writes = {},
    returns,
    ...more
  }: PlannedCall): boolean =>
    returns !== undefined && isNothing(returns) && Object.keys({ ...writes, ...more }).length === 0;
  return new Set(
    runs.flatMap(({ calls }) => calls.flatMap((call) => (expectsNothing(call) ? [] : call.name))),
  );
});

export function whyCallsAreIdle(name: string, plan: Plan): string | undefined {
  return testedIn(plan).has(name)
    ? undefined
    : `the reference's ${name} returns nothing, prints nothing and changes no argument, so an empty function would pass. If it writes a file, give the check files: {}. If it only has to end, give it compare: []`;
}
