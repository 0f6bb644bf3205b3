// Puts a grader together for the API and the commands.

import { BUILT_IN } from "../specs/index.ts";
import { type Authored, authored } from "./authoring/node/authored.ts";
import { builtIn } from "./authoring/node/built-in.ts";
import { sealedCopy } from "./authoring/node/sealed-copy.ts";
import { beyondThisCopy, graderFromSealed } from "./authoring/sealed.ts";
import type { Subject } from "./execution/open.ts";
import type { Assignment } from "./model/assignment.ts";
import { GraderFault } from "./model/fault.ts";
import type { Grader, Sealed } from "./model/grader.ts";
import { isModulePath, type Settings } from "./model/settings.ts";
import { suggestion } from "./model/suggestion.ts";
import { nodeHost } from "./runtimes/node/host.ts";
import { readManifest } from "./runtimes/node/manifest.ts";

/** It rejects at once if an assignment that is not a plain built-in one has a mistake. */
export async function openGrader(settings: Settings): Promise<Grader> {
  const sealed = sealedCopy();
  return sealed === undefined
    ? graderOf(await openAuthored(settings), settings)
    : sealedGrader(sealed, settings);
}

/** The assignment that the settings name, or else each that is built in. */
export async function openAuthored(settings: Settings): Promise<[Authored, ...Authored[]]> {
  if (sealedCopy() !== undefined)
    throw new GraderFault(
      "usage",
      "This copy of nimgrade holds no solutions, starters or fixtures. Use a whole one.",
    );
  const setup = { host: nodeHost, settings };
  const [first, ...others] = BUILT_IN;
  const isVaried = settings.options !== undefined || settings.reference !== undefined;
  const { assignment: named = isVaried ? first : undefined } = settings;
  if (named === undefined)
    return [authored(builtIn(first), setup), ...others.map((id) => authored(builtIn(id), setup))];
  if (BUILT_IN.includes(named)) return [authored(builtIn(named), setup)];
  if (!isModulePath(named)) {
    const message = `There is no assignment "${named}". Choose ${BUILT_IN.join(" or ")}, or give the path of your own, such as ./${named}/assignment.ts.`;
    throw new GraderFault("usage", message);
  }
  const own = authored((await import("./authoring/node/pack.ts")).packAssignment(named), setup);
  const { suites } = own.assignment;
  const unknown = settings.advice.find((suite) => !suites.includes(suite));
  if (unknown !== undefined)
    throw new GraderFault("usage", `"advice" cannot be "${unknown}". ${suggestion(unknown, suites)}`);
  return [own];
}

export async function graderOf(all: [Authored, ...Authored[]], settings: Settings): Promise<Grader> {
  const [first, ...others] = all;
  const authorOf = (assignment: Assignment): Authored =>
    all.find((it) => it.assignment === assignment) ?? first;
  const isOwn = first.isVaried || isModulePath(settings.assignment ?? "");
  // The Plan shows a change in anything that the module or the reference reads.
  const own = isOwn ? [first.module, first.assignment, await first.plan(), digestOf(first.reference())] : [];
  return {
    host: nodeHost,
    settings,
    assignments: [first.assignment, ...others.map((it) => it.assignment)],
    planFor: (assignment) => authorOf(assignment).plan(),
    seal: (assignment) => authorOf(assignment).seal(),
    fingerprint: () => nodeHost.sha256(Buffer.from(JSON.stringify([readManifest().fingerprint, ...own]))),
  };
}

function digestOf({ source, entry }: Subject): string {
  return nodeHost.sha256(nodeHost.openFiles(source).read(entry));
}

function sealedGrader(sealed: Sealed, settings: Settings): Grader {
  const { id } = sealed.assignment;
  if ((settings.assignment ?? id) !== id) throw beyondThisCopy(id);
  if (settings.options !== undefined || settings.reference !== undefined)
    throw new GraderFault(
      "usage",
      `This copy of nimgrade holds no solutions, so it takes no "options" or "reference".`,
    );
  return graderFromSealed(sealed, nodeHost, settings);
}
