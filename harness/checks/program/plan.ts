// Asks the reference what a program does: in an author's cases, and in cases near those.
import { GraderFault } from "../../model/fault.ts";
import { END_OF_INPUT, type Observation } from "../../model/observation.ts";
import type { Plan, Rule } from "../../model/plan.ts";
import { byId } from "../../model/remembered.ts";
import { byteLength, plural } from "../../model/text.ts";
import type { Value } from "../../model/value.ts";
import type { Nearby, Planning } from "../check.ts";
import { nearbyCases } from "../nearby.ts";
import { MOST_OUTPUT_BYTES, type Reference } from "../reference.ts";
import { commandOf, faultOf, type ProgramRule, type ProgramRun, scenarioOf } from "./judge.ts";

/** Each takes a sandbox of its own. */
const NEARBY_CASES = 30;

export async function answer(
  reference: Reference,
  question: Omit<ProgramRun, "expected">,
): Promise<ProgramRun> {
  const [seen = {}] = await reference.alone(scenarioOf(question));
  const { stdout, stderr, reads, written = {}, exitCode = 0, problem } = seen;
  const input = question.input.length > 0 ? ` with the input ${JSON.stringify(question.input)}` : "";
  const what = `\`${commandOf(reference.execution, question)}\`${input}`;
  if (problem?.kind === "input")
    throw new Error(
      `the reference, as ${what}, asks for more than ${plural(question.input.length, "line")}: ${lastLine(seen)}`,
    );
  if (problem !== undefined)
    throw new Error(
      `${reference.describe(problem, `the reference, as ${what},`)} If it is meant to fail, let it exit with a status`,
    );
  if (byteLength(stdout ?? "") > MOST_OUTPUT_BYTES)
    throw new Error(`the reference, as ${what}, prints more than ${MOST_OUTPUT_BYTES} bytes`);
  const fails = exitCode !== 0;
  return {
    ...question,
    expected: { stdout, reads, written, fails, explainsFailure: fails && Boolean(stderr) },
  };
}

function lastLine({ stdout = "", reads = [] }: Observation): string {
  const typed = reads.filter(({ line }) => line !== END_OF_INPUT);
  return JSON.stringify(stdout.slice(typed.at(-1)?.at).split("\n").at(-1));
}

const isProgramRule = (rule: Rule | undefined): rule is ProgramRule => rule?.kind === "program";

/** Varies the arguments and the lines that are typed. The files stay as they are. */
export async function nearbyRuns(
  { id, reference, random }: Planning,
  plan: Plan,
): Promise<Nearby | undefined> {
  const { rule, file } = byId(plan.checks).get(id) ?? {};
  if (!isProgramRule(rule)) return undefined;
  const all = plan.checks.flatMap((it) => (it.file === file && isProgramRule(it.rule) ? it.rule.runs : []));
  const runs: ProgramRun[] = [];
  // Cases of one shape are likely to give each line the same meaning.
  const shapeOf = ({ args, input, files }: ProgramRun): string =>
    JSON.stringify([args.length, input.length, files]);
  const shapes = new Map(rule.runs.map((run) => [shapeOf(run), run]));
  for (const [shape, { args, files }] of shapes) {
    const [seeds = [], known = []] = [rule.runs, all].map((some) =>
      some.filter((it) => shapeOf(it) === shape).map(wordsOf),
    );
    for (const varied of nearbyCases(seeds, known, random, Math.ceil(NEARBY_CASES / shapes.size))) {
      const words = varied.map(String);
      const question = { args: words.slice(0, args.length), input: words.slice(args.length), files };
      // A case that the reference does not survive is outside the task.
      const run = await answer(reference, question).catch((error) =>
        error instanceof GraderFault ? Promise.reject(error) : undefined,
      );
      if (run !== undefined) runs.push(run);
    }
  }
  const near = { ...rule, runs: [...rule.runs, ...runs] };
  return {
    cases: runs.map((run) => ({
      shown: [commandOf(reference.execution, run), ...run.input.map((line) => `${line}⏎`)].join(" "),
      source: sourceOf(run),
    })),
    async wrongIn(runner) {
      const wrong: number[] = [];
      for (const [index, run] of runs.entries()) {
        const [seen] = (await runner.runAlone(`near ${id} ${index}`, scenarioOf(run)))?.observations ?? [];
        if (seen && faultOf(runner.execution, near, run, seen)) wrong.push(index);
      }
      return wrong;
    },
  };
}

function wordsOf({ args, input }: ProgramRun): Value[] {
  return [...args, ...input].map((word) =>
    String(Number(word)) === word && Number.isFinite(Number(word)) ? Number(word) : word,
  );
}

function sourceOf({ input, args, files }: ProgramRun): string {
  const given = Object.entries({ input, args, files }).filter(([, it]) => Object.keys(it).length > 0);
  return `{ ${given.map(([key, it]) => `${key}: ${JSON.stringify(it)}`).join(", ")} }`;
}
