import type { Witness } from "../../model/assignment.ts";
import type { Observation } from "../../model/observation.ts";
import type { Aspect, CallRule, PlannedCall, Run } from "../../model/plan.ts";
import type { Advice, Failure } from "../../model/report.ts";
import { isNothing, matches } from "../../model/value.ts";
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
  const observations = trial.evidence.runs[run.id] ?? [];
  return run.calls
    .map((call, index) => ({ run, call, seen: observations[index] }))
    .filter((exchange): exchange is Exchange => Boolean(exchange.seen));
}

export function judgeCalls(trial: Trial, rule: CallRule): Outcome {
  const runs = trial.plan.runs.filter((run) => rule.runs.includes(run.id));
  const byRun = runs.map((run) => exchangesOf(trial, run));
  const faultOf = (exchange: Exchange): ReturnType<Examiner> =>
    rule.aspects.reduce<ReturnType<Examiner>>(
      (found, aspect) => found ?? EXAMINERS[aspect](exchange, trial),
      undefined,
    );
  const first = (test: (exchange: Exchange) => unknown): Exchange | undefined =>
    byRun.map((exchanges) => exchanges.find(test)).find(Boolean);

  const faulty = first(faultOf);
  const failure = faulty && faultOf(faulty)?.();
  if (faulty !== undefined && failure !== undefined) {
    const witness = (it: Exchange): Witness => ({
      call: it.call,
      seen: it.seen,
      wrong: Boolean(faultOf(it)),
    });
    const symptom = { failing: witness(faulty), witnesses: byRun.flat().map(witness) };
    return failed(inContext(trial, failure, faulty), symptom);
  }
  for (const { id, calls } of runs) {
    const seen = trial.evidence.runs[id] ?? [];
    const unanswered = calls.find((_, index) => !seen[index] || seen[index].problem !== undefined);
    if (unanswered !== undefined) return { is: "blocked", name: unanswered.name };
  }
  const mistyped = rule.aspects.includes("answer") ? first(isMistypedBoolean) : undefined;
  return mistyped === undefined ? PASSED : { is: "deferred", name: mistyped.call.name };
}

/** A failure with the call that showed it, and what that printed. */
function inContext(trial: Trial, failure: Failure, { call, seen }: Exchange): Failure {
  return {
    ...failure,
    message: call.context === undefined ? failure.message : `${call.context}: ${failure.message}`,
    call: callText(trial, call),
    printed: printedBy(seen),
    location: failure.location ?? locationOf(trial, call.name),
  };
}

/** Advice on the calls that are never scored, and on results that nobody asked for. */
export function callAdvice(trial: Trial): Advice[] {
  const { runs } = trial.plan;
  // A function that fails on scored calls fails on the odd ones for the same cause, which is told once.
  const broken = runs.flatMap(({ id, calls, advice }) => {
    const seen = trial.evidence.runs[id] ?? [];
    return advice === undefined && seen.at(-1)?.problem ? [calls[seen.length - 1]?.name] : [];
  });
  const advice = runs
    .filter((run) => run.advice !== undefined || run.calls[0]?.prints !== undefined)
    .flatMap((run) => exchangesOf(trial, run))
    .filter(({ call }) => !broken.includes(call.name))
    .flatMap((exchange) => oddCallAdvice(trial, exchange) ?? needlessResultAdvice(trial, exchange) ?? []);
  return advice.filter(({ id }, index) => advice.findIndex((it) => it.id === id) === index);
}

function oddCallAdvice(trial: Trial, exchange: Exchange): Advice | undefined {
  const { run, call, seen } = exchange;
  if (run.advice === undefined || !(EXAMINERS.answer(exchange, trial) || isMistypedBoolean(exchange)))
    return undefined;
  let outcome = `gives ${show(seen.returned ?? null, trial.language)}`;
  if (seen.problem) outcome = seen.problem.kind === "exception" ? "fails with an error" : "does not finish";
  const message = `${callText(trial, call)} ${outcome}. ${fillIn(trial, run.advice.message)}`;
  return { id: run.advice.id, message, location: locationOf(trial, call.name) };
}

function needlessResultAdvice(trial: Trial, { call, seen }: Exchange): Advice | undefined {
  const onlyPrints = call.prints !== undefined && call.returns === undefined;
  if (!onlyPrints || isNothing(seen.returned ?? null) || !seen.stdout) return undefined;
  const message = `${spell(trial, call.name)} returns a value, though its job is only to print.`;
  return { id: "needless-result", message, location: locationOf(trial, call.name) };
}
