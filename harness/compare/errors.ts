// When a student's error counts as the one that was asked for.
import { type Outline, type Problem, textKey } from "../model/observation.ts";

/** These come of a slip or of unwritten code. */
const SLIPS = ["NameError", "ReferenceError", "NotImplementedError"];
/** These mostly do, so they count only where they are named, or where the code raises them itself. */
const LIKELY_SLIPS = ["TypeError", "AttributeError"];
/** Every error is one of these, so they name none in particular. */
const GENERAL = ["Error", "Exception"];

export function isSlip({ types = [], isAccident }: Problem): boolean {
  return isAccident === true || types.some((type) => SLIPS.includes(type));
}

/** It comes from a `raise`, `throw` or `assert` of the code's own. */
export function isDeliberate(problem: Problem, texts: Outline["texts"]): boolean {
  const { kind, location } = problem;
  const line = location && texts[textKey(location)]?.split("\n")[location.line - 1];
  const keyword = problem.types?.includes("AssertionError")
    ? /\b(raise|throw|assert)\b/
    : /\b(raise|throw)\b/;
  return kind === "exception" && !isSlip(problem) && keyword.test(line ?? "");
}

/** `named` is the class that is asked for in this language, if one is. */
export function isMeantError(problem: Problem, named: string | undefined, texts: Outline["texts"]): boolean {
  const { kind, types = [], isAccident } = problem;
  if (kind !== "exception" || isAccident) return false;
  if (named !== undefined && !GENERAL.includes(named)) return types.includes(named);
  return types.some((type) => LIKELY_SLIPS.includes(type)) ? isDeliberate(problem, texts) : !isSlip(problem);
}

/** An error's own words, without the name of its class. */
export function messageOfError({ detail, types = [] }: Problem): string {
  const [name = ""] = /^[\w.$]+(: |$)/.exec(detail) ?? [];
  return types.length > 0 ? detail.slice(name.length) : detail;
}
