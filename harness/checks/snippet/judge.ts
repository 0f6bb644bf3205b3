import { showPair } from "../../compare/contrast.ts";
import { compareDialogue, type Dialogue, transcriptOf } from "../../compare/dialogue.ts";
import { isMeantError, messageOfError } from "../../compare/errors.ts";
import { compareFiles, shownFiles } from "../../compare/files.ts";
import { residueOf } from "../../compare/numbers.ts";
import { type Leeway, matches } from "../../compare/values.ts";
import { type Diagnosis, wentAs, withRepair } from "../../diagnosis/diagnosis.ts";
import type { Probe } from "../../diagnosis/repair/search.ts";
import { callBlame } from "../../diagnosis/trace/calls.ts";
import { afterEarlier } from "../../diagnosis/trace/fields.ts";
import { type Execution, isForeign } from "../../execution/execution.ts";
import { problemFailure } from "../../execution/problem.ts";
import { profileOf } from "../../languages/profile.ts";
import { describeType, show, showText } from "../../languages/show.ts";
import { GraderFault } from "../../model/fault.ts";
import { type Dialect, dialectOf } from "../../model/language.ts";
import type { Observation } from "../../model/observation.ts";
import type { Failure } from "../../model/report.ts";
import type { Scenario } from "../../model/scenario.ts";
import { isInstance, isNothing, type Value } from "../../model/value.ts";
import { failed, type Kind, PASSED } from "../kind.ts";
import { camelCase, snakeCase } from "../names.ts";

export interface SnippetRule extends Pick<Leeway, "tolerance" | "anyOrder" | "inOrder"> {
  kind: "snippet";
  statements: Partial<Record<Dialect, string[]>>;
  input?: string[];
  /** The text of each file that lies in the working folder, by its name. */
  files?: Record<string, string>;
  /** What the reference did at each statement. */
  answers: Answer[];
}

export interface Answer extends Dialogue, Pick<Observation, "written"> {
  /** Absent when the value is not scored. */
  returns?: Value;
  /** It printed nothing, but calls a function of the reference's that can print. */
  isSilent?: boolean;
  raises?: { name?: string; message?: string };
}

export const IMPORT: Scenario = { do: "import" };

export function scenarioOf(
  { statements, input, files }: Pick<SnippetRule, "statements" | "input" | "files">,
  dialect: Dialect,
  count?: number,
): Scenario {
  return {
    do: "evaluate",
    statements: statements[dialect]?.slice(0, count) ?? [],
    input,
    files,
    survivesErrors: true,
  };
}

/** A name that is no attribute and no keyword argument, or else a string, which is passed over. */
const NAME_OR_STRING = /(["'`])(?:\\.|(?!\1).)*\1|(?<![\w$]|(?<!\.)\.)[a-z]\w*\b(?!\s*=[^=])/g;

/** As with `calls`, a function is found in camelCase or snake_case. */
function respelt({ evidence, language }: Execution, rule: SnippetRule): SnippetRule {
  const own = evidence.outline.definitions
    .filter((it) => it.isTopLevel && it.isFunction)
    .map((it) => it.name);
  const spelt = (word: string): string =>
    [word, camelCase(word), snakeCase(word)].find((it) => own.includes(it)) ?? word;
  const dialect = dialectOf(language);
  const statements = rule.statements[dialect]?.map((it) => it.replace(NAME_OR_STRING, spelt));
  return { ...rule, statements: { [dialect]: statements } };
}

export const SNIPPET: Kind<SnippetRule> = {
  files: ({ files, answers }) => Object.keys({ ...files, ...writtenIn(answers) }),
  async observe(runner, checks) {
    const dialect = dialectOf(runner.execution.language);
    for (const { id, rule } of checks) {
      if (rule.statements[dialect] === undefined) {
        const message = `This assignment has no checks for ${runner.execution.entry}'s language. Hand it in in the language that the assignment uses.`;
        throw new GraderFault("usage", message);
      }
      // Each starts from a new import, so that what a class keeps cannot carry over.
      await runner.runAlone(id, scenarioOf(respelt(runner.execution, rule), dialect), [IMPORT]);
    }
  },
  judge(execution, { id, rule: planned }) {
    const rule = respelt(execution, planned);
    const observations = execution.evidence.results[id]?.observations ?? [];
    for (const [index, answer] of rule.answers.entries()) {
      const seen = observations[index];
      if (!seen) return { is: "blocked" };
      const [ours = {}, theirs = {}] = [rule.answers, observations].map((all) =>
        writtenIn(all.slice(0, index + 1)),
      );
      const fault = faultOf(execution, rule, answer, seen) ?? compareFiles(rule.files ?? {}, ours, theirs);
      if (fault === undefined) continue;
      const statements = rule.statements[dialectOf(execution.language)]?.slice(0, index + 1) ?? [];
      const transcript = statements
        .map((it, at) => echo(execution, it, observations[at], at < index))
        .join("");
      return failed(
        { ...fault, transcript: shownFiles(rule.files) + transcript },
        {
          origin: { of: "file", problem: seen.problem },
          symptom: { values: [seen.returned ?? null] },
          explain: (diagnosis) => explain(diagnosis, rule, index, seen),
        },
      );
    }
    return PASSED;
  },
};

/** The files as these statements leave them. */
function writtenIn(statements: (Pick<Observation, "written"> | null)[]): NonNullable<Observation["written"]> {
  return Object.fromEntries(statements.flatMap((it) => Object.entries(it?.written ?? {})));
}

const SUBJECT = "The last statement";

function faultOf(
  execution: Execution,
  rule: SnippetRule,
  answer: Answer,
  seen: Observation,
): Failure | undefined {
  const { raises, returns } = answer;
  if (raises === undefined && seen.problem !== undefined)
    return problemFailure(execution, seen.problem, SUBJECT);
  return (
    (raises && errorFault(execution, raises, seen)) ??
    (returns === undefined ? undefined : valueFault(execution, rule, returns, seen.returned ?? null)) ??
    // As with `calls`, what a statement prints is scored only where the reference prints, or might have.
    (answer.stdout || answer.isSilent
      ? compareDialogue(answer, seen, { isForeign: isForeign(execution) }, rule.answers)
      : undefined)
  );
}

function errorFault(
  execution: Execution,
  raises: NonNullable<Answer["raises"]>,
  seen: Observation,
): Failure | undefined {
  const { language, evidence } = execution;
  const { problem, returned = null } = seen;
  const name = isForeign(execution) ? undefined : raises.name;
  const expected = name ?? "an error";
  if (problem === undefined) {
    const message = `${SUBJECT} should have stopped with an error.`;
    return {
      kind: "wrong-value",
      message,
      expected,
      actual: isNothing(returned) ? "no error" : show(returned, language),
    };
  }
  const failure = problemFailure(execution, problem, SUBJECT);
  if (!isMeantError(problem, name, evidence.outline.texts))
    return { ...failure, expected, actual: problem.types?.[0] ?? "(no result)" };
  const words = messageOfError(problem);
  if (raises.message === undefined || words === raises.message) return undefined;
  const message = "The error has the wrong message.";
  return {
    ...failure,
    kind: "wrong-value",
    message,
    expected: showText(raises.message),
    actual: showText(words),
  };
}

function valueFault(execution: Execution, rule: SnippetRule, wanted: Value, got: Value): Failure | undefined {
  const { language } = execution;
  const dialect = dialectOf(language);
  const { tolerance, anyOrder, inOrder, answers } = rule;
  const leeway: Leeway = {
    tolerance,
    anyOrder,
    inOrder,
    residue: residueOf(answers.map(({ returns = null }) => returns)),
    tuplesAreLists: isForeign(execution) || !profileOf(dialect).hasTuples,
    nullIsUndefined: isForeign(execution) || !profileOf(dialect).hasUndefined,
  };
  if (matches(got, wanted, leeway)) return undefined;
  const [kind, found] = [wanted, got].map((it) => describeType(it, language));
  const pair = isInstance(wanted)
    ? { expected: kind, actual: show(got, language) }
    : showPair(wanted, got, language, (a, b) => matches(a, b, leeway));
  return kind === found
    ? { kind: "wrong-value", message: `${SUBJECT} has the wrong value.`, ...pair }
    : { kind: "wrong-type", message: `${SUBJECT} gives ${found}, not ${kind}.`, ...pair };
}

/** A statement as an interactive session shows it. */
function echo(
  { language }: Execution,
  statement: string,
  seen: Observation | null | undefined,
  showsResult: boolean,
): string {
  const { returned = null, problem } = seen ?? {};
  const result =
    problem?.detail ?? (isNothing(returned) || isInstance(returned) ? "" : show(returned, language));
  const printed = problem?.kind === "timeout" ? "" : transcriptOf(seen ?? {}).replace(/\n$/, "");
  const typed = `${profileOf(language).prompt} ${statement.replaceAll("\n", "\n... ")}`;
  return `${[typed, printed, showsResult && result].filter(Boolean).join("\n")}\n`;
}

function probeOf(execution: Execution, rule: SnippetRule): Probe {
  const isRight = (answer: Answer, seen: Observation | undefined): boolean =>
    seen !== undefined &&
    (seen.problem
      ? answer.raises !== undefined
      : !faultOf(execution, rule, answer, seen) &&
        !compareFiles({}, answer.written ?? {}, seen.written ?? {}));
  return {
    scenario: scenarioOf(respelt(execution, rule), dialectOf(execution.language)),
    passes: (observations) => rule.answers.every((answer, index) => isRight(answer, observations[index])),
  };
}

/** Statements as one, which goes on after an error as they would. Only a scenario's last statement is recorded. */
function joined(statements: string[], rule: SnippetRule, dialect: Dialect): string {
  const guarded = (text: string): string =>
    dialect === "python"
      ? `try:\n ${text.replaceAll("\n", "\n ")}\nexcept Exception: pass`
      : `try { ${text} } catch {}`;
  const end = dialect === "python" ? "\n" : "\n;";
  return statements.map((text, index) => (rule.answers[index]?.raises ? guarded(text) : text)).join(end);
}

async function explain(
  diagnosis: Diagnosis,
  rule: SnippetRule,
  index: number,
  seen: Observation,
): Promise<Failure | undefined> {
  const { execution, recorder, failure } = diagnosis;
  const dialect = dialectOf(execution.language);
  const last = await recorder.alone(scenarioOf(rule, dialect, index + 1), [IMPORT], seen);
  if (!wentAs(last, seen)) return undefined;
  const before = [joined(rule.statements[dialect]?.slice(0, index) ?? [], rule, dialect)];
  const earlier =
    index === 0
      ? undefined
      : await recorder.alone(scenarioOf({ ...rule, statements: { [dialect]: before } }, dialect), [IMPORT]);
  const own = callBlame(execution, last, failure, seen, rule.answers[index] ?? {});
  const { recording, blame } = afterEarlier(
    execution,
    earlier?.isCut ? [] : (earlier?.steps ?? []),
    last,
    own,
  );
  const others = execution.plan.checks.flatMap((it) =>
    it.rule.kind === "snippet" ? (it.rule as SnippetRule) : [],
  );
  const probes = [...new Set([rule, ...others])].map((it) => probeOf(execution, it));
  return withRepair(diagnosis, recording, blame, probes);
}
