// An assignment whose author's files are at hand, varied as the settings ask.

import { existsSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import type { Check } from "../../checks/check.ts";
import { mistake } from "../../checks/mistake.ts";
import type { Subject } from "../../execution/open.ts";
import type { Assignment } from "../../model/assignment.ts";
import { GraderFault, messageOf } from "../../model/fault.ts";
import type { PackedModule, Sealed, Setup } from "../../model/grader.ts";
import { dialectOf } from "../../model/language.ts";
import type { Plan } from "../../model/plan.ts";
import { readText, sourceAt } from "../../runtimes/node/disk.ts";
import { MAX_CODE_BYTES } from "../../source/code.ts";
import { formatOf } from "../../source/language.ts";
import { compile } from "../compile.ts";
import type { Definition } from "../definition.ts";
import { evaluate } from "../module.ts";
import { renamedFile, withConstants } from "../vary.ts";
import { withFilesOf } from "./check-files.ts";
import { readProvided } from "./provided.ts";

/** A module that has been read. */
export interface Packed {
  /** What the definition's paths are relative to. */
  folder: string;
  module: PackedModule;
  definition: Definition;
  starters: Record<string, string>;
  /** A Plan that is known to be right for the default options, under some seed. */
  provenPlan?(): Plan | undefined;
}

export interface Authored extends Pick<Packed, "folder" | "module" | "definition"> {
  assignment: Assignment;
  checks: Check[];
  /** Options or another reference have changed it, so its fixtures no longer fit. */
  isVaried: boolean;
  reference(): Subject;
  plan(): Promise<Plan>;
  seal(): Promise<Sealed>;
}

export function authored(packed: Packed, setup: Setup): Authored {
  const { folder, module, definition } = packed;
  const { settings, host } = setup;
  const { checks, originals, assignment: rules } = compile(definition, settings.options);
  const starters = Object.entries(packed.starters).map(([name, text]) => [
    name,
    renamedFile(name, text, originals, rules.exports),
  ]);
  const assignment = withFilesOf(checks, folder, definition, {
    ...rules,
    starters: Object.fromEntries(starters),
    provided: readProvided(folder, definition),
  });
  const hasUsualOptions = Object.entries(rules.options).every(
    ([key, value]) => definition.options?.[key] === value,
  );

  const subjectAt = (path: string): Subject => {
    if (!existsSync(path)) throw new GraderFault("usage", `The reference ${basename(path)} does not exist.`);
    const source = sourceAt(path);
    if (source.entry === undefined)
      throw new GraderFault("usage", `The reference ${basename(path)} must be a file.`);
    return {
      source,
      entry: source.entry,
      format: formatOf(host.openFiles(source), source.entry),
      assignment,
    };
  };
  const ownReference = (): Subject => {
    const path = resolve(folder, definition.reference);
    const subject = subjectAt(path);
    if (settings.options === undefined) return subject;
    const { entry, source, format } = subject;
    const constants = definition.constants?.(rules.options) ?? {};
    const text = withConstants(readText(path), dialectOf(format), constants);
    // Its neighbours come along, since it may import them.
    const folderFiles = host.openFiles(source);
    const neighbours = [...folderFiles.list("")].filter(
      ([name, kind]) => kind === "file" && folderFiles.size(name) <= MAX_CODE_BYTES,
    );
    const files = new Map(neighbours.map(([name]) => [name, folderFiles.read(name)]));
    files.set(entry, Buffer.from(renamedFile(entry, text, originals, rules.exports)));
    return { ...subject, source: { kind: "memory", files, entry } };
  };
  const reference = (): Subject =>
    settings.reference === undefined ? ownReference() : subjectAt(settings.reference);

  const makeIt = async (): Promise<Plan> => {
    const proven = hasUsualOptions ? packed.provenPlan?.() : undefined;
    if (proven?.seed === settings.seed && settings.reference === undefined) return proven;
    const { makePlan, markChanges } = await import("../plan.ts");
    const draft = { checks, reference: ownReference(), exactTypes: definition.exactTypes ?? false };
    const usual = proven?.seed === settings.seed ? proven : await makePlan(setup, draft, proven);
    if (settings.reference === undefined) return usual;
    return markChanges(await makePlan(setup, { ...draft, reference: reference() }), usual, checks);
  };
  let made: Promise<Plan> | undefined;
  const plan = (): Promise<Plan> => {
    made ??= makeIt();
    return made;
  };
  return {
    folder,
    module,
    definition,
    assignment,
    checks,
    isVaried: settings.reference !== undefined || Object.keys(settings.options ?? {}).length > 0,
    reference,
    plan,
    async seal() {
      const { hints, accepts, ...data } = assignment;
      const hasCode = Object.keys({ ...hints, ...accepts }).length > 0;
      if (hasCode) requirePortable(packed);
      return {
        schema: "nimgrade/sealed/1",
        assignment: data,
        plan: await plan(),
        module: hasCode ? module : undefined,
      };
    },
  };
}

/** Hints and tests of results are code, so a module that has them goes to students, where it must run alone and give nothing away. */
function requirePortable({ folder, module, definition }: Packed): void {
  const why = "It has hints or accept, so kits, pages and bundles carry it";
  for (const solution of [definition.reference, ...(definition.solutions ?? [])]) {
    if (Object.hasOwn(module.files, relative(folder, resolve(folder, solution)).replaceAll(sep, "/")))
      throw mistake(
        module.entry,
        `it imports the solution ${solution}. ${why}, and students could read that.`,
      );
  }
  try {
    evaluate(module);
  } catch (error) {
    throw new GraderFault(
      "usage",
      `${messageOf(error)} ${why}, and it may then import only nimgrade and its own files.`,
    );
  }
}
