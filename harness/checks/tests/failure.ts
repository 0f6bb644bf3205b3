// Whether a test has passed, and if not, what to tell the student.
import { showPair } from "../../compare/contrast.ts";
import { matches } from "../../compare/values.ts";
import type { Execution } from "../../execution/execution.ts";
import { problemFailure } from "../../execution/problem.ts";
import { show, showCall } from "../../languages/show.ts";
import type { Dialect } from "../../model/language.ts";
import type { Failure } from "../../model/report.ts";
import { clip, withStop } from "../../model/text.ts";
import { isInstance, isNothing, isTagged, type Value } from "../../model/value.ts";
import { type Assertion, digestOf, type Outcome, siteKey } from "./outcome.ts";
import type { TestRule } from "./rule.ts";
import { providedText } from "./statements.ts";

export const LANGUAGE_NAMES: Record<Dialect, string> = {
  python: "Python",
  script: "TypeScript or JavaScript",
};

const LONGEST_WORDS = 300;
const LONGEST_VALUE = 120;
const COLOUR = /\p{Cc}\[\d+m/gu;

/** How the expected value reads, for each relation in which the first operand is the one that is tested. */
const PHRASES: Record<string, string> = {
  "!=": "anything but",
  "is not": "anything but",
  "<": "less than",
  "<=": "at most",
  ">": "more than",
  ">=": "at least",
};
/** In these, either operand may be the expected one. */
const LIKENESSES: Record<string, string> = {
  "==": "",
  is: "",
  "same sequence": "",
  "loosely equal": "",
  near: "about ",
  "same items": "in any order, ",
};

export interface TestFault {
  failure: Failure;
  /** What the student's code gave, and what it should have given, where an assertion compared them. */
  got?: Value;
  wanted?: Value;
}

export function faultOf(execution: Execution, rule: TestRule, outcome: Outcome): TestFault | undefined {
  const { ending, problem, refused, sites } = outcome;
  const plain = (message: string, lines: number[] = []): TestFault => ({
    failure: {
      kind: "wrong-value",
      message: `${message}${quote(execution, rule, lines)}`,
      call: callAt(rule, lines),
    },
  });
  if (problem !== undefined) {
    const failure = problemFailure(execution, problem, problem.location ? "Your code" : "The test");
    const isOtherError = refused?.relation === "raises" && !rule.forgives;
    const pair = isOtherError && {
      expected: String(refused.operands[0]),
      actual: clip(problem.detail, LONGEST_VALUE),
    };
    const message = `${withStop(failure.message)}${quote(execution, rule, outcome.lines, outcome.part)}`;
    return { failure: { ...failure, message, call: callAt(rule, outcome.lines), ...pair } };
  }
  if (ending === "tampered") return plain("Your code changed the library that runs the tests.");
  if (ending === "skipped") return plain("The test was skipped with your code, so it shows nothing.");
  const isCause = ending === "failed" && (!rule.forgives || outcome.lines.includes(refused?.lines[0] ?? 0));
  if (refused !== undefined && (isCause || !rule.forgives)) return refusal(execution, rule, refused, outcome);
  if (ending !== "passed")
    return plain(withStop(firstLines(outcome.words) || "The test failed"), outcome.lines);

  const untrue = outcome.held.find((it) => !isTrue(it, rule.dialect));
  if (untrue !== undefined) return refusal(execution, rule, untrue, outcome);
  const wild = outcome.wild.find((it) => !rule.wild?.includes(it));
  if (wild !== undefined)
    return plain("Your code gave an object that agrees with whatever it is compared with.", [
      Number.parseInt(wild, 10),
    ]);
  const reached = new Set(sites.map(siteKey));
  const missed = rule.mustReach.find((it) => !reached.has(it));
  if (missed === undefined && (sites.length > 0 || rule.isGuard)) return undefined;
  const line = Number.parseInt(missed ?? Object.keys(rule.code)[0] ?? "0", 10);
  return plain("With your code, the test never got to an assertion that a right solution reaches.", [line]);
}

/** The judge's own view of an assertion that the sandbox says held. It is never stricter than the library. */
function isTrue({ relation, operands }: Assertion, dialect: Dialect): boolean {
  const [first = null, second = null] = operands.map((it) => loosely(it, dialect));
  if (relation === "==" || relation === "is") return matches(first, second);
  if (relation === "true") return first !== 0 && first !== "" && !isNothing(first);
  if (relation === "false") return typeof first === "object" || !first;
  if (typeof first !== "number" || typeof second !== "number") return true;
  const order: Record<string, boolean> = {
    "<": first < second,
    "<=": first <= second,
    ">": first > second,
    ">=": first >= second,
  };
  return order[relation] ?? true;
}

/** In Python `True` equals 1, and to `toEqual` a key whose value is undefined is no key. */
function loosely(value: Value, dialect: Dialect): Value {
  const inner = (it: Value): Value => loosely(it, dialect);
  if (typeof value === "boolean") return Number(value);
  if (Array.isArray(value)) return value.map(inner);
  if (!isTagged(value)) return value;
  if (value.is === "hole") return { is: "undefined" };
  if ("items" in value) return { ...value, items: value.items.map(inner) };
  if (value.is !== "keyed") return value;
  const entries = value.entries.filter(([, it]) => dialect === "python" || !isNothing(it));
  return { ...value, entries: entries.map(([key, it]) => [inner(key), inner(it)]) };
}

function refusal(execution: Execution, rule: TestRule, assertion: Assertion, outcome: Outcome): TestFault {
  const { relation, lines, words } = assertion;
  const { got, wanted, ...pair } = pairOf(execution, rule, assertion);
  const isAlike = pair.expected === undefined || pair.expected === pair.actual || relation.startsWith(".");
  // What the author gave as a message ends unittest's words, and is all that an `assert` says.
  const note = words === "" ? outcome.words : / : ([^\n]*)$/.exec(words)?.[1];
  const opening =
    relation === "raises" ? "No error came where the test expects one." : "An assertion failed.";
  const said = firstLines((isAlike && words) || (note ?? ""));
  const message = `${opening}${said && ` ${withStop(said)}`}${quote(execution, rule, lines, outcome.part)}`;
  return { failure: { kind: "wrong-value", message, call: callAt(rule, lines), ...pair }, got, wanted };
}

function pairOf(
  { language }: Execution,
  rule: TestRule,
  { relation, operands, number }: Assertion,
): Pick<Failure, "expected" | "actual"> & Omit<TestFault, "failure"> {
  const [first = null, second = null] = operands;
  const shown = (it: Value): string => clip(show(it, language), LONGEST_VALUE);
  if (relation === "raises") return { expected: String(first), actual: "no error" };
  if (relation === "true" || relation === "false")
    return { expected: `a ${relation} value`, actual: shown(first), got: first };
  if (relation.startsWith(".")) {
    const expected = showCall(relation.slice(1), operands.slice(1), language);
    if (!relation.includes("Called") || !Array.isArray(first))
      return { expected, actual: shown(first), got: first };
    // A spy is told by the arguments of its calls.
    const calls = first.map((args) => showCall("", Array.isArray(args) ? args : [], language)).join(", ");
    return { expected, actual: calls === "" ? "never called" : clip(`called with ${calls}`, LONGEST_VALUE) };
  }
  const right = rule.digests[number];
  if (relation === "in" || relation === "not in") {
    const verb = relation === "in" ? "holds" : "does not hold";
    return { expected: `something that ${verb} ${shown(first)}`, actual: shown(second), got: second };
  }
  if (Object.hasOwn(PHRASES, relation))
    return { expected: `${PHRASES[relation]} ${shown(second)}`, actual: shown(first), got: first };
  if (!Object.hasOwn(LIKENESSES, relation)) return {};
  const isBackwards =
    approximated(first) !== undefined || (digestOf(first) === right && digestOf(second) !== right);
  const [got, other] = isBackwards ? [second, first] : [first, second];
  const wanted = approximated(other) ?? other;
  const { expected, actual } = showPair(wanted, got, language);
  return {
    expected: `${wanted === other ? LIKENESSES[relation] : "about "}${expected}`,
    actual,
    got,
    wanted,
  };
}

/** What a `pytest.approx` stands for. */
function approximated(value: Value): Value | undefined {
  const isApprox = isInstance(value) && isTagged(value) && value.is === "keyed" && value.type === "approx";
  return isApprox ? value.entries[0]?.[1] : undefined;
}

function callAt(rule: TestRule, lines: number[]): string | undefined {
  return lines.map((line) => rule.code[line]?.call).find((it) => it !== undefined);
}

/** The test's own line, on a line of its own. Of a helper's line and the test's, the test's says more. */
function quote({ assignment }: Execution, rule: TestRule, lines: number[], part = ""): string {
  const line = lines.at(-1) ?? 0;
  const text = rule.code[line]?.text ?? providedText(assignment, rule.file).split("\n")[line - 1]?.trim();
  return text ? `\n${rule.file}, line ${line}${part && ` ${part}`}: ${clip(text, LONGEST_WORDS)}` : "";
}

function firstLines(words: string): string {
  return clip(words.replace(COLOUR, "").split("\n\n")[0]?.trim() ?? "", LONGEST_WORDS);
}
