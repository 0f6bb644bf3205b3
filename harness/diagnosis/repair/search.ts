// Looks for a small edit that makes failing code pass. Many are screened in one sandbox, and the best are then graded.

import { type Execution, reachOf } from "../../execution/execution.ts";
import { openSession, runOne, type Subject } from "../../execution/open.ts";
import type { Origin } from "../../execution/origin.ts";
import type { Setup } from "../../model/grader.ts";
import { dialectOf } from "../../model/language.ts";
import type { Observation } from "../../model/observation.ts";
import type { Location } from "../../model/report.ts";
import type { Scenario } from "../../model/scenario.ts";
import type { Session } from "../../model/session.ts";
import type { Recording } from "../../model/trace.ts";
import { nodesOf } from "../../source/reach.ts";
import { type Node, walk } from "../../source/syntax.ts";
import { EDITORS, type Edit, editsOf } from "../edits.ts";
import { isSameLine, linesOf } from "../hints/source.ts";
import { hasRun } from "../trace/steps.ts";
import { LAST_EDITORS, MORE_EDITORS } from "./edits.ts";
import { type Excerpt, excerptOf } from "./excerpt.ts";

/** A scenario that edited code must get right. It is only a screen, so `passes` may be lenient. */
export interface Probe {
  scenario: Scenario;
  passes(observations: Observation[]): boolean;
}

/** What a kind of check knows of one failure. */
export interface Suspicion {
  recording: Recording;
  blamed: Location | undefined;
  /** The one that failed comes first. */
  probes: Probe[];
}

export type Search = (
  origin: Origin,
  suspicion: Suspicion,
  passes: (edit: Edit) => Promise<boolean>,
) => Promise<Location | undefined>;

/** For one submission. A try costs the characters that it compiles, and so many more. */
const BUDGET = { python: 200_000, script: 200_000 };
const PRICE_OF_A_TRY = { python: 700, script: 1000 };
/** The counted work of all tries, and of one: at the least, and for each step of the failing run. */
const TOTAL_MS = 25;
const LEAST_MS = 0.04;
const MS_FOR_A_STEP = 0.0005;
const MOST_PROBES = 6;
const MOST_GRADED = 4;
/** Most repairs are among the first few edits. */
const BATCH = 12;
/** More code than this is searched only in part. */
const MOST_NODES = 600;

export function startSearch(setup: Setup, subject: Subject, execution: Execution): Search {
  const dialect = dialectOf(execution.language);
  // Only an embedded engine counts its steps, so it is used whatever Python the settings name.
  // An edit may double a list at each turn, which fills a large memory in few steps.
  const limits = { ...setup.settings.limits, memoryMiB: 0 };
  const counting = { ...setup, settings: { ...setup.settings, python: undefined, limits } };
  const left = { characters: BUDGET[dialect], ms: TOTAL_MS, gradings: MOST_GRADED };
  let session: Session | undefined;
  const close = async (): Promise<void> => {
    await session?.close();
    session = undefined;
  };

  /** Those of the edits that pass, as far as the budget lasts. */
  const screen = async (excerpt: Excerpt, edits: Edit[], probe: Probe, limitMs: number): Promise<Edit[]> => {
    const { statements } = excerpt;
    const rest = dialect === "script" ? statements.join().length : 0;
    const changes = edits.map(excerpt.changeOf);
    for (const [, , text] of changes) left.characters -= PRICE_OF_A_TRY[dialect] + (rest || text.length);
    if (session === undefined) {
      session = await openSession(counting, subject);
      await session.inspect();
    }
    const before = session.spentMs;
    const scenario = { ...probe.scenario, variants: { statements, changes } };
    const { variants } = await runOne(session, scenario, limitMs * lengthOf(scenario), Math.max(left.ms, 2));
    left.ms -= session.spentMs - before;
    // Whatever has wrecked the sandbox would wreck the next one too, and at a high price.
    if (variants === undefined) left.ms = 0;
    return edits.filter((_, index) => probe.passes(variants?.[index] ?? []));
  };

  return async (origin, { recording, blamed, probes }, passes) => {
    if (subject.mode?.lacked !== undefined || linesOf(execution).length === 0) return undefined;
    const roots = execution.roots?.filter(({ file }) => file.place.file === execution.entry) ?? [];
    const reached = origin.of === "call" ? nodesOf(reachOf(execution, origin.name ?? "")) : undefined;
    const excerpt = excerptOf(roots, reached, dialect);
    const suspects = (reached ?? walk(roots)).filter(excerpt.holds);
    const ran = recording.skipped ? suspects : suspects.filter(hasRun(recording.steps));
    const edits = candidatesOf(ran, blamed, execution).filter((it) => excerpt.holds(it.node));
    const work = recording.isCut ? 0 : recording.steps.length + (recording.skipped ?? 0);
    try {
      for (let at = 0; at < edits.length && Math.min(...Object.values(left)) > 0; at += BATCH) {
        let kept = edits.slice(at, at + BATCH);
        for (const probe of probes.slice(0, MOST_PROBES))
          if (kept.length > 0) kept = await screen(excerpt, kept, probe, LEAST_MS + work * MS_FOR_A_STEP);
        // A thread serves one sandbox at a time.
        if (kept.length > 0) await close();
        for (const edit of kept) if (left.gradings-- > 0 && (await passes(edit))) return placeOf(edit);
      }
      return undefined;
    } finally {
      await close();
    }
  };
}

/** In the order in which they are preferred: the plainer kinds of edit first, and among those the blamed line. */
function candidatesOf(nodes: Node[], blamed: Location | undefined, { language }: Execution): Edit[] {
  const isBlamed = (edit: Edit): boolean => blamed !== undefined && isSameLine(placeOf(edit), blamed);
  const distance = ({ line }: Node): number => Math.abs(line - (blamed?.line ?? 0));
  const nearest = nodes.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_NODES);
  return [[...EDITORS, ...MORE_EDITORS], LAST_EDITORS].flatMap((editors) => {
    const edits = editsOf(nearest, dialectOf(language), editors);
    return [...edits.filter(isBlamed), ...edits.filter((it) => !isBlamed(it))];
  });
}

/** The line of the first word that an edit replaces, or else that of its start. */
function placeOf({ node: { file }, start, end }: Edit): Location {
  const at = start + Math.max(file.text.slice(start, end).search(/\w/), 0);
  return { ...file.place, line: file.text.slice(0, at).split("\n").length };
}

/** How many pieces of code a scenario runs. */
function lengthOf(scenario: Scenario): number {
  if (scenario.do === "call") return scenario.calls.length;
  if (scenario.do === "evaluate") return 2 * scenario.statements.length;
  return 4 + (scenario.input?.length ?? 0);
}
