import { transcriptOf } from "../../compare/dialogue.ts";
import { shownFiles } from "../../compare/files.ts";
import { type Execution, fillIn, locationOf, spell } from "../../execution/execution.ts";
import { outputOf } from "../../execution/problem.ts";
import { show } from "../../languages/show.ts";
import type { Witness } from "../../model/hint.ts";
import type { Observation } from "../../model/observation.ts";
import { namesOf, type PlannedCall, type Run } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import type { Advice, Failure } from "../../model/report.ts";
import { isNothing, withBareNumbers } from "../../model/value.ts";
import { failed, type Kind, type Outcome, PASSED } from "../kind.ts";
import { callText, EXAMINERS, isMistypedBoolean, isPlainlyRight } from "./aspects.ts";
import { chanceFault } from "./chance.ts";
import { explainCall } from "./explain.ts";
import { type CallRule, type Exchange, type Inspector, isCallRule } from "./options.ts";
import { observationsOf, requestsOf, runsOf, unansweredIn, unaskedProblem } from "./runs.ts";
import { countWork } from "./work.ts";

const DEMANDS = { unchanged: "leaves its arguments unchanged", fresh: "returns a new list or record" };

export const CALLS: Kind<CallRule> = {
  names: (rule, plan) => [...new Set(runsOf(rule, plan).flatMap(namesOf))],
  files: (rule, plan) =>
    runsOf(rule, plan).flatMap(({ calls }) =>
      calls.flatMap(({ files, writes }) => (files ? Object.keys({ ...files, ...writes }) : [])),
    ),
  async observe(runner) {
    const { execution } = runner;
    await runner.run(execution.plan.runs.flatMap(requestsOf));
    for (const run of execution.plan.runs)
      if (run.work !== undefined && unansweredIn(execution, run) === undefined) await countWork(runner, run);
  },
  judge: (execution, { rule }) => judgeCalls(execution, rule),
  advise: callAdvice,
  demands({ aspects }, { checks }) {
    // Another check's title may say it.
    const isSaid = (demand: string): boolean =>
      checks.some(({ rule }) => isCallRule(rule) && rule.aspects.join() === demand);
    return Object.entries(DEMANDS).flatMap(([demand, words]) =>
      aspects.some((it) => it === demand) && !isSaid(demand) ? [words] : [],
    );
  },
};

function exchangesIn(
  execution: Execution,
  run: Run,
  isWanted = (_: PlannedCall, __: Observation) => true,
): Exchange[] {
  const observations = observationsOf(execution, run);
  const exchanges: Exchange[] = [];
  run.calls.forEach((call, index) => {
    const seen = observations[index];
    if (seen && isWanted(call, seen)) exchanges.push({ run, call, seen });
  });
  return exchanges;
}

/** Several checks look at each run, and most of its calls need no second look. */
const doubtfulIn = remembered((execution: Execution) =>
  remembered((run: Run) => exchangesIn(execution, run, (call, seen) => !isPlainlyRight(call, seen))),
);

function judgeCalls(execution: Execution, rule: CallRule): Outcome {
  const runs = runsOf(rule, execution.plan);
  const byRun = runs.map(doubtfulIn(execution));
  const examiners = rule.aspects.map((aspect) => EXAMINERS[aspect]);
  const faultOf = (exchange: Exchange): ReturnType<Inspector> => {
    let fault: ReturnType<Inspector>;
    for (let index = 0; index < examiners.length; index++) fault ??= examiners[index]?.(exchange, execution);
    return fault;
  };
  const first = (test: (exchange: Exchange) => unknown): Exchange | undefined =>
    byRun.map((exchanges) => exchanges.find(test)).find(Boolean);

  const faulty = first(faultOf);
  const failure = faulty && faultOf(faulty)?.();
  if (faulty !== undefined && failure !== undefined) {
    const witness = (it: Exchange): Witness => witnessOf(it, Boolean(faultOf(it)));
    const witnesses = runs.flatMap((run) => exchangesIn(execution, run)).map(witness);
    const symptom = { failing: witness(faulty), witnesses };
    const { run, call, seen } = faulty;
    return failed(inContext(execution, failure, faulty), {
      symptom,
      origin: { of: "call", name: call.name, problem: seen.problem, call, seen },
      // No one line is to blame for a slow method.
      explain:
        failure.kind === "too-much-work"
          ? undefined
          : (diagnosis) => explainCall(diagnosis, run, run.calls.indexOf(call), seen),
    });
  }
  for (const run of runs) {
    const unanswered = unansweredIn(execution, run);
    if (unanswered !== undefined) return { is: "blocked", name: unanswered.name };
  }
  for (const run of rule.aspects.includes("answer") ? runs : []) {
    const found =
      run.calls[0]?.example === undefined ? undefined : chanceFault(execution, exchangesIn(execution, run));
    if (found !== undefined) return failed(inContext(execution, found.failure, found.exchange));
  }
  const mistyped = rule.aspects.includes("answer") ? first(isMistypedBoolean) : undefined;
  return mistyped === undefined ? PASSED : { is: "deferred", name: mistyped.call.name };
}

/** A hint knows one kind of number. */
function witnessOf({ call, seen }: Exchange, wrong: boolean): Witness {
  const [{ returns, leaves }, { returned, changed }] = [call, seen];
  return {
    call: { ...call, returns: returns && withBareNumbers(returns), leaves: leaves?.map(withBareNumbers) },
    seen: {
      ...seen,
      returned: returned && withBareNumbers(returned),
      changed: changed?.map(withBareNumbers),
    },
    wrong,
  };
}

/** A failure with the call that showed it, and what that printed. */
function inContext(execution: Execution, failure: Failure, { call, seen }: Exchange): Failure {
  return {
    ...failure,
    message: call.context === undefined ? failure.message : `${call.context}: ${failure.message}`,
    call: callText(execution, call),
    ...outputOf(seen),
    ...(seen.reads?.length && { printed: undefined }),
    transcript: shownFiles(call.files) + (seen.reads?.length ? transcriptOf(seen) : "") || undefined,
    location: failure.location ?? locationOf(execution, call.name),
  };
}

/** Advice on the calls that are never scored, and on results that nobody asked for. */
function callAdvice(execution: Execution): Advice[] {
  const { runs } = execution.plan;
  // A function that fails on scored calls fails on the odd ones for the same cause, which is told once.
  const broken = new Set(
    runs.flatMap((run) => {
      const seen = observationsOf(execution, run);
      const last = run.calls[seen.length - 1];
      return run.advice === undefined && unaskedProblem(last, seen.at(-1)) ? [last?.name] : [];
    }),
  );
  const advice = runs
    .filter((run) => run.advice !== undefined || run.calls[0]?.prints !== undefined)
    .flatMap((run) => exchangesIn(execution, run))
    .filter(({ call }) => !broken.has(call.name))
    .flatMap(
      (exchange) => oddCallAdvice(execution, exchange) ?? needlessResultAdvice(execution, exchange) ?? [],
    );
  const told = new Set<string>();
  return advice.filter(({ id }) => !told.has(id) && told.add(id));
}

function oddCallAdvice(execution: Execution, exchange: Exchange): Advice | undefined {
  const { run, call, seen } = exchange;
  if (run.advice === undefined || !EXAMINERS.answer(exchange, execution)) return undefined;
  let outcome = `gives ${show(seen.returned ?? null, execution.language)}`;
  if (seen.problem) outcome = seen.problem.kind === "exception" ? "fails with an error" : "does not finish";
  const message = `${callText(execution, call)} ${outcome}. ${fillIn(execution, run.advice.message)}`;
  return { id: run.advice.id, message, location: locationOf(execution, call.name), exotic: true };
}

function needlessResultAdvice(execution: Execution, { call, seen }: Exchange): Advice | undefined {
  const onlyPrints = call.prints !== undefined && call.returns === undefined;
  if (!onlyPrints || isNothing(seen.returned ?? null) || !seen.stdout) return undefined;
  const message = `${spell(execution, call.name)} returns a value, though its job is only to print.`;
  return { id: "needless-result", message, location: locationOf(execution, call.name) };
}
