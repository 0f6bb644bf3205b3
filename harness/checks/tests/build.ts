// `tests`: each test of an instructor's test file, as a check.
import posix from "path-browserify";
import { type Assignment, stemOf } from "../../model/assignment.ts";
import { messageOf } from "../../model/fault.ts";
import { type Dialect, dialectOf } from "../../model/language.ts";
import type { Problem } from "../../model/observation.ts";
import { clip } from "../../model/text.ts";
import { formatByName } from "../../source/language.ts";
import { is, type Node } from "../../source/syntax.ts";
import { type Check, type CheckOptions, type Method, makeCheck, slugOf } from "../check.ts";
import { mistake, requireText } from "../mistake.ts";
import type { Reference } from "../reference.ts";
import { ANYTHING, fields, requireShape, TEXT } from "../shape.ts";
import { faultOf, LANGUAGE_NAMES } from "./failure.ts";
import { digestOf, type Listed, type Outcome, siteKey } from "./outcome.ts";
import { type Reading, read } from "./reading.ts";
import { runnerOf, type TestRule } from "./rule.ts";
import { preludeOf, providedText, type Ran, ranOf, scenarioOf } from "./statements.ts";

export type TestsOptions = Pick<CheckOptions, "suite" | "needs">;

const MOST_TESTS = 2000;
const MOST_NAMED = 10;
const CHANCE = /random|secrets|uuid|crypto/;
/** Under how many further seeds a test must pass, if it or the reference uses chance. */
const FURTHER_RUNS = 8;

/**
 * Makes a check of each test in a file for unittest, pytest, Vitest, Jest or node:test.
 *
 * @example tests("./test_lab.py")
 */
export function tests(path: string, options: TestsOptions = {}): Check {
  requireText("tests", "the path of its file", path, /\.(py|[cm]?[jt]s)$/);
  requireShape("tests", options, fields({ suite: TEXT, needs: ANYTHING }));
  const file = posix.basename(path.replaceAll("\\", "/"));
  const dialect = dialectOf(formatByName(file) ?? "python");
  const method: Method = {
    runs: "module",
    provides: [path],
    carries: [runnerOf(dialect)],
    startsItself: (assignment) => !importsAtOnce(assignment, file),
    // An assertion about chance holds for an honest generator, which the proof's erratic one is not.
    allowsChance: true,
    plan: async () => ({}),
    async unfold(reference) {
      const ids = new Set<string>();
      return (await rulesOf(reference, { file, dialect })).map(({ title, rule }) => {
        const usual = `${check.suite}.${clip(slugOf(title), 100).replace("…", "") || "test"}`;
        const id = ids.has(usual) ? `${usual}-${rule.index + 1}-${ids.size}` : usual;
        ids.add(id);
        const own: Method = { ...method, unfold: undefined, plan: async () => ({ rule }) };
        return { ...check, id, title, generalTitle: title, method: own };
      });
    },
  };
  const suite = file.replace(/\.\w+$/, "").replaceAll(".", "-");
  const check = makeCheck(undefined, file, method, { suite, id: slugOf(file), ...options });
  return check;
}

/** Tests of a program import it later, once they have replaced its input. */
function importsAtOnce(assignment: Assignment, file: string): boolean {
  const stem = stemOf(assignment.stems[0] ?? "").replace(/\W/g, "\\$&");
  const pattern = file.endsWith(".py")
    ? `^(from ${stem}\\b|import .*\\b${stem}\\b)|^try:\\s+(from|import) ${stem}\\b`
    : `(\\bfrom |^\\S.*\\brequire\\()["'][^"']*/${stem}(\\.\\w+)?["']`;
  return new RegExp(pattern, "m").test(providedText(assignment, file));
}

async function rulesOf(
  reference: Reference,
  { file, dialect }: { file: string; dialect: Dialect },
): Promise<{ title: string; rule: TestRule }[]> {
  const { execution } = reference;
  const wrong = (what: string): Error => mistake(file, what);
  if (dialectOf(execution.language) !== dialect)
    throw wrong(`its tests are in ${LANGUAGE_NAMES[dialect]}, and the reference ${execution.entry} is not.`);
  const text = providedText(execution.assignment, file);
  // For a lack, `describe` throws, so that another runtime is tried.
  const describe = (place: string, problem: Problem): string => {
    try {
      return reference.describe(problem, "It");
    } catch (lack) {
      throw Object.assign(Object(lack), {
        message: `${place} needs what nimgrade lacks. ${messageOf(lack)}`,
      });
    }
  };
  const run = async (indexes: number[], turn = 0): Promise<Ran> => {
    const scenario = scenarioOf(execution, { file, dialect }, indexes);
    const ran = ranOf(await reference.alone(scenario, preludeOf(execution), turn));
    if (ran.problem === undefined) return ran;
    const advice = /No module named|Cannot find/.test(ran.problem.detail)
      ? ` Tests import the student's file as ${execution.assignment.stems[0]}, and a file of yours must be listed under provided.`
      : "";
    throw wrong(`it cannot be loaded with the reference. ${describe(file, ran.problem)}${advice}`);
  };

  const { listing } = await run([]);
  if (listing.length > MOST_TESTS) throw wrong(`it has more than ${MOST_TESTS} tests, which is the limit.`);
  const active = listing.flatMap(({ isSkipped }, index) => (isSkipped ? [] : [index]));
  const [root] = await reference.parse({ text, dialect });
  if (root === undefined) throw wrong("it has a syntax error.");
  const reading = read(root, execution.assignment.stems[0] ?? "");
  const first = await run(active);
  const scored = active.flatMap((index, at) => {
    const { outcome } = first.tests[at] ?? {};
    const listed = listing[index] as Listed;
    const place = { file, dialect, index, total: listing.length };
    return outcome?.ending === "skipped"
      ? []
      : [{ ...listed, at, rule: ruleOf(place, listed, outcome, reading) }];
  });
  const skipped = listing.filter((_, index) => !scored.some(({ rule }) => rule.index === index));
  if (scored.length === 0)
    throw wrong(
      listing.length === 0 ? "it has no tests." : `all of its tests are skipped: ${named(skipped)}.`,
    );

  const requirePassing = (ran: Ran, verb: string): void => {
    const faults = scored.flatMap(({ title, at, rule }) => {
      const { outcome } = ran.tests[at] ?? {};
      if (outcome === undefined) return [];
      const limit = outcome.problem?.kind === "timeout" ? " A config's limits.loadMs can give it more." : "";
      if (outcome.problem !== undefined)
        return [`${title} ${verb}. ${describe(`${title} in ${file}`, outcome.problem)}${limit}`];
      if (outcome.ending === "passed" && outcome.sites.length === 0 && !rule.isGuard)
        return [`${title} asserts nothing, so no work could fail it. Give it an assertion, or skip it.`];
      const { message, expected, actual } = faultOf(execution, rule, outcome)?.failure ?? {};
      const values = expected === undefined ? "" : ` It expects ${expected}, and gets ${actual}.`;
      return message === undefined ? [] : [`${title} ${verb}. ${message.replaceAll("\n", " ")}${values}`];
    });
    const rest = faults.length > MOST_NAMED ? [`So it is with ${faults.length - MOST_NAMED} more.`] : [];
    if (faults.length > 0) throw wrong([...faults.slice(0, MOST_NAMED), ...rest].join("\n"));
    if (ran.tests.length < active.length)
      throw wrong("its tests take longer on the reference than limits.totalMs allows.");
  };
  requirePassing(first, "fails on the reference");
  const usesChance = CHANCE.test([text, ...Object.values(execution.evidence.outline.texts)].join());
  for (let turn = 1; usesChance && turn <= FURTHER_RUNS; turn++)
    requirePassing(await run(active, turn), "varies: with other random numbers, the reference fails it");

  return scored
    .toSorted((a, b) => (dialect === "python" ? a.line - b.line : 0))
    .map(({ title, rule }, at) => ({
      title,
      rule: at === 0 && skipped.length > 0 ? { ...rule, skipped: skipped.map((it) => it.title) } : rule,
    }));
}

function named(some: Listed[]): string {
  return some.map(({ title }) => title).join(", ");
}

function ruleOf(
  place: Pick<TestRule, "file" | "dialect" | "index" | "total">,
  { line }: Listed,
  outcome: Outcome | undefined,
  reading: Reading,
): TestRule {
  const { sites = [], wild = [], held = [], refused, ending } = outcome ?? {};
  const nodes = reading.codeOf(line);
  const isFail = (it: Node): boolean => is(it, "throw") || /^(fail|unreachable)$/.test(it.name ?? "");
  const isOptionalAssertion = (it: Node): boolean =>
    /^assert|^expect$/i.test(it.name ?? it.form ?? "") && reading.isOptional(it.line);
  const lines = [...new Set(sites.flatMap((it) => it.lines))];
  return {
    kind: "tests",
    ...place,
    mustReach: [...new Set(sites.filter((it) => !it.lines.some(reading.isOptional)).map(siteKey))],
    isGuard: (sites.length === 0 && nodes.some((it) => isFail(it) || isOptionalAssertion(it))) || undefined,
    forgives: (refused && ending === "passed") || nodes.some((it) => is(it, "catch")) || undefined,
    wild: wild.length > 0 ? wild : undefined,
    digests: Object.fromEntries(
      held.flatMap(({ number, operands: [, right] }) =>
        right === undefined ? [] : [[number, digestOf(right)]],
      ),
    ),
    code: Object.fromEntries(
      lines.flatMap((it) => [reading.assertionAt(it) ?? []].flat().map((code) => [it, code])),
    ),
  };
}
