// From a definition and a config's options to an Assignment and its checks. Nothing is run yet.

import { type Check, RESERVED_SUITES } from "../checks/check.ts";
import { mistake } from "../checks/mistake.ts";
import { camelCase, NAME, type Spelling, wantedAs } from "../checks/names.ts";
import type { Assignment, Options, Start, Wanted } from "../model/assignment.ts";
import { GraderFault, messageOf } from "../model/fault.ts";
import { suggestion } from "../model/suggestion.ts";
import type { Definition } from "./definition.ts";

export interface CompiledDefinition {
  assignment: Omit<Assignment, "starters">;
  checks: Check[];
  /** The exports as the author named them, before a config changed any. */
  originals: Wanted[];
}

const MOST_CHECKS = 2000;

export function compile(
  definition: Definition,
  { names, ...given }: Record<string, unknown> = {},
): CompiledDefinition {
  const options = resolveOptions(definition, given);
  const listed = listChecks(definition, options);
  const kinds = new Map<string, Wanted["kind"]>();
  for (const check of listed)
    for (const name of check.method.names ?? [])
      if (kinds.get(name) !== "data") kinds.set(name, check.method.isData ? "data" : "function");
  const fileOf = new Map(
    listed.flatMap(({ method, file }) => (method.names ?? []).map((name) => [name, file])),
  );
  const functionsIn = (file: string | undefined): string[] =>
    [...kinds.keys()].filter((name) => kinds.get(name) === "function" && fileOf.get(name) === file);
  const checks = listed.flatMap(
    (check) =>
      check.method.expand?.(functionsIn(check.file)).map((it) => ({ ...it, file: check.file })) ?? check,
  );
  const others = [...new Set(checks.flatMap(({ file }) => file ?? []))];
  requireOneFileEach(checks, fileOf, [definition.file].flat());
  requireSound(checks);

  const unknown = Object.keys(definition.names ?? {}).find((name) => !kinds.has(name));
  // Other options may leave a function out.
  if (unknown !== undefined && Object.keys(given).length === 0)
    throw mistake("its names", `no check uses "${unknown}". ${suggestion(unknown, [...kinds.keys()])}`);
  const renames = resolveNames([...kinds.keys()], names);
  const exportsUnder = (spellings: Record<string, Spelling> = {}): Wanted[] =>
    [...kinds].map(([name, kind]) => ({
      ...wantedAs(name, kind, Object.hasOwn(spellings, name) ? spellings[name] : name),
      file: fileOf.get(name),
    }));
  const exports = exportsUnder({ ...definition.names, ...renames });
  requireDistinct(exports);
  const scored = checks.filter((check) => !check.method.isAdvice);
  return {
    checks,
    originals: exportsUnder(definition.names),
    assignment: {
      id: definition.id,
      title: definition.title,
      stems: [definition.file].flat(),
      notebook: definition.notebook,
      exports,
      toleratesUnfinishedLoad: definition.toleratesUnfinishedLoad ?? false,
      start: startOf(checks, undefined),
      otherFiles:
        others.length > 0 ? Object.fromEntries(others.map((it) => [it, startOf(checks, it)])) : undefined,
      packages: definition.packages ?? [],
      suites: [...new Set(scored.map(({ suite }) => suite))],
      options,
      hints: Object.fromEntries(checks.flatMap(({ id, hints }) => (hints.length > 0 ? [[id, hints]] : []))),
      accepts: Object.fromEntries(
        checks.flatMap(({ id, method }) => (method.accept ? [[id, method.accept]] : [])),
      ),
    },
  };
}

function startOf(checks: Check[], file: string | undefined): Start {
  const methods = checks.filter((it) => it.file === file).map(({ method }) => method);
  return {
    skipsImport: !methods.some(({ runs }) => runs === "module") || undefined,
    programInput: methods.find(({ programInput }) => programInput)?.programInput,
  };
}

function requireOneFileEach(checks: Check[], fileOf: Map<string, string | undefined>, stems: string[]): void {
  for (const { id, file, needs, method } of checks) {
    if (file !== undefined && stems.includes(file))
      throw mistake(
        "inFile",
        `"${file}" is also the assignment's file. That lists other names for one file, and not several files.`,
      );
    const isMixed = [...needs, ...(method.over ?? [])].some((it) => it && it.file !== file);
    if (isMixed || method.names?.some((name) => fileOf.get(name) !== file))
      throw mistake(
        `the check ${id}`,
        "its names, and the checks that it needs, must be in the same file as it is.",
      );
  }
}

function badOption(what: string): GraderFault {
  return new GraderFault("usage", `In "options": ${what}`);
}

function resolveOptions({ id, options: defaults = {} }: Definition, given: Record<string, unknown>): Options {
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(defaults, key))
      throw badOption(
        `${id} has no option "${key}". ${suggestion(key, [...Object.keys(defaults), "names"])}`,
      );
    const usual = defaults[key];
    if (typeof value !== typeof usual)
      throw badOption(`"${key}" must be a ${typeof usual}, such as ${JSON.stringify(usual)}.`);
  }
  return { ...defaults, ...(given as Options) };
}

function resolveNames(known: string[], names: unknown = {}): Record<string, string> {
  if (typeof names !== "object" || names === null || Array.isArray(names))
    throw badOption(`"names" must look like { "${known[0]}": "new_name" }.`);
  return Object.fromEntries(
    Object.entries(names).map(([typed, spelling]) => {
      const name = known.find((it) => camelCase(it) === camelCase(typed));
      if (name === undefined)
        throw badOption(`there is no "${typed}" to rename. ${suggestion(typed, known)}`);
      if (typeof spelling !== "string" || !NAME.test(spelling))
        throw badOption(`${JSON.stringify(spelling)} cannot be the name of ${typed}.`);
      return [name, spelling];
    }),
  );
}

function requireDistinct(exports: Wanted[]): void {
  const owners = new Map<string, string>();
  for (const { name, spellings } of exports) {
    for (const spelling of new Set(Object.values(spellings).flat())) {
      const rival = owners.get(spelling);
      if (rival !== undefined) throw mistake("its names", `${rival} and ${name} are both spelt ${spelling}.`);
      owners.set(spelling, name);
    }
  }
}

function listChecks({ checks }: Definition, options: Options): Check[] {
  try {
    const listed = (typeof checks === "function" ? checks(options) : checks).flat();
    const stray = listed.findIndex((check) => check?.method === undefined);
    if (stray >= 0)
      throw mistake("its checks", `item ${stray + 1} was not made by calls or another builder.`);
    return listed;
  } catch (error) {
    throw error instanceof GraderFault ? error : badOption(messageOf(error));
  }
}

function requireSound(checks: Check[]): void {
  if (!checks.some(({ method }) => !method.isAdvice && method.runs !== undefined))
    throw mistake("its checks", "none of them runs the student's code.");
  if (checks.length > MOST_CHECKS)
    throw mistake(
      "its checks",
      `there are ${checks.length}, and the limit is ${MOST_CHECKS}. One check can have many cases.`,
    );
  const [all, earlier] = [new Set(checks), new Map<string, Check>()];
  for (const check of checks) {
    const place = `the check ${check.id}`;
    if (earlier.has(check.id))
      throw mistake(place, "an earlier check has the same id. Give one of them another title, or an id.");
    if (RESERVED_SUITES.includes(check.suite) && !check.method.isAdvice)
      throw mistake(place, `nimgrade has a suite "${check.suite}" of its own. Give the check another suite.`);
    if (check.needs.some((need) => !need || earlier.get(need.id) !== need || need.method.isAdvice))
      throw mistake(place, "all that it needs must be scored checks that are listed before it.");
    const { method } = check;
    if (method.over?.some((it) => !all.has(it) || it.method.isAdvice))
      throw mistake(place, "the checks whose calls it judges must be scored, and listed too.");
    earlier.set(check.id, check);
  }
}
