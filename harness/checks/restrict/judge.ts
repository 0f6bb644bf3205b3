// Judges the constructs that code uses, on its syntax tree.
import { acceptedSpellings, type Execution, locationOf, reachOf, spell } from "../../execution/execution.ts";
import { codeFrame } from "../../execution/frame.ts";
import { exportCheckId, LOAD_CHECK } from "../../execution/loading.ts";
import { profileOf } from "../../languages/profile.ts";
import { GraderFault } from "../../model/fault.ts";
import { type Dialect, dialectOf } from "../../model/language.ts";
import type { Failure } from "../../model/report.ts";
import { clip, plural } from "../../model/text.ts";
import { moduleNameOf } from "../../source/definitions.ts";
import { nodesOf, type Reach, reach, type Use, usesAt } from "../../source/reach.ts";
import {
  child,
  contains,
  enclosing,
  is,
  type Node,
  locationOf as placeOf,
  textOf,
  walk,
} from "../../source/syntax.ts";
import { failed, type Kind, type Outcome, PASSED } from "../kind.ts";
import { wantedAs } from "../names.ts";
import { CONSTRUCTS, recursionsIn, wordsFor } from "./constructs.ts";
import { isImported, means, runsText } from "./library.ts";

/** A construct, a function or a method, or one for each dialect. */
export type Restriction = string | Partial<Record<Dialect, string>>;

export interface RestrictRule {
  kind: "restrict";
  /** Absent for all the code. */
  name?: string;
  forbid: Restriction[];
  require: Restriction[];
  most: Record<string, number>;
  /** The required names that the reference defines itself, so that a student must define them too. */
  helpers: string[];
  /** The reference's. */
  dialect: Dialect;
}

/** The code that a rule is about. */
interface Code {
  execution: Execution;
  rule: RestrictRule;
  reached: Reach;
  nodes: Node[];
  isAtHand(owner: Node): boolean;
}

/** Following names has no limit of time. This is some 5,000 lines. */
const MOST_NODES = 30_000;

export const RESTRICT: Kind<RestrictRule> = {
  readsSource: true,
  needsSyntax: true,
  names: ({ name }) => (name === undefined ? [] : [name]),
  judge: (execution, { rule }) => judge(execution, rule),
};

export function countOf(count: number, word: string): string {
  const noun = wordsFor(word).replace(/^an? /, "");
  return noun === wordsFor(word) ? `${plural(count, "use")} of ${noun}` : plural(count, noun);
}

function judge(execution: Execution, rule: RestrictRule): Outcome {
  const { parsed, loaded } = execution.evidence;
  const { name } = rule;
  if (!parsed) return { is: "blocked", by: LOAD_CHECK };
  if (name !== undefined && loaded.exports[name] === undefined)
    return { is: "blocked", by: exportCheckId(name) };
  const code = walk(execution.roots).length > MOST_NODES ? undefined : codeOf(execution, rule);
  const subject = name === undefined ? "The code" : spell(execution, name);
  const isUnseen = name !== undefined && code?.nodes.length === 0;
  if (code === undefined || isUnseen || code.nodes.some((it) => is(it, "cut")))
    throw new GraderFault(
      "refused",
      `${subject} is too long for nimgrade, or written in a way that it cannot follow, so a person must judge which constructs it uses.`,
    );
  const found = forbidden(code, subject) ?? missing(code, subject) ?? excessive(code, subject);
  if (found === undefined) return PASSED;
  const frame = found.location && codeFrame(execution.evidence.outline.texts, found.location);
  return failed({ ...found, frame }, { symptom: {} });
}

function codeOf(execution: Execution, rule: RestrictRule): Code {
  const { roots = [] } = execution;
  const all = rule.name === undefined;
  const reached = all
    ? reach([...roots, ...walk(roots).filter((it) => is(it, "function", "class"))])
    : reachOf(execution, rule.name ?? "");
  const every = all ? walk(roots) : nodesOf(reached);
  // A value that is worked out once, outside all functions, is data. Only an alias there is a use.
  const [start] = reached.keys();
  const isWork = (it: Node): boolean => all || enclosing(it, "function") !== undefined || contains(start, it);
  const aliases = every.filter((it) => !isWork(it) && is(it, "name", "attribute") && it.role !== "callee");
  const seen = new Set(every);
  return {
    execution,
    rule,
    reached,
    nodes: [...every.filter(isWork), ...aliases],
    isAtHand: (it) => seen.has(it),
  };
}

/** The words that a restriction stands for in the student's language, and whether that language can meet it. */
function translate({ execution, rule }: Code, restriction: Restriction): { words: string[]; binds: boolean } {
  const dialect = dialectOf(execution.language);
  if (typeof restriction !== "string")
    return { words: [restriction[dialect] ?? []].flat(), binds: dialect in restriction };
  const { counterparts, lacks, builtIns } = profileOf(execution.language);
  const isForeign = dialect !== rule.dialect;
  const isNative = [...builtIns, ...Object.values(counterparts).flat()].includes(restriction);
  // `math.sqrt` has the counterparts of `sqrt`.
  const key = [restriction, restriction.replace(/^\w.*\./, "")].find((it) => Object.hasOwn(counterparts, it));
  const others = key !== undefined && (isForeign || !isNative) ? (counterparts[key] ?? []) : [];
  const isConstruct =
    (CONSTRUCTS.has(restriction) || restriction === "recursion") && !lacks.includes(restriction);
  const isDefined = ownSpellings({ execution, rule }, restriction).length > 0;
  return {
    words: [...new Set([...(isDefined ? [] : others), restriction])],
    binds: !isForeign || isConstruct || isNative || isDefined || others.length > 0,
  };
}

/** How a student may spell a name that means one of the assignment's own functions. */
function ownSpellings({ execution, rule }: Pick<Code, "execution" | "rule">, word: string): string[] {
  const wanted = execution.assignment.exports.find(
    ({ name, spellings }) => name === word || spellings.script.includes(word),
  );
  if (wanted !== undefined) return acceptedSpellings(execution, wanted.name);
  return rule.helpers.includes(word) ? wantedAs(word, "function").spellings.script : [];
}

/** Where the code uses something. What is in doubt counts only where that is to the student's good. */
function usesOf(code: Code, word: string, isRequired: boolean): Node[] {
  const { execution, reached, nodes, isAtHand } = code;
  if (word === "recursion") return recursionsIn(reached, isRequired);
  if (word === "import") {
    const { builtIns, basicModules } = profileOf(execution.language);
    const provided = Object.keys(execution.assignment.provided ?? {}).map(moduleNameOf);
    const isForeign = dialectOf(execution.language) !== code.rule.dialect;
    return nodes.filter((it) => isImported(it, builtIns, [...provided, ...(isForeign ? basicModules : [])]));
  }
  const construct = CONSTRUCTS.get(word);
  if (construct !== undefined) {
    const isLoopEnough = (it: Node): boolean =>
      isRequired && /^(loop|for)$/.test(word) && it.name === "forEach";
    return nodes.filter((it) => construct.fits(it) || isLoopEnough(it));
  }
  const spellings = ownSpellings(code, word);
  const isOwn = ({ definition: it }: Use): boolean =>
    spellings.includes(it.name ?? child(it, "target")?.name ?? "");
  return nodes.filter((it) =>
    spellings.length > 0 ? usesAt(it, isAtHand).some(isOwn) : means(it, word, isAtHand),
  );
}

type Violation = Pick<Failure, "kind" | "message" | "hint" | "location">;

/** Whose code a node is, as the subject of a sentence. */
function userOf({ reached, rule }: Code, subject: string, node: Node): string {
  const [start] = reached.keys();
  const helper = [...reached.keys()].findLast((it) => contains(it, node));
  const name = helper?.name ?? child(helper, "target")?.name;
  const isHelper =
    rule.name !== undefined && !contains(start, node) && name !== undefined && name !== subject;
  return isHelper ? `${name}, which ${subject} relies on,` : subject;
}

function forbidden(code: Code, subject: string): Violation | undefined {
  const kind = "forbidden-construct";
  for (const word of code.rule.forbid.flatMap((it) => translate(code, it).words)) {
    const [node] = usesOf(code, word, false);
    if (node === undefined) continue;
    const shown = clip(textOf(node), 40);
    const isAlias = is(node, "name") && !word.endsWith(shown) && !/^(recursion|import)$/.test(word);
    const what = node.role === "clause" ? "a loop in a comprehension" : wordsFor(word);
    const message = `${userOf(code, subject, node)} uses ${what}${isAlias ? ` under the name ${shown}` : ""}. That is not allowed here.`;
    return { kind, message, location: placeOf(node) };
  }
  const hidden = code.rule.forbid.length > 0 ? code.nodes.find(runsText) : undefined;
  const message = hidden && `${userOf(code, subject, hidden)} runs a text as code, which hides what it uses.`;
  return hidden && { kind, message: `${message} Write that code out.`, location: placeOf(hidden) };
}

function missing(code: Code, subject: string): Violation | undefined {
  const { execution, rule } = code;
  const lacking = rule.require
    .map((it) => translate(code, it))
    .find(({ words, binds }) => binds && words.every((word) => usesOf(code, word, true).length === 0));
  const [word] = lacking?.words ?? [];
  if (word === undefined) return undefined;
  return {
    kind: "missing-construct",
    message: `${subject} must use ${ownSpellings(code, word)[0] ?? wordsFor(word)}, but it does not.`,
    hint:
      word === "recursion" ? "Where does a function call itself, on a smaller part of the task?" : undefined,
    location: rule.name === undefined ? undefined : locationOf(execution, rule.name),
  };
}

function excessive(code: Code, subject: string): Violation | undefined {
  for (const [restriction, most] of Object.entries(code.rule.most)) {
    const uses = [
      ...new Set(translate(code, restriction).words.flatMap((word) => usesOf(code, word, false))),
    ];
    const byOwner = new Map<Node | undefined, Node[]>();
    for (const use of uses) {
      const own = byOwner.get(enclosing(use, "function")) ?? [];
      own.push(use);
      byOwner.set(enclosing(use, "function"), own);
    }
    const all = [...byOwner.values()].find(({ length }) => length > most);
    const node = all?.[most];
    if (all === undefined || node === undefined) continue;
    const message = `${userOf(code, subject, node)} has ${countOf(all.length, restriction)}, but may have only ${most}.`;
    return { kind: "forbidden-construct", message, location: placeOf(node) };
  }
  return undefined;
}
