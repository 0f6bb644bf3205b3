import type { CallRule } from "../../checks/calls/options.ts";
import { fillIn, locationOf, spell } from "../../execution/execution.ts";
import { runOne } from "../../execution/open.ts";
import { profileOf } from "../../languages/profile.ts";
import { describeType, show, showCall } from "../../languages/show.ts";
import { numberOf } from "../../model/number.ts";
import type { Observation } from "../../model/observation.ts";
import type { Call, PlannedCheck } from "../../model/plan.ts";
import type { Failure, Language } from "../../model/report.ts";
import { isNothing, itemsOf, type Value, withBareNumbers } from "../../model/value.ts";
import type { Workbench } from "../../model/workbench.ts";
import { Mistakes, type Running, requireRight, ungradedReport } from "./workbench.ts";

const ID = "call";

export function workbenchOf(running: Running): Workbench {
  const { language } = running.execution;
  return {
    call: (call) => callOnce(running, call),
    isTrue: (value) => isTruthy(value, language),
    show: (value) => show(value, language),
    describe: (value) => describeType(value, language),
    refusal: (call, title, failure) => wrongResult(running, call, title, failure),
  };
}

/** Makes one call, and throws Mistakes if it does not return. Limits apply to each call alone. */
async function callOnce(running: Running, call: Call): Promise<Observation> {
  const { callMs, totalMs } = running.settings.limits;
  const [seen] = (await runOne(running.session, { do: "call", calls: [call] }, callMs, totalMs)).observations;
  if (!seen) throw new Error(`the call of ${call.name} went unanswered`);
  if (seen.problem === undefined) return { ...seen, returned: withBareNumbers(seen.returned ?? null) };
  const check: PlannedCheck<CallRule> = {
    id: ID,
    suite: ID,
    title: `{${call.name}} runs to its end`,
    needs: [],
    rule: { kind: "calls", aspects: ["answer"], runs: [ID] },
  };
  await requireRight(
    running,
    { runs: [{ id: ID, calls: [call] }], checks: [check] },
    { [ID]: { observations: [seen] } },
  );
  return seen;
}

/** For a call whose result is of no use. `title` is the wanted behaviour, as in a check. */
function wrongResult(
  { execution }: Running,
  { name, args }: Call,
  title: string,
  failure: Failure,
): Mistakes {
  const call = showCall(spell(execution, name), args, execution.language);
  return new Mistakes(
    ungradedReport(execution, [
      {
        id: ID,
        suite: ID,
        title: fillIn(execution, title),
        status: "failed",
        failure: { ...failure, call, location: locationOf(execution, name) },
      },
    ]),
  );
}

/** How an `if` in the student's language takes a value. */
function isTruthy(value: Value, language: Language): boolean {
  if (isNothing(value)) return false;
  if (profileOf(language).isEmptyFalse && itemsOf(value)?.length === 0) return false;
  return Boolean(numberOf(value) ?? value);
}
