// What an assignment's `starter` folder holds: a file for each language, `rules.md` and `scripts.json`.
import { existsSync, readFileSync } from "node:fs";
import { type Assignment, spellingsOf } from "../../model/assignment.ts";
import { GraderFault } from "../../model/fault.ts";
import { packagePath } from "../../runtimes/node/installation.ts";

export type KitLanguage = "typescript" | "python";

/** npm scripts, by name. */
export type Scripts = Record<string, { command: string; about: string }>;

export interface Starter {
  entry: string;
  code: string;
  /** Markdown, with names spelt as the language spells them. */
  rules: string;
  scripts: Scripts;
}

export function readStarter(assignment: Assignment, language: KitLanguage): Starter {
  const folder = ["specs", assignment.id, "starter"];
  if (!existsSync(packagePath(...folder)))
    throw new GraderFault("usage", "This copy of nimgrade holds no starter files, so it cannot make a kit.");
  const read = (name: string): string => readFileSync(packagePath(...folder, name), "utf8");
  const entry = entryName(assignment, language);
  const rules = assignment.exports.reduce(
    (text, wanted) => text.replaceAll(`{${wanted.name}}`, spellingsOf(wanted, language)[0] ?? wanted.name),
    read("rules.md"),
  );
  return { entry, code: read(entry), rules, scripts: JSON.parse(read("scripts.json")) };
}

function entryName({ stems: [stem], notebook }: Assignment, language: KitLanguage): string {
  if (language === "typescript") return `${stem}.ts`;
  return notebook === undefined ? `${stem}.py` : `${notebook}.ipynb`;
}
