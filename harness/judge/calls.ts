import type { Witness } from "../model/assignment.ts";
import type { Observation } from "../model/observation.ts";
import type { Aspect, CallRule, PlannedCall, Run } from "../model/plan.ts";
import type { Advice, Failure } from "../model/report.ts";
import { isNothing, matches } from "../model/value.ts";
import { compareOutput } from "./output.ts";
import { printedBy, problemFailure } from "./problem.ts";
import { describeType, show, showCall, showPair } from "./show.ts";
import { failed, fillIn, locationOf, type Outcome, PASSED, spell, type Trial } from "./trial.ts";

/** One call as it was planned and as it went. */
interface Exchange {
  run: Run;
  call: PlannedCall;
  seen: Observation;
}

/** Says what is wrong, if anything is. The words are put together only for the failure that is shown. */
type Examiner = (exchange: Exchange, trial: Trial) => (() => Failure) | undefined;

function isMistypedBoolean({ call, seen }: Exchange): boolean {
  return (
    typeof call.returns === "boolean" && seen.returned !== undefined && typeof seen.returned !== "boolean"
  );
}

const EXAMINERS: Record<Aspect, Examiner> = {
  answer(exchange, trial) {
    const { returns, prints } = exchange.call;
    const { problem, returned = null, stdout = "" } = exchange.seen;
    if (problem !== undefined) {
      return () => ({
        ...problemFailure(trial, problem, "The call"),
        ...(returns !== undefined && { expected: show(returns, trial.language), actual: "(no result)" }),
      });
    }
    if (returns !== undefined && !isMistypedBoolean(exchange) && !matches(returned, returns)) {
      return () => {
        const [wanted, got] = [describeType(returns, trial.language), describeType(returned, trial.language)];
        const pair = showPair(returns, returned, trial.language);
        return wanted === got
          ? { kind: "wrong-value", message: "The call returned the wrong value.", ...pair }
          : { kind: "wrong-type", message: `The call returned ${got}, not ${wanted}.`, ...pair };
      };
    }
    const difference = prints && compareOutput(prints, stdout);
    return difference && (() => difference);
  },
  boolean(exchange, { language }) {
    if (!isMistypedBoolean(exchange)) return undefined;
    const { returned = null } = exchange.seen;
    return () => ({
      kind: "wrong-type",
      message: `The call returned ${describeType(returned, language)}, not ${show(true, language)} or ${show(false, language)}.`,
      ...showPair(exchange.call.returns ?? null, returned, language),
    });
  },
  unchanged({ call, seen: { changed } }, { language }) {
    if (changed === undefined) return undefined;
    const index = Math.max(
      0,
      call.args.findIndex((arg, i) => !matches(changed[i] ?? null, arg)),
    );
    return () => ({
      kind: "changed-input",
      message: "The call changed the list that it was given. Here is that list afterwards.",
      ...showPair(call.args[index] ?? null, changed[index] ?? null, language),
    });
  },
  fresh({ run, call, seen: { sameAs } }, trial) {
    if (sameAs === undefined || call.returns === undefined) return undefined;
    const earlier = sameAs === "argument" ? undefined : run.calls[sameAs];
    return () => ({
      kind: "shared-result",
      message: `The call returned the very list that ${earlier ? `an earlier call returned, ${callText(trial, earlier)}` : "it was given"}. Changing one would change the other.`,
      expected: "a new list",
      actual: "the same list again",
    });
  },
};

function callText(trial: Trial, call: PlannedCall): string {
  return showCall(spell(trial, call.name), call.args, trial.language);
}

function exchangesOf(trial: Trial, run: Run): Exchange[] {
  return run.calls.flatMap((call, index) => {
    const seen = trial.evidence.runs[run.id]?.[index];
    return seen ? [{ run, call, seen }] : [];
  });
}

export function judgeCalls(trial: Trial, rule: CallRule): Outcome {
  const runs = trial.plan.runs.filter((run) => rule.runs.includes(run.id));
  const exchanges = runs.flatMap((run) => exchangesOf(trial, run));
  const faults = exchanges.map((exchange) =>
    rule.aspects.map((aspect) => EXAMINERS[aspect](exchange, trial)).find(Boolean),
  );
  const witnesses = exchanges.map(
    ({ call, seen }, index): Witness => ({ call, seen, wrong: faults[index] !== undefined }),
  );
  const failing = witnesses.find((witness) => witness.wrong);
  const failure = faults.find(Boolean)?.();
  if (failing !== undefined && failure !== undefined) {
    const { call, seen } = failing;
    return failed(
      {
        ...failure,
        message: call.context === undefined ? failure.message : `${call.context}: ${failure.message}`,
        call: callText(trial, call),
        printed: printedBy(seen),
        location: failure.location ?? locationOf(trial, call.name),
      },
      { failing, witnesses },
    );
  }
  const answered = exchanges.filter(({ seen }) => seen.problem === undefined);
  const unanswered = runs.flatMap((run) => run.calls).find((call, index) => answered[index]?.call !== call);
  if (unanswered !== undefined) return { is: "blocked", name: unanswered.name };
  const mistyped = rule.aspects.includes("answer") ? exchanges.find(isMistypedBoolean) : undefined;
  return mistyped === undefined ? PASSED : { is: "deferred", name: mistyped.call.name };
}

/** Advice on the calls that are never scored, and on results that nobody asked for. */
export function callAdvice(trial: Trial): Advice[] {
  const all = trial.plan.runs.flatMap((run) => exchangesOf(trial, run));
  // A function that fails on scored calls fails on the odd ones for the same cause, which is told once.
  const broken = new Set(
    all.flatMap(({ run, call, seen }) => (seen.problem && !run.advice ? [call.name] : [])),
  );
  const exchanges = all.filter(({ call }) => !broken.has(call.name));
  const advice = exchanges.flatMap((exchange): Advice[] => {
    const { run, call, seen } = exchange;
    const { returned = null, problem } = seen;
    if (run.advice !== undefined && (EXAMINERS.answer(exchange, trial) || isMistypedBoolean(exchange))) {
      const outcome = problem
        ? problem.kind === "exception"
          ? "fails with an error"
          : "does not finish"
        : `gives ${show(returned, trial.language)}`;
      const message = `${callText(trial, call)} ${outcome}. ${fillIn(trial, run.advice.message)}`;
      return [{ id: run.advice.id, message, location: locationOf(trial, call.name) }];
    }
    if (call.prints === undefined || call.returns !== undefined || isNothing(returned) || !seen.stdout)
      return [];
    const message = `${spell(trial, call.name)} returns a value, though its job is only to print.`;
    return [{ id: "needless-result", message, location: locationOf(trial, call.name) }];
  });
  const firsts = new Map(advice.toReversed().map((it) => [it.id, it]));
  return advice.filter((it) => firsts.get(it.id) === it);
}
