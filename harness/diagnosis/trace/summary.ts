// Tells a few steps of a recording, in the student's own lines and syntax.

import type { Execution } from "../../execution/execution.ts";
import { codeFrame } from "../../execution/frame.ts";
import { show, showText } from "../../languages/show.ts";
import { dialectOf } from "../../model/language.ts";
import { describeLocation, type Failure, MOST_TRACE_STEPS, type TraceStep } from "../../model/report.ts";
import { clip } from "../../model/text.ts";
import type { Step } from "../../model/trace.ts";
import { entriesOf, isInstance, isTagged, type Value } from "../../model/value.ts";
import { withoutProse } from "../../source/prose.ts";
import { isSameLine, lineAt } from "../hints/source.ts";
import { inputsOf, isSameValue, loopsAround } from "./steps.ts";

const LONGEST_VALUE = 36;

/** What matters in a recording. Steps are named by their places in it. */
export interface Blame {
  /** The step that did the wrong thing. Absent when the recording cannot tell. */
  culprit?: number;
  /** The first and the last step that may be told. */
  from?: number;
  to: number;
  /** Steps that must be shown, each with the turn of the loop that it is in. */
  keys?: number[];
  /** What to say of a step, in place of the variables that it set. */
  notes?: Record<number, string>;
}

export type Traced = Pick<Failure, "location" | "frame" | "trace">;

export function traceOf(execution: Execution, steps: Step[], blame: Blame): Traced {
  const { from = 0, to, culprit } = blame;
  const all = steps.flatMap((_, index) =>
    from <= index && index <= to && (index === culprit || isNews(steps, index)) ? [index] : [],
  );
  const chosen = all.length <= MOST_TRACE_STEPS ? all : choose(execution, steps, all, blame);
  const trace = chosen.flatMap((index, place): TraceStep[] => {
    const step = steps[index];
    const line = lineAt(execution, step?.location);
    if (step === undefined || line === undefined) return [];
    const folded = all.indexOf(index) - all.indexOf(chosen[place - 1] ?? index) - 1;
    const code = line.text
      .slice(0, withoutProse(line.text, dialectOf(execution.language)).trimEnd().length)
      .trim();
    const effect = blame.notes?.[index] ?? describeStep(execution, steps, index);
    const isPlain = effect === "" || code.replace(/;$/, "").endsWith(effect);
    return [
      {
        location: line.location,
        code,
        effect: isPlain ? undefined : effect,
        folded: folded > 0 ? folded : undefined,
      },
    ];
  });
  const location = lineAt(execution, steps[culprit ?? -1]?.location)?.location;
  return {
    ...(location && { location, frame: codeFrame(execution.evidence.outline.texts, location) }),
    ...(trace.some(({ effect }) => effect !== undefined) && { trace }),
  };
}

/** A start without parameters tells nothing, and neither does a start or a test whose sequel is on the same line. */
function isNews(steps: Step[], index: number): boolean {
  const [{ entered, set = [], test, location }, next] = [steps[index] as Step, steps[index + 1]];
  if (entered) return set.length > 0 && !(next && isSameLine(next.location, location));
  return !(test?.of === "if" && test.outcome && next && !next.test && isSameLine(next.location, location));
}

/** The steps that must be shown, what they build on, the rest of their turns, and then the nearest run of each other line. */
function choose(
  execution: Execution,
  steps: Step[],
  all: number[],
  { culprit, to, keys = [] }: Blame,
): number[] {
  const anchors = keys.length > 0 ? keys : [culprit ?? to];
  const turns = anchors.map((key) => loopsAround(execution, steps, key)[0] ?? { from: key, to: key });
  const musts = new Set([...keys, culprit ?? to, to]);
  const sources = new Set(anchors.flatMap((key) => sourcesOf(execution, steps, key)));
  const depth = steps[culprit ?? to]?.depth ?? 0;
  const candidates = all.map((index) => {
    const step = steps[index] as Step;
    const turn = turns.findIndex((it) => it.from <= index && index <= it.to);
    const distance = Math.min(...anchors.map((key) => Math.abs(key - index)));
    const line = `${describeLocation(step.location)} ${step.entered}`;
    const isBefore = index <= Math.max(...anchors);
    const tier = [
      musts.has(index),
      sources.has(index),
      step.depth <= depth && turn >= 0,
      step.depth <= depth && isBefore,
      true,
    ].indexOf(true);
    return { index, line, turn, tier, distance };
  });
  candidates.sort((a, b) => a.tier - b.tier || a.distance - b.distance);
  const told: typeof candidates = [];
  for (const it of candidates) {
    const isRepeat = told.some(({ line, turn }) => line === it.line && (turn === it.turn || it.turn < 0));
    if (told.length < MOST_TRACE_STEPS && (it.tier <= 1 || !isRepeat)) told.push(it);
  }
  return told.map(({ index }) => index).sort((a, b) => a - b);
}

/** The steps that last set the variables on a step's line, each with the test that let it run. */
function sourcesOf(execution: Execution, steps: Step[], index: number): number[] {
  return inputsOf(execution, steps, index).flatMap(({ index: source }) =>
    steps[source - 1]?.test?.of === "if" ? [source - 1, source] : [source],
  );
}

/** A list that grows is told by its end, where the news is. */
function showBriefly({ language }: Pick<Execution, "language">, value: Value): string {
  const whole = show(value, language);
  if (whole.length <= LONGEST_VALUE || !Array.isArray(value)) return clip(whole, LONGEST_VALUE);
  const items = value.map((item) => show(item, language));
  while (items.length > 1 && items.join(", ").length > LONGEST_VALUE - 5) items.shift();
  return clip(`[${items.length < value.length ? "…, " : ""}${items.join(", ")}]`, LONGEST_VALUE);
}

/** Functions, modules and the insides of a library's objects are no news. */
function isData({ evidence }: Execution, value: Value): boolean {
  if (!isTagged(value) || !("type" in value)) return true;
  if (value.is === "other")
    return !/^(function|module|type)$/.test(value.type) && !value.text.startsWith("<_");
  return !value.isInstance || evidence.outline.definitions.some(({ name }) => name === value.type);
}

/** Of an object that a step has changed, only those fields. A whole one comes last, since it is long. */
function newsOf(steps: Step[], index: number): [string, Value][] {
  const { set = [], entered } = steps[index] as Step;
  const known = steps.slice(0, entered ? 0 : index).flatMap((it) => it.set ?? []);
  const news = set.flatMap(([name, value]): [string, Value][] => {
    const [, before = null] = (isInstance(value) && known.findLast(([it]) => it === name)) || [];
    const old = new Map(entriesOf(before));
    const fields = (entriesOf(value) ?? []).filter(([key, it]) => !isSameValue(old.get(key), it));
    return isInstance(before) && fields.length > 0
      ? fields.map(([key, it]) => [`${name}.${key}`, it])
      : [[name, value]];
  });
  return news.toSorted(([, a], [, b]) => Number(isInstance(a)) - Number(isInstance(b)));
}

function describeStep(execution: Execution, steps: Step[], index: number): string {
  const { test, printed, returned } = steps[index] as Step;
  const variables = newsOf(steps, index)
    .filter(([, value]) => isData(execution, value))
    .map(([name, value]) => `${name} = ${showBriefly(execution, value)}`);
  const parts = [
    variables.join(", "),
    test?.of === "if" ? show(test.outcome, execution.language) : "",
    test?.of === "loop" && !test.outcome ? "the loop ends" : "",
    test?.of === "loop" && test.outcome && variables.length === 0 ? "the loop goes on" : "",
    printed ? `prints ${clip(showText(printed), LONGEST_VALUE)}` : "",
    returned === undefined ? "" : `returns ${showBriefly(execution, returned)}`,
  ];
  return parts.filter(Boolean).join("; ");
}
