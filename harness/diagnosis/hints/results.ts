// Mistakes that show in the kind of thing that a call gave back, whatever it was meant to work out.

import { show } from "../../languages/show.ts";
import type { Observation } from "../../model/observation.ts";
import type { PlannedCall } from "../../model/plan.ts";
import { isNothing, isTagged, type Value } from "../../model/value.ts";
import { mayReturnNothing } from "../../source/patterns.ts";
import { is, textOf } from "../../source/syntax.ts";
import type { Context, Rule } from "./rule.ts";

type Test = (facts: Observation & { returned: Value; call: PlannedCall }, context: Context) => unknown;

/** An assignment's own hint knows what the function is for, so it comes before these. */
function rule(id: string, title: string, question: string, applies: Test): Rule {
  return {
    id,
    title,
    isVague: true,
    ask: (_, context) => {
      const { call, seen = {} } = context.origin;
      return (
        Boolean(call && applies({ ...seen, returned: seen.returned ?? null, call }, context)) && question
      );
    },
  };
}

const lacksResult: Test = ({ call, returned }) => isNothing(returned) && !isNothing(call.returns ?? null);
const squeezed = (text: string): string => text.replace(/[\s"']/g, "").toLowerCase();

export const RESULTS: Rule[] = [
  rule(
    "prints-result",
    "Prints its answer in place of returning it",
    "Does the function print its answer where it should return it?",
    (facts, context) =>
      lacksResult(facts, context) &&
      squeezed(facts.stdout ?? "").includes(
        squeezed(show(facts.call.returns ?? null, context.execution.language)),
      ),
  ),
  rule(
    "no-return",
    "A way through the function returns nothing",
    "Does every way through the function end in a return with a value?",
    (facts, context) =>
      lacksResult(facts, context) && context.nodes.some((it) => is(it, "function") && mayReturnNothing(it)),
  ),
  rule(
    "returns-output",
    "Returns text in place of printing it",
    "Does the function return its text where it should print it?",
    ({ call, returned, stdout }) => call.prints?.length && !stdout && typeof returned === "string",
  ),
  {
    id: "async-function",
    title: "A function is async",
    find: (node, { failure }) =>
      is(node, "function") &&
      /^(@.*\n\s*)*async\b/.test(textOf(node)) &&
      /^The call returned a (Promise|coroutine)/.test(failure.message) &&
      "Is the function marked async, so that it returns a promise of its answer?",
  },
  rule(
    "boolean-as-text",
    "True or false is in quotes",
    "Are there quotes around the answer, making it a string?",
    ({ call, returned }) =>
      typeof call.returns === "boolean" && typeof returned === "string" && /^(true|false)$/i.test(returned),
  ),
  rule(
    "truthy-result",
    "Returns something that only counts as true or false",
    "Is the result something that only counts as true or false, such as a number or a match?",
    ({ call, returned }) =>
      typeof call.returns === "boolean" && !["boolean", "string"].includes(typeof returned),
  ),
  rule(
    "not-a-list",
    "Returns a tuple or a range in place of a list",
    "The result is a sequence, but not a list. How is it built, and what would make it a list?",
    ({ call, returned }) =>
      Array.isArray(call.returns) &&
      isTagged(returned) &&
      (returned.is === "tuple" ||
        (returned.is === "other" && /^(range|map|filter|generator)$/.test(returned.type))),
  ),
  rule(
    "kept-list",
    "One list is used by every call",
    "Is the result made once, before the call, and used again by every call? Where would each call make its own?",
    ({ sameAs }) => typeof sameAs === "number",
  ),
];
