// The statements that run a test file. Neither it nor its runner is run as a file of the submission, so a student's
// copy is never used, and every location and trace is in the student's own code.
import posix from "path-browserify";
import type { Execution } from "../../execution/execution.ts";
import { type Assignment, stemOf } from "../../model/assignment.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { Scenario } from "../../model/scenario.ts";
import { decodeText } from "../../source/decode.ts";
import { type Listed, listingOf, type Outcome, outcomeOf } from "./outcome.ts";
import { runnerOf, type TestRule } from "./rule.ts";

type TestFile = Pick<TestRule, "file" | "dialect">;

/** Statements that start the runner, load the file and list its tests. */
const OPENING = 3;

export function providedText({ provided = {} }: Assignment, name: string): string {
  return decodeText(Uint8Array.from(atob(provided[name] ?? ""), (byte) => byte.charCodeAt(0))) ?? "";
}

function openingOf({ assignment, entry }: Execution, { file, dialect }: TestFile): string[] {
  const runner = assignment.carried?.[runnerOf(dialect)] ?? "";
  const [text, stem, name] = [providedText(assignment, file), assignment.stems[0], posix.basename(entry)];
  const args = (...values: unknown[]): string => values.map((it) => JSON.stringify(it)).join(", ");
  if (dialect === "script")
    return [runner.replace("__ARGUMENTS__", () => args(stem, name, text)), text, "await __suite.listing()"];
  const helpers = Object.keys(assignment.provided ?? {})
    .filter((it) => /^\w+\.py$/.test(it) && it !== file)
    .map((it) => [stemOf(it), providedText(assignment, it)]);
  return [
    runner,
    `__suite = __runner.Suite(${args(file, text, Object.fromEntries(helpers), stem, name)})`,
    "__suite.listing()",
  ];
}

/** What comes before `scenarioOf`. */
export function preludeOf({ assignment }: Execution): Scenario[] {
  return assignment.start?.skipsImport ? [] : [{ do: "import" }];
}

/** Runs these tests in turn. To be recorded, it `endsWithRun` of the last. */
export function scenarioOf(
  execution: Execution,
  file: TestFile,
  indexes: number[],
  endsWithRun = false,
): Scenario {
  const awaiting = file.dialect === "script" ? "await " : "";
  const runs = indexes.flatMap((index) => [`${awaiting}__suite.run(${index})`, "__suite.report()"]);
  const statements = [...openingOf(execution, file), ...(endsWithRun ? runs.slice(0, -1) : runs)];
  return { do: "evaluate", statements, survivesErrors: true };
}

export interface Ran {
  /** Why the file did not load. */
  problem?: Problem;
  listing: Listed[];
  /** For each test that was begun, with the observation of its run. */
  tests: { outcome: Outcome; seen: Observation }[];
}

export function ranOf(observations: (Observation | null)[]): Ran {
  const opening = observations.slice(0, OPENING);
  const problem = opening.find((it) => it?.problem)?.problem;
  const rest = problem === undefined ? observations.slice(OPENING) : [];
  // The time for all statements may end between a test and its report.
  const begun = rest.flatMap((seen, at) => (at % 2 === 0 && (seen?.problem || rest[at + 1]) ? [at] : []));
  return {
    problem,
    listing: listingOf(opening[OPENING - 1]),
    tests: begun.map((at) => ({ outcome: outcomeOf(rest[at] ?? {}, rest[at + 1]), seen: rest[at] ?? {} })),
  };
}
