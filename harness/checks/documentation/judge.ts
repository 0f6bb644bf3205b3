import { definitionsOf, type Execution, locationOf, spell } from "../../execution/execution.ts";
import { exportCheckId, LOAD_CHECK } from "../../execution/loading.ts";
import { profileOf } from "../../languages/profile.ts";
import type { Advice, Failure } from "../../model/report.ts";
import { someOf } from "../../model/text.ts";
import { failed, type Kind, type Outcome, PASSED } from "../kind.ts";

export interface DocumentedRule {
  kind: "documented";
  name: string;
}

export const HEADER: Kind = { readsSource: true, judge: judgeHeader };

export const DOCUMENTED: Kind<DocumentedRule> = {
  readsSource: true,
  names: ({ name }) => [name],
  judge: (execution, { rule }) => judgeDocumented(execution, rule.name),
  advise: documentationAdvice,
};

export const DOCUMENTATION_MISTAKES = {
  "no-header": "The file has no header",
  "no-documentation": "A function has no documentation",
  "header-as-documentation": "One comment is both header and documentation",
};

function mistake(hintId: keyof typeof DOCUMENTATION_MISTAKES): Pick<Failure, "hintId" | "hintTitle"> {
  return { hintId, hintTitle: DOCUMENTATION_MISTAKES[hintId] };
}

function judgeHeader(execution: Execution): Outcome {
  const { parsed, outline } = execution.evidence;
  if (!parsed || outline.texts[execution.entry]?.trim() === "") return { is: "blocked", by: LOAD_CHECK };
  if (outline.header.length > 0) return PASSED;
  return failed({
    kind: "missing-documentation",
    message: `${execution.entry} has no comment before its first definition.`,
    hint: "Are your name and your partners' names in a comment at the top of the file?",
    ...mistake("no-header"),
    location: { file: execution.entry, line: 1 },
  });
}

function judgeDocumented(execution: Execution, name: string): Outcome {
  const definitions = definitionsOf(execution, name);
  if (definitions.length === 0) {
    // A function that exists but is made in a way that the outline cannot follow gets the benefit of the doubt.
    return execution.evidence.loaded.exports[name] ? PASSED : { is: "blocked", by: exportCheckId(name) };
  }
  if (definitions.some((it) => it.documentation !== "none")) return PASSED;
  const spelling = spell(execution, name);
  const failure = { kind: "missing-documentation", location: locationOf(execution, name) } as const;
  if (definitions.some((it) => it.leansOnHeader)) {
    const message = `The only comment above ${spelling} is the file's header. One comment cannot be both.`;
    const hint = "Are there two comments: one with your name, and then one that says what the function does?";
    return failed({ ...failure, message, hint, ...mistake("header-as-documentation") });
  }
  const { name: what, hint } = profileOf(execution.language).documentation;
  return failed({
    ...failure,
    message: `${spelling} has no ${what}.`,
    hint,
    ...mistake("no-documentation"),
  });
}

/** What starters, templates and editors put where a person's words should be. It is a guess, so it is only advice. */
const PLACEHOLDER =
  /\b(TODO|FIXME)\b|\byour (full )?name\b|\bname here\b|_(summary|description)_|\[(summary|description)\]|This is a sample Python script|Press (Shift|⌃R|Double)|^\s*(\.\.\.|docstring|description|summary)\.?\s*$/im;
/** Lines for the shell, the interpreter or a tool. */
const DIRECTIVE =
  /^\s*(!\/|-\*-|(en)?coding[:=]|@ts-|eslint|prettier-|biome-|pylint:|type:|noqa|In\s?\[|\/\s*<reference|$)/;

function placeholderAdvice(execution: Execution, scored: string[]): Advice[] {
  const advice: Advice[] = [];
  const { header } = execution.evidence.outline;
  const isAsked = execution.plan.checks.some(({ rule }) => rule.kind === "header");
  if (
    isAsked &&
    header.length > 0 &&
    (header.some((it) => PLACEHOLDER.test(it)) || header.every((it) => DIRECTIVE.test(it)))
  ) {
    const message =
      "The opening comment looks like a placeholder or an editor's own lines. Is your name in it?";
    advice.push({ id: "placeholder-header", message, location: { file: execution.entry, line: 1 } });
  }
  const stubs = scored.filter((name) =>
    definitionsOf(execution, name).some(({ text = "" }) => PLACEHOLDER.test(text)),
  );
  if (stubs[0] !== undefined) {
    const message = `This documentation looks like a placeholder. Does it say what the function does? ${someOf(stubs.map((name) => spell(execution, name)))}.`;
    advice.push({ id: "placeholder-documentation", message, location: locationOf(execution, stubs[0]) });
  }
  return advice;
}

function documentationAdvice(execution: Execution): Advice[] {
  const scored = execution.plan.checks.flatMap(({ rule }) =>
    rule.kind === "documented" ? [(rule as DocumentedRule).name] : [],
  );
  const advice = placeholderAdvice(execution, scored);
  if (scored.length === 0) return advice;
  const plain = scored.filter((name) => {
    const styles = definitionsOf(execution, name).map((it) => it.documentation);
    return styles.includes("plain") && !styles.includes("proper");
  });
  if (plain[0] !== undefined) {
    const message = `Editors show documentation only from /** ... */ comments: ${someOf(plain.map((name) => spell(execution, name)))}.`;
    advice.push({ id: "comment-style", message, location: locationOf(execution, plain[0]) });
  }
  const graded = new Set(scored.flatMap((name) => definitionsOf(execution, name)).map((it) => it.name));
  const { definitions } = execution.evidence.outline;
  const documented = new Set(definitions.filter((it) => it.documentation !== "none").map((it) => it.name));
  const helpers = definitions.filter(
    (it) => it.isFunction && it.isTopLevel && !graded.has(it.name) && !documented.has(it.name),
  );
  if (helpers[0] !== undefined) {
    const message = `Helpers deserve documentation too: ${someOf(helpers.map((it) => it.name))}.`;
    advice.push({ id: "undocumented-helper", message, location: helpers[0].location });
  }
  return advice;
}
