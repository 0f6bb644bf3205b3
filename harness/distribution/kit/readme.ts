// The README of a kit. What it says is scored comes from the Plan, so the two cannot disagree.

import type { Definition } from "../../authoring/definition.ts";
import { spelt } from "../../authoring/node/handout.ts";
import { kindOf } from "../../checks/kinds.ts";
import type { Sealed } from "../../model/grader.ts";
import type { StarterLanguage } from "../../model/language.ts";
import type { Plan, PlannedCheck } from "../../model/plan.ts";
import { inWords } from "../../model/text.ts";
import { moduleExtensionOf } from "../../source/language.ts";

export type Scripts = NonNullable<Definition["scripts"]>;

export interface KitFacts {
  language: StarterLanguage;
  entry: string;
  /** The author's own Markdown. */
  rules: string;
  scripts: Scripts;
  /** The suites that the course does not score. */
  advice: string[];
  hasPage: boolean;
}

export function readme(sealed: Sealed, facts: KitFacts): string {
  const { entry, language, rules, scripts, hasPage } = facts;
  const commands = Object.entries(scripts).map(
    ([name, { about }]) => `| \`${name === "test" ? "npm test" : `npm run ${name}`}\` | ${about} |`,
  );
  const others = Object.keys(sealed.assignment.otherFiles ?? {}).map(
    (stem) => stem + moduleExtensionOf(entry),
  );
  const plainJavaScript = " For plain JavaScript, rename the file to end in `.js` and remove the types.";
  const onThePage = `**With nothing installed:** open \`check.html\` in your browser, and work there or drop \`${entry}\` on it. Nothing is uploaded.\n\n`;
  return `# ${sealed.assignment.title}

Write your solution in ${inWords([entry, ...others].map((name) => `\`${name}\``))}. It scores 10 when every check passes, and otherwise 0.${language === "python" ? "" : plainJavaScript}

## Checking your work

${hasPage ? onThePage : ""}**In a terminal,** if you have Node.js 20.19 or newer:

| Command | What it does |
|---|---|
| \`npm install\` | Sets up the checker. Run it once, after you clone. |
${commands.join("\n")}

In VS Code, after \`npm install\`, the command **Tasks: Run Test Task** marks each failure in your file.
${rules.trim() === "" ? "" : `\n## The rules\n\n${rules.trim()}\n`}
## What is scored

${whatIsScored(sealed, facts)}

## Handing in

Commit your work, then push it. After \`npm install\`, \`git push\` grades the commit first, and stops if it scores 0.
To push unfinished work anyway, use \`git push --no-verify\`. To turn this off, run \`npm run unhook\`.
These checks, and the one on GitHub, are for you: your grade comes from your instructor's own run.
`;
}

/** What a check demands beside what its title says. */
function unspokenDemands({ rule }: PlannedCheck, plan: Plan): string {
  return (kindOf(rule).demands?.(rule, plan) ?? []).map((words) => `, and ${words}`).join("");
}

function loadingRule(assignment: Sealed["assignment"], isPython: boolean): string {
  const { exports, start, otherFiles, toleratesUnfinishedLoad } = assignment;
  const file = otherFiles === undefined ? "Your file" : "Each of your files";
  if (exports.length === 0) return `${file} runs without an error.`;
  const names = `${isPython ? "defines each name at its top level" : "exports each name"}${otherFiles === undefined ? "" : " that is asked of it"}`;
  if (toleratesUnfinishedLoad)
    return `${file} ${names}. An error further down, once they all exist, costs nothing.`;
  const isProgram = [start, ...Object.values(otherFiles ?? {})].some((it) => it?.programInput !== undefined);
  return `${file} loads without an error${isProgram ? "" : " and without asking for input"}, and ${names}.`;
}

function packagesNote(packages: string[], isPython: boolean): string {
  const names = isPython ? packages.map((name) => `\`${name}\``) : [];
  const own = isPython ? "Python's standard library" : "the common parts of Node's own modules";
  const other = isPython ? "Any other package may be absent" : "No npm package is there";
  return `You can import ${inWords(["your own files", own, ...names])}. ${other} when your work is graded, and work that needs one then gets no grade.`;
}

export function whatIsScored(
  { assignment, plan }: Sealed,
  { language, advice }: Pick<KitFacts, "language" | "advice">,
): string {
  const scored = plan.checks.filter(({ suite }) => !advice.includes(suite));
  const unscored = assignment.suites.filter((suite) => advice.includes(suite));
  const has = (kind: PlannedCheck["rule"]["kind"]): boolean => scored.some(({ rule }) => rule.kind === kind);
  const isPython = language === "python";
  const provided = Object.keys(assignment.provided ?? {}).map((name) => `\`${name}\``);
  const asCode = (title: string): string => spelt(title.replace(/\{\w+\}/g, "`$&`"), assignment, language);
  const notes = [
    assignment.exports.length > 0 && "A function counts under its camelCase name or its snake_case name.",
    has("header") &&
      `The opening comment is any comment${isPython ? " or docstring" : ""} above your first function. Put your name in it.`,
    has("documented") &&
      (isPython
        ? "A function is documented by a docstring: a string just below its `def` line. A `#` comment does not count."
        : "A function is documented by a comment just above it, on its first line or at the top of its body. A single comment cannot be both that and the opening comment."),
    unscored.length > 0 &&
      `In this course, these give advice and are not scored: ${asCode(unscored.map((suite) => (assignment.exports.some(({ name }) => name === suite) ? `{${suite}}` : suite)).join(", "))}.`,
    provided.length > 0 &&
      `Every run has your instructor's own ${inWords(provided)}, so changes there do not count.`,
    packagesNote(assignment.packages, isPython),
    "Nothing else is scored. Whatever a report calls advice costs no points.",
  ];
  const list = [
    loadingRule(assignment, isPython),
    ...scored.map((check) => `${asCode(check.title)}${unspokenDemands(check, { ...plan, checks: scored })}.`),
  ].map((line) => `- ${line}`);
  return `${list.join("\n")}\n\n${notes.filter(Boolean).join("\n")}`;
}
