// Mistakes that show in the kind of thing that a call gave back, whatever it was meant to work out.

import { definitionsOf } from "../../execution/execution.ts";
import { show } from "../../languages/show.ts";
import type { Observation } from "../../model/observation.ts";
import type { PlannedCall } from "../../model/plan.ts";
import { isNothing, isTagged, type Value } from "../../model/value.ts";
import type { Clue, Scene } from "./clue.ts";
import { hasCode, indentOf, linesOfDefinition } from "./source.ts";

type Test = (facts: Observation & { returned: Value; call: PlannedCall }, scene: Scene) => unknown;

/** An assignment's own hint knows what the function is for, so it comes before these. */
function clue(id: string, title: string, question: string, applies: Test): Clue {
  return {
    id,
    title,
    isVague: true,
    ask: (_, scene) => {
      const { call, seen = {} } = scene.origin;
      return call && applies({ ...seen, returned: seen.returned ?? null, call }, scene)
        ? question
        : undefined;
    },
  };
}

const lacksResult: Test = ({ call, returned }) => isNothing(returned) && !isNothing(call.returns ?? null);
const squeezed = (text: string): string => text.replace(/[\s"']/g, "").toLowerCase();

export const RESULTS: Clue[] = [
  clue(
    "prints-result",
    "Prints its answer in place of returning it",
    "Does the function print its answer where it should return it?",
    (facts, scene) =>
      lacksResult(facts, scene) &&
      squeezed(facts.stdout ?? "").includes(
        squeezed(show(facts.call.returns ?? null, scene.execution.language)),
      ),
  ),
  clue(
    "no-return",
    "A way through the function returns nothing",
    "Does every way through the function end in a return with a value?",
    (facts, scene) => lacksResult(facts, scene) && !hasOnlyFullReturns(scene),
  ),
  clue(
    "returns-output",
    "Returns text in place of printing it",
    "Does the function return its text where it should print it?",
    ({ call, returned, stdout }) => call.prints?.length && !stdout && typeof returned === "string",
  ),
  {
    id: "async-function",
    title: "A function is async",
    anywhere: /\basync\b/,
    ask: (_, { failure }) =>
      /^The call returned a (Promise|coroutine)/.test(failure.message)
        ? "Is the function marked async, so that it returns a promise of its answer?"
        : undefined,
  },
  clue(
    "boolean-as-text",
    "True or false is in quotes",
    "Are there quotes around the answer, making it a string?",
    ({ call, returned }) =>
      typeof call.returns === "boolean" && typeof returned === "string" && /^(true|false)$/i.test(returned),
  ),
  clue(
    "truthy-result",
    "Returns something that only counts as true or false",
    "Is the result something that only counts as true or false, such as a number or a match?",
    ({ call, returned }) =>
      typeof call.returns === "boolean" && !["boolean", "string"].includes(typeof returned),
  ),
  clue(
    "not-a-list",
    "Returns a tuple or a range in place of a list",
    "The result is a sequence, but not a list. How is it built, and what would make it a list?",
    ({ call, returned }) =>
      Array.isArray(call.returns) &&
      isTagged(returned) &&
      (returned.is === "tuple" ||
        (returned.is === "other" && /^(range|map|filter|generator)$/.test(returned.type))),
  ),
  clue(
    "kept-list",
    "One list is used by every call",
    "Is the result made once, before the call, and used again by every call? Where would each call make its own?",
    ({ sameAs }) => typeof sameAs === "number",
  ),
];

/** Then it is the value of a return that is nothing, and no return is missing. */
function hasOnlyFullReturns({ execution, origin }: Scene): boolean {
  const [definition] = definitionsOf(execution, origin.name ?? "");
  const body = definition ? linesOfDefinition(execution, definition).slice(1) : [];
  const last = body.findLast((line) => body[0] && indentOf(line) === indentOf(body[0]));
  return /^\s*return +[^\s;]/.test(last?.code ?? "") && !hasCode(body, /\breturn;?$/);
}
