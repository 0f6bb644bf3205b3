import { compareDialogue, type Dialogue, type DialogueLeeway, transcriptOf } from "../../compare/dialogue.ts";
import { isDeliberate } from "../../compare/errors.ts";
import { compareFiles, shownFiles } from "../../compare/files.ts";
import { type Diagnosis, wentAs, withRepair } from "../../diagnosis/diagnosis.ts";
import type { Probe } from "../../diagnosis/repair/search.ts";
import { callBlame } from "../../diagnosis/trace/calls.ts";
import { type Execution, isForeign } from "../../execution/execution.ts";
import { problemFailure } from "../../execution/problem.ts";
import { profileOf } from "../../languages/profile.ts";
import { showText } from "../../languages/show.ts";
import { END_OF_INPUT, type Observation } from "../../model/observation.ts";
import type { Rule } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import type { Failure } from "../../model/report.ts";
import type { Scenario } from "../../model/scenario.ts";
import { plural } from "../../model/text.ts";
import { failed, type Kind, PASSED } from "../kind.ts";

export interface ProgramRule {
  kind: "program";
  runs: ProgramRun[];
  leeway: DialogueLeeway;
}

export interface ProgramRun {
  input: string[];
  args: string[];
  files: Record<string, string>;
  swapsChunks?: boolean;
  expected: Dialogue & {
    written: NonNullable<Observation["written"]>;
    fails: boolean;
    /** It says why on standard error, so a student may word that freely, on either stream. */
    explainsFailure: boolean;
  };
}

export const scenarioOf: (run: Omit<ProgramRun, "expected">) => Scenario = remembered(
  ({ input, args, files, swapsChunks }: Omit<ProgramRun, "expected">): Scenario => ({
    do: "main",
    input,
    args,
    files,
    swapsChunks,
  }),
);

export const PROGRAM: Kind<ProgramRule> = {
  files: ({ runs }) => runs.flatMap(({ files, expected }) => Object.keys({ ...files, ...expected.written })),
  async observe(runner, checks) {
    for (const { id, rule } of checks) {
      for (const way of waysOf(runner.execution, id, rule)) {
        for (const [index, run] of way.rule.runs.entries()) {
          const [seen] = (await runner.runAlone(`${way.id} ${index}`, scenarioOf(run)))?.observations ?? [];
          if (!seen || faultOf(runner.execution, rule, run, seen) !== undefined) break;
        }
        if (firstFault(runner.execution, way) === undefined) break;
      }
    }
  },
  judge(execution, check) {
    const faults = waysOf(execution, check.id, check.rule).map((way) => firstFault(execution, way));
    if (!faults.every((it) => it !== undefined)) return PASSED;
    // The way that gets further is the one that the program was written for.
    const { rule, run, seen, fault } = faults.reduce((best, it) => (it.index > best.index ? it : best));
    if (!seen || !fault) return { is: "blocked" };
    // How much a stopped program had printed tells nothing.
    const transcript = seen.problem?.kind === "timeout" ? typedIn(run) : transcriptOf(seen);
    const failure = {
      ...fault,
      call: commandOf(execution, run),
      transcript: shownFiles(run.files) + transcript || undefined,
    };
    return failed(failure, {
      origin: { of: "file", problem: seen.problem },
      symptom: { values: [seen.stdout ?? ""] },
      explain: (diagnosis) => explain(diagnosis, rule, run, seen),
    });
  },
};

interface Way {
  id: string;
  rule: ProgramRule;
}

const READS_CHUNKS = /["'`](data|readable)["'`]|\bof\s+(process\.)?stdin\b/;

/** Node gives a chunk for each line at a terminal, and one for all from a pipe. A program may be written for either. */
function waysOf({ language, evidence }: Execution, id: string, rule: ProgramRule): Way[] {
  const texts = language === "python" ? [] : Object.values(evidence.outline.texts);
  if (!texts.some((text) => READS_CHUNKS.test(text))) return [{ id, rule }];
  const runs = rule.runs.map((run) => ({ ...run, swapsChunks: true }));
  return [
    { id, rule },
    { id: `${id} swapped`, rule: { ...rule, runs } },
  ];
}

/** The first run that failed, or was not made. */
function firstFault(execution: Execution, { id, rule }: Way) {
  for (const [index, run] of rule.runs.entries()) {
    const [seen] = execution.evidence.results[`${id} ${index}`]?.observations ?? [];
    const fault = seen ? faultOf(execution, rule, run, seen) : undefined;
    if (!seen || fault) return { rule, index, run, seen, fault };
  }
  return undefined;
}

export function faultOf(
  execution: Execution,
  rule: ProgramRule,
  run: ProgramRun,
  seen: Observation,
): Failure | undefined {
  const { expected } = run;
  const { exitCode = 0 } = seen;
  // Node ends quietly on an open question, which is right where the reference reads to the end too.
  const mayWait = execution.language !== "python" && expected.reads?.some((it) => it.line === END_OF_INPUT);
  const problem = mayWait && seen.problem?.kind === "input" ? undefined : seen.problem;
  if (problem?.kind === "input") {
    const given = run.input.length === 0 ? "none" : `only ${plural(run.input.length, "line")}`;
    const message = `The program asked for more input than there is: this run has ${given}.`;
    return { ...problemFailure(execution, problem, "The program"), message };
  }
  // An error that the program raises on purpose is one way to exit with a failure.
  if (problem !== undefined && !(expected.fails && isDeliberate(problem, execution.evidence.outline.texts)))
    return problemFailure(execution, problem, "The program");
  const fails = problem !== undefined || exitCode !== 0;
  const wrongExit: Failure = {
    kind: "wrong-exit",
    message: fails
      ? "The program exited with a failure."
      : `The program should have exited with a failure, as ${execution.language === "python" ? "sys" : "process"}.exit(1) does.`,
    expected: fails ? "status 0" : "any status but 0",
    actual: `status ${exitCode}`,
  };
  if (fails !== expected.fails && expected.fails) return wrongExit;
  const leeway = { ...rule.leeway, isForeign: isForeign(execution) };
  return (
    outputFault(rule, run, seen, leeway) ??
    compareFiles(run.files, expected.written, seen.written ?? {}, leeway) ??
    (fails === expected.fails ? undefined : wrongExit)
  );
}

function outputFault(
  { runs }: ProgramRule,
  { expected }: ProgramRun,
  seen: Observation,
  leeway: DialogueLeeway,
): Failure | undefined {
  const all = runs.map((it) => it.expected);
  const compare = (stdout: string): Failure | undefined =>
    compareDialogue(expected, { ...seen, stdout }, { ...leeway, mayGoOn: expected.explainsFailure }, all);
  const { stdout = "", stderr = "" } = seen;
  const fault = compare(stdout);
  // Why a program fails may be said on either stream.
  return fault && expected.fails ? compare(stdout + stderr) && fault : fault;
}

/** What a student would type to run it. */
export function commandOf({ entry, language }: Execution, { args }: Pick<ProgramRun, "args">): string {
  const words = [entry, ...args].map((word) => (/^[\w./=+-]+$/.test(word) ? word : showText(word)));
  return [profileOf(language).command, ...words].join(" ");
}

function typedIn({ input }: ProgramRun): string {
  return input.map((line) => `${line}⏎\n`).join("");
}

async function explain(
  diagnosis: Diagnosis,
  rule: ProgramRule,
  run: ProgramRun,
  seen: Observation,
): Promise<Failure | undefined> {
  const { execution, recorder, failure } = diagnosis;
  const recording = await recorder.alone(scenarioOf(run), [], seen);
  if (!wentAs(recording, seen)) return undefined;
  const blame = callBlame(execution, recording, failure, seen, {});
  const others = execution.plan.checks.flatMap((it) => (isProgramRule(it.rule) ? it.rule : []));
  const probes = [rule, ...others].flatMap((it) =>
    it.runs.map((own) => [own, probeOf(execution, it, own)] as const),
  );
  return withRepair(diagnosis, recording, blame, [
    ...new Map([[run, probeOf(execution, rule, run)], ...probes]).values(),
  ]);
}

function isProgramRule(rule: Rule): rule is ProgramRule {
  return rule.kind === "program";
}

function probeOf(execution: Execution, rule: ProgramRule, run: ProgramRun): Probe {
  return {
    scenario: scenarioOf(run),
    passes: ([seen]) =>
      seen !== undefined && (seen.problem ? run.expected.fails : !faultOf(execution, rule, run, seen)),
  };
}
