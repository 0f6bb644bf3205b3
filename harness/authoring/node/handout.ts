// What an assignment tells its students: its rules, and the files that they start from.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { mistake } from "../../checks/mistake.ts";
import { withReference } from "../../checks/reference.ts";
import { toValue } from "../../checks/values.ts";
import { undisturbed } from "../../grading/attempt.ts";
import { profileOf } from "../../languages/profile.ts";
import { show } from "../../languages/show.ts";
import { type Assignment, spellingsOf, stemOf } from "../../model/assignment.ts";
import type { Setup } from "../../model/grader.ts";
import type { StarterLanguage } from "../../model/language.ts";
import { dialectOf } from "../../model/language.ts";
import type { Language } from "../../model/report.ts";
import { isNothing } from "../../model/value.ts";
import { readText } from "../../runtimes/node/disk.ts";
import { isBesideEntry } from "../../source/entry.ts";
import { isIgnoredName } from "../../source/files.ts";
import { formatByName, moduleExtensionOf } from "../../source/language.ts";
import type { Handout } from "../definition.ts";
import type { Authored } from "./authored.ts";

/** A text with each `{name}` spelt as the language spells it. */
export function spelt(text: string, { exports }: Pick<Assignment, "exports">, language: Language): string {
  return exports.reduce(
    (it, wanted) => it.replaceAll(`{${wanted.name}}`, spellingsOf(wanted, language)[0] ?? ""),
    text,
  );
}

/** The author's rules, as Markdown. Empty if there are none. */
export async function rulesOf(authored: Authored, setup: Setup, language: Language): Promise<string> {
  const { folder, definition, assignment } = authored;
  const { rules } = definition;
  if (rules === undefined) return "";
  if (typeof rules === "function")
    return spelt(await rules(await handoutOf(authored, setup, language)), assignment, language);
  if (!existsSync(resolve(folder, rules)))
    throw mistake("defineAssignment", `there is no rules file ${rules}.`);
  return spelt(readText(resolve(folder, rules)), assignment, language);
}

async function handoutOf(authored: Authored, setup: Setup, language: Language): Promise<Handout> {
  const { checks } = await authored.plan();
  return {
    options: authored.assignment.options,
    isChanged: (name) => checks.some(({ suite, isChanged }) => suite === name && isChanged),
    example: (name, args) =>
      undisturbed(() =>
        withReference(setup, authored.reference(), async (reference) => {
          const [seen = {}] = await reference.call([{ name, args: args.map(toValue) }], () => true);
          const { returned = null, stdout = "", problem } = seen;
          if (problem !== undefined) return "(see the assignment's handout)";
          return isNothing(returned) && stdout !== "" ? stdout.replace(/\n$/, "") : show(returned, language);
        }),
      ),
  };
}

export interface Starter {
  /** The file to write in. */
  entry: string;
  files: Map<string, string | Uint8Array>;
}

function isIn(name: string, language: Language): boolean {
  const format = formatByName(name);
  return format !== undefined && dialectOf(format) === dialectOf(language);
}

/** The language to hand out when none is asked for: that of the starters, or else of the reference. */
export function usualLanguage({ assignment, reference }: Authored): StarterLanguage {
  const names = Object.keys(assignment.starters);
  const candidates = names.length > 0 ? names : [reference().entry];
  return candidates.every((name) => isIn(name, "python")) ? "python" : "typescript";
}

/** The starter folder's code in one language, and its data files. With no such code, students get an empty file. */
export function starterOf(authored: Authored, language: Language): Starter {
  const { assignment } = authored;
  const code = Object.entries(assignment.starters).filter(([name]) => isIn(name, language));
  const stems = [assignment.notebook ?? [], assignment.stems].flat();
  const named = stems.flatMap((stem) => code.filter(([name]) => stemOf(name) === stem));
  const entry =
    (named[0] ?? code.find(([name]) => !isBesideEntry(name, assignment)))?.[0] ??
    `${assignment.stems[0]}${profileOf(language).extension}`;
  const data = dataIn(authored).map((name) => [name, readFileSync(join(homeOf(authored), name))] as const);
  const others = Object.keys(assignment.otherFiles ?? {}).map(
    (stem) => [stem + moduleExtensionOf(entry), ""] as const,
  );
  const provided = Object.entries(assignment.provided ?? {})
    .filter(([name]) => !formatByName(name) || isIn(name, language))
    .map(([name, base64]) => [name, Buffer.from(base64, "base64")] as const);
  return {
    entry,
    files: new Map<string, string | Uint8Array>([[entry, ""], ...others, ...code, ...data, ...provided]),
  };
}

function homeOf({ folder, definition }: Authored): string {
  return resolve(folder, definition.starter ?? "starter");
}

function dataIn(authored: Authored): string[] {
  const home = homeOf(authored);
  const isData = (name: string): boolean =>
    !formatByName(name) && !isIgnoredName(name) && statSync(join(home, name)).isFile();
  return existsSync(home) ? readdirSync(home).filter(isData) : [];
}

/** Every file of the starter's folder. */
export function namesInStarter(authored: Authored): string[] {
  return [...Object.keys(authored.assignment.starters), ...dataIn(authored)];
}
