import { type Assignment, spellingsOf } from "../model/assignment.ts";
import { dialectOf } from "../model/language.ts";
import type { Declaration, Loaded, Outline } from "../model/observation.ts";
import type { Plan } from "../model/plan.ts";
import { describeLocation, type Language, type Location } from "../model/report.ts";
import type { Result } from "../model/scenario.ts";
import { definitionsNamed, membersOf } from "../source/definitions.ts";
import { languageOf } from "../source/language.ts";
import { type Reach, reach } from "../source/reach.ts";
import { contains, is, type Node, walk } from "../source/syntax.ts";
import type { Subject } from "./open.ts";

/** Everything seen of one submission: all that the judge has beside the Plan. */
export interface Evidence {
  outline: Outline;
  /** False when the code could not even be read, which leaves the outline empty. */
  parsed: boolean;
  loaded: Loaded;
  /** Under keys that each kind of check chooses. A scenario that could not be run has none. */
  results: Record<string, Result>;
}

/** All that a verdict is drawn from. */
export interface Execution {
  assignment: Assignment;
  plan: Plan;
  evidence: Evidence;
  entry: string;
  language: Language;
  /** The syntax tree of each file and cell. They are there only after a failure, or for a check that needs them. */
  roots?: Node[];
  /** A notebook's text cells. They are only read for a hint. */
  textCells?(): { number: number; text: string }[];
}

/** An execution of code that has only been loaded. Without a Plan, it has no checks. */
export function executionOf(
  { assignment, entry, format }: Subject,
  { outline, parsed, loaded }: Omit<Evidence, "results">,
  plan: Plan = { schema: "nimgrade/plan/1", assignment: assignment.id, seed: 0, runs: [], checks: [] },
): Execution {
  const evidence = { outline, parsed, loaded, results: Object.create(null) };
  return { assignment, plan, evidence, entry, language: languageOf(format) };
}

export function acceptedSpellings({ assignment, language }: Execution, name: string): string[] {
  const wanted = assignment.exports.find((it) => it.name === name);
  return wanted === undefined ? [name] : spellingsOf(wanted, language);
}

/** A canonical name as this student spells it, or should. */
export function spell(execution: Execution, name: string): string {
  const accepted = acceptedSpellings(execution, name);
  const { loaded, outline } = execution.evidence;
  const exported = accepted.find((spelling) => spelling === loaded.exports[name]?.spelling);
  return (
    exported ??
    accepted.find((spelling) => outline.definitions.some((it) => it.name === spelling)) ??
    accepted[0] ??
    name
  );
}

/** Fills in each `{name}` of a title or hint. */
export function fillIn(execution: Execution, template: string): string {
  return template.replace(/\{([\p{L}\p{N}_]+)\}/gu, (whole, name: string) =>
    execution.assignment.exports.some((it) => it.name === name) ? spell(execution, name) : whole,
  );
}

/** The definitions of an export, and of all that it merely stands for. */
export function definitionsOf(execution: Execution, name: string): Declaration[] {
  const names = new Set([spell(execution, name)]);
  const origin = execution.evidence.loaded.exports[name]?.location;
  const found: Declaration[] = [];
  for (const current of names) {
    for (const definition of namesakesOf(execution, current, origin)) {
      found.push(definition);
      for (const alias of definition.aliasOf) names.add(alias);
    }
  }
  return found;
}

/** Where the export is a plain function of this name, a method or an older version by that name is no part of it. */
function namesakesOf(execution: Execution, name: string, origin: Location | undefined): Declaration[] {
  const all = execution.evidence.outline.definitions.filter((it) => it.name === name);
  const isAtOrigin = ({ location }: Declaration): boolean =>
    origin !== undefined && describeLocation(location) === describeLocation(origin);
  const isPlainFunction = all.some((it) => it.isFunction && it.isTopLevel && isAtOrigin(it));
  return isPlainFunction ? all.filter((it) => !it.isFunction || isAtOrigin(it)) : all;
}

/** Where an export's code is. Of two functions with one name, the later replaces the earlier. */
export function locationOf(execution: Execution, name: string): Location | undefined {
  const all = definitionsOf(execution, name);
  const functions = all.filter((it) => it.isFunction);
  const namesakes = functions.filter((it) => it.name === functions[0]?.name);
  const isData = execution.assignment.exports.some((it) => it.name === name && it.kind === "data");
  return (isData ? all[0] : (namesakes.findLast((it) => it.isTopLevel) ?? functions[0] ?? all[0]))?.location;
}

/** An export's definition in the syntax tree, and all that it uses. A class is there with all its methods. */
export function reachOf(execution: Execution, name: string): Reach {
  const { roots = [], entry, evidence } = execution;
  const entryFirst = [...roots.filter(({ file }) => file.place.file === entry), ...roots];
  const spelling = spell(execution, name);
  const offered = definitionsNamed(entryFirst, spelling);
  // What a file hands out in an object that it makes is known only by its name.
  const named = reach(offered.length > 0 ? offered : (membersOf(roots).get(spelling)?.slice(-1) ?? []));
  const classes = [...named.keys()].filter((it) => is(it, "class") && it.name === spelling);
  if (classes.length > 0) return reach([...named.keys(), ...classes.flatMap((it) => it.children)]);
  // The function itself says where it was written, which outweighs a reading of the names.
  const { file, cell, line } = evidence.loaded.exports[name]?.location ?? {};
  const home = roots.filter(({ file: { place } }) => place.file === file && place.cell === cell);
  const written = walk(home).filter(
    (it) =>
      is(it, "function") &&
      [it.line, it.children[0]?.role === "decorator" && it.children[0].line].includes(line ?? 0),
  );
  const isReached = written.some((it) => [...named.keys()].some((definition) => contains(definition, it)));
  return written.length === 0 || isReached ? named : reach(written);
}

/** Whether the work is in another dialect than the reference. */
export function isForeign({ plan, language }: Pick<Execution, "plan" | "language">): boolean {
  return plan.dialect !== undefined && plan.dialect !== dialectOf(language);
}
