// Plays a story on the reference, and notes each call that it makes.
import type { PlannedCall } from "../../model/plan.ts";
import type { Value } from "../../model/value.ts";
import type { Reference } from "../reference.ts";
import { fromValue, toValue } from "../values.ts";
import { answered, failureOf, usualParts } from "./answers.ts";
import { type Ask, type CallsOptions, requireAskOptions } from "./options.ts";

export type Story = { kind: "story"; names: string[]; play(ask: Ask): Promise<void> } & CallsOptions;

const MOST_STORY_CALLS = 5000;

export async function answerStory(method: Story, reference: Reference): Promise<PlannedCall[]> {
  const calls: PlannedCall[] = [];
  /** Each list or record that was handed to the author, with the call that returned it. */
  const results = new Map<unknown, { index: number; value: Value; asGiven: string }>();
  const sourceOf = (arg: unknown): { index: number; value: Value } | undefined => {
    const found = results.get(arg);
    return found !== undefined && found.asGiven === JSON.stringify(toValue(arg)) ? found : undefined;
  };
  const ask: Ask = async (name, args, options = {}) => {
    requireAskOptions(name, options);
    if (!method.names.includes(name)) throw new Error(`it calls ${name}, which is not among its names`);
    if (calls.length >= MOST_STORY_CALLS) throw new Error(`it makes more than ${MOST_STORY_CALLS} calls`);
    const call = { name, args: args.map((arg) => sourceOf(arg)?.value ?? toValue(arg)) };
    const [seen = {}] = await reference.call([call], () => true);
    if (seen.problem !== undefined) throw failureOf(reference, call, seen.problem);
    const comparison = { compare: usualParts([seen]), ...method, ...options };
    const planned = answered(call, seen, comparison, reference);
    const source = sourceOf(args[0]);
    calls.push({ ...planned, reuse: source?.index, context: options.context });
    // The student's own object goes on to the next call, with whatever this one did to it.
    if (source !== undefined) source.value = seen.changed?.[0] ?? source.value;
    const { returned = null } = seen;
    const result = fromValue(returned);
    if (typeof result === "object" && result !== null)
      results.set(result, {
        index: calls.length - 1,
        value: returned,
        asGiven: JSON.stringify(toValue(result)),
      });
    return result;
  };
  await method.play(ask);
  return calls;
}
