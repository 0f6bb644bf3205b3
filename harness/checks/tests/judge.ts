import type { Execution } from "../../execution/execution.ts";
import type { Origin } from "../../execution/origin.ts";
import { outputOf, problemFailure } from "../../execution/problem.ts";
import type { Runner } from "../../execution/runner.ts";
import { GraderFault } from "../../model/fault.ts";
import { dialectOf } from "../../model/language.ts";
import type { Problem } from "../../model/observation.ts";
import type { PlannedCheck } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import type { Result } from "../../model/scenario.ts";
import { plural } from "../../model/text.ts";
import { failed, type Kind, type Outcome, PASSED } from "../kind.ts";
import { explain } from "./explain.ts";
import { faultOf, LANGUAGE_NAMES } from "./failure.ts";
import type { TestRule } from "./rule.ts";
import { preludeOf, type Ran, ranOf, scenarioOf } from "./statements.ts";

type Test = PlannedCheck<TestRule>;

/** A test that hangs or exits ends its sandbox. The score is then 0, and the rest is only run for feedback. */
const MOST_SANDBOXES = 3;
const OUT_OF_TIME: Problem = { kind: "timeout", detail: "total" };

const ABSENT =
  /(?:cannot import name '|module '\w+' has no attribute '|^ReferenceError: (?=\w+ is not defined, or))(\w+)/;

const ranIn = remembered(({ observations }: Result) => ranOf(observations));

/** The tests of each file, in the order in which they run. */
const filesOf = remembered((checks: PlannedCheck[]) => {
  const files = new Map<string, Test[]>();
  const all = checks.filter((it): it is Test => it.rule.kind === "tests");
  for (const it of all.toSorted((a, b) => a.rule.index - b.rule.index))
    files.set(it.rule.file, [...(files.get(it.rule.file) ?? []), it]);
  return files;
});

/** A sandbox's result is kept under the id of the first test that it was to run. */
async function runFile(runner: Runner, tests: Test[]): Promise<void> {
  const { execution } = runner;
  let rest = tests;
  for (let left = MOST_SANDBOXES; left > 0 && rest[0] !== undefined; left--) {
    const { id, rule } = rest[0];
    if (rule.dialect !== dialectOf(execution.language)) {
      const message = `The tests of this assignment are in ${LANGUAGE_NAMES[rule.dialect]}, so they cannot check ${execution.entry}. Hand the work in in that language.`;
      throw new GraderFault("usage", message);
    }
    const indexes = rest.map((it) => it.rule.index);
    const result = await runner.runAlone(id, scenarioOf(execution, rule, indexes), preludeOf(execution));
    const ran = result === undefined ? [] : ranIn(result).tests;
    const { kind } = ran.at(-1)?.outcome.problem ?? {};
    // After a lack, a test that builds on this one could fail through no fault of the student's.
    if (kind === undefined || ["exception", "unsupported", "missing-package"].includes(kind)) return;
    rest = rest.slice(ran.length);
  }
}

function judgeTest(execution: Execution, check: Test): Outcome {
  const { plan, evidence } = execution;
  const tests = filesOf(plan.checks).get(check.rule.file) ?? [];
  const upToIt = tests.filter(({ rule }) => rule.index <= check.rule.index);
  const batch = upToIt.slice(upToIt.findLastIndex(({ id }) => evidence.results[id]));
  const result = evidence.results[batch[0]?.id ?? ""];
  if (result === undefined) return { is: "blocked" };
  const ran = ranIn(result);
  const opening = openingFault(execution, check.rule, ran);
  if (opening !== undefined) return batch.length === 1 ? opening : { is: "blocked", by: batch[0]?.id };

  const { outcome, seen } = ran.tests[batch.length - 1] ?? {};
  if (outcome === undefined || seen === undefined) {
    const stop = ran.tests.at(-1)?.outcome.problem;
    const cause =
      batch[stop === undefined || stop.kind === "exception" ? ran.tests.length : ran.tests.length - 1];
    if (cause !== check && cause?.id !== check.id) return { is: "blocked", by: cause?.id };
    return failed(problemFailure(execution, OUT_OF_TIME, "The test"));
  }
  const fault = faultOf(execution, check.rule, outcome);
  if (fault === undefined) return PASSED;
  const indexes = batch.map(({ rule }) => rule.index);
  return failed(
    { ...fault.failure, ...outputOf(seen) },
    {
      origin: originOf(outcome.problem),
      explain: (diagnosis) => explain(diagnosis, check.rule, indexes, fault, seen),
    },
  );
}

/** A name that the tests miss in the student's file gets the hints of any required name. */
function originOf(problem: Problem | undefined): Origin {
  const name = problem?.location ? undefined : ABSENT.exec(problem?.detail ?? "")?.[1];
  return name === undefined ? { of: "file", problem } : { of: "name", name };
}

function openingFault(
  execution: Execution,
  { file, total }: TestRule,
  { problem, listing }: Ran,
): Outcome | undefined {
  if (problem !== undefined)
    return failed(problemFailure(execution, problem, `Loading ${file} with your code`), {
      origin: originOf(problem),
    });
  if (listing.length === total) return undefined;
  const message = `With your code, ${file} makes ${plural(listing.length, "test")}. With a right solution, it makes ${total}.`;
  return failed({ kind: "wrong-value", message });
}

/** A sentence for each test file that has tests which are not run. */
export function skippedIn(checks: PlannedCheck[]): { id: string; message: string }[] {
  return [...filesOf(checks)].flatMap(([file, tests]) => {
    const titles = tests.flatMap(({ rule }) => rule.skipped ?? []);
    const message = `${file} skips ${plural(titles.length, "test")}, which no score depends on: ${titles.join("; ")}.`;
    return titles.length > 0 ? [{ id: "skipped-tests", message }] : [];
  });
}

export const TESTS: Kind<TestRule> = {
  async observe(runner) {
    for (const tests of filesOf(runner.execution.plan.checks).values()) await runFile(runner, tests);
  },
  judge: judgeTest,
  advise: ({ plan }) => skippedIn(plan.checks),
};
