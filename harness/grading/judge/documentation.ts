import type { Advice } from "../../model/report.ts";
import { someOf } from "../../model/text.ts";
import { exportCheckId, LOAD_CHECK } from "./loading.ts";
import { definitionsOf, failed, locationOf, type Outcome, PASSED, spell, type Trial } from "./trial.ts";

export function judgeHeader(trial: Trial): Outcome {
  const { parsed, outline } = trial.evidence;
  if (!parsed || outline.texts[trial.entry]?.trim() === "") return { is: "blocked", by: LOAD_CHECK };
  const wordsOf = (line: string): string => line.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const placeholder = trial.assignment.placeholder.map(wordsOf);
  if (outline.header.some((line) => !placeholder.includes(wordsOf(line)))) return PASSED;
  const isPlaceholder = outline.header.length > 0;
  return failed({
    kind: "missing-documentation",
    message: isPlaceholder
      ? "The opening comment is still the starter's placeholder."
      : `${trial.entry} does not open with a comment.`,
    hint: "Are your name and your partners' names in a comment at the very top, above any import?",
    hintId: isPlaceholder ? "placeholder-header" : "no-header",
    location: { file: trial.entry, line: 1 },
  });
}

export function judgeDocumented(trial: Trial, name: string): Outcome {
  const definitions = definitionsOf(trial, name);
  if (definitions.length === 0) {
    // A function that exists but is made in a way that the outline cannot follow gets the benefit of the doubt.
    return trial.evidence.loaded.exports[name] ? PASSED : { is: "blocked", by: exportCheckId(name) };
  }
  if (definitions.some((it) => it.documentation !== "none")) return PASSED;
  const spelling = spell(trial, name);
  const failure = { kind: "missing-documentation", location: locationOf(trial, name) } as const;
  if (trial.language === "python") {
    const hint =
      "Is the first thing under its def line a string that says what it does? A # comment is not a docstring.";
    return failed({ ...failure, message: `${spelling} has no docstring.`, hint, hintId: "no-documentation" });
  }
  if (definitions.some((it) => it.leansOnHeader)) {
    const message = `The only comment above ${spelling} is the file's header. One comment cannot be both.`;
    const hint = "Are there two comments: one with your name, and then one that says what the function does?";
    return failed({ ...failure, message, hint, hintId: "header-as-documentation" });
  }
  const hint = "Is there a /** ... */ comment directly above it that says what it does?";
  return failed({
    ...failure,
    message: `${spelling} has no documentation comment.`,
    hint,
    hintId: "no-documentation",
  });
}

export function documentationAdvice(trial: Trial): Advice[] {
  const scored = trial.plan.checks.flatMap(({ rule }) => (rule.kind === "documented" ? [rule.name] : []));
  if (scored.length === 0) return [];
  const advice: Advice[] = [];
  const plain = scored.filter((name) => {
    const styles = definitionsOf(trial, name).map((it) => it.documentation);
    return styles.includes("plain") && !styles.includes("proper");
  });
  if (plain[0] !== undefined) {
    const message = `Editors show documentation only from /** ... */ comments: ${someOf(plain.map((name) => spell(trial, name)))}.`;
    advice.push({ id: "comment-style", message, location: locationOf(trial, plain[0]) });
  }
  const graded = new Set(scored.flatMap((name) => definitionsOf(trial, name)).map((it) => it.name));
  const { definitions } = trial.evidence.outline;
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
