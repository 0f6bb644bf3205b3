// Why a name, or what a variable should hold, is not there.
import { acceptedSpellings, spell } from "../../execution/execution.ts";
import { isUnexported } from "../../execution/loading.ts";
import { type Answer, askAt, nearest, UNKNOWN_NAME } from "../../languages/hint-rule.ts";
import { describeLocation } from "../../model/report.ts";
import { clip } from "../../model/text.ts";
import { calleeOf, isEmptyCollection, isMainGuard, isName } from "../../source/patterns.ts";
import { scopeOf } from "../../source/scopes.ts";
import { ancestorsOf, child, enclosing, is, type Node } from "../../source/syntax.ts";
import type { Context, Rule } from "./rule.ts";
import { around, filling } from "./source.ts";

/** The name that does not exist, or the variable that holds nothing. */
function absentName({ execution, origin, problem }: Context): string | undefined {
  if (problem !== undefined) return UNKNOWN_NAME.exec(`${problem.kind}: ${problem.detail}`)?.groups?.name;
  const isAbsent = origin.of === "name" || origin.holds !== undefined;
  return isAbsent ? spell(execution, origin.name ?? "") : undefined;
}

function rule(id: string, title: string, ask: (name: string, context: Context) => Answer): Rule {
  return { id, title, ask: (_, it) => absentName(it) !== undefined && ask(absentName(it) ?? "", it) };
}

/** Code that the student wrote, but that never ran. These come before all other rules. */
export const UNRUN_CODE: Rule[] = [
  rule("code-in-text-cell", "Code is in a text cell", (name, { execution }) => {
    const makings = [
      around("^(def|(from \\S+ )?import) .*", name),
      around("^\\s*", name, "( *= *\\S|\\[.*\\] *=|\\.add_)"),
    ];
    // What stands between fences is meant as an example.
    const hasCode = (text: string): boolean => makings.some((it) => it.test(text.replace(/```.*?```/gs, "")));
    const cell = execution.textCells?.().find(({ text }) => hasCode(text))?.number;
    const hint = `Cell ${cell} has code for ${name}, but it is a text cell, which never runs. Should it be a code cell?`;
    return cell !== undefined && hint;
  }),
  {
    id: "skipped-magic",
    title: "Relies on a magic or a shell line",
    isVague: true,
    ask: (_, context) => {
      const [magic] = context.execution.evidence.outline.skipped ?? [];
      const isFileAbsent = /^(FileNotFound|ModuleNotFound|Import)Error/.test(context.problem?.detail ?? "");
      const needed = isFileAbsent ? "this line" : absentName(context);
      if (magic === undefined || needed === undefined) return undefined;
      const line = clip(magic.text.trim().split("\n")[0] ?? "", 40);
      return `Does ${needed} depend on ${line} (${describeLocation(magic.location)})? That line is not run while grading.`;
    },
  },
];

export const MISSING_NAME: Rule[] = [
  rule(
    "forgotten-export",
    "A name is not exported",
    (_, { execution, origin }) =>
      isUnexported(execution, origin.name ?? "") &&
      "Did you forget the word export, or to list the name in module.exports?",
  ),
  rule("nested-definition", "A definition is inside another block", (name, { nodes }) => {
    const isNested = (it: Node): boolean =>
      ancestorsOf(it).some((above) => is(above, "function", "class") || isMainGuard(above));
    const isDefinition = (it: Node): boolean =>
      is(it, "function", "class") || (it.binds !== undefined && is(it.parent, "assign"));
    const hint = `Is ${name} inside a class, a function or the main guard? It has to be at the top level of the file.`;
    return askAt(
      nodes.find((it) => it.name === name && isDefinition(it) && isNested(it)),
      hint,
    );
  }),
  rule("misspelt-name", "A required name is misspelt", (name, { execution, nodes }) => {
    const taken = execution.assignment.exports.flatMap((it) => acceptedSpellings(execution, it.name));
    const own = nodes.filter((it) => it.binds !== undefined && is(scopeOf(it), "module"));
    const names = [...execution.evidence.loaded.offered, ...own.flatMap((it) => it.name ?? [])];
    const near = names.find((other) => !taken.includes(other) && nearest(other, [name]));
    const hint = `Is ${near} meant to be ${name}? The name must match letter for letter.`;
    return (
      near &&
      (askAt(
        own.find((it) => it.name === near),
        hint,
      ) ??
        hint)
    );
  }),
  rule("commented-out", "A definition is commented out", (name, { lines }) => {
    const defines = around("(def|function|class|const|let) +", name, " *[(=:{]");
    const location = lines.find(({ text, code }) => defines.test(text) && !defines.test(code))?.location;
    return location && { hint: `Is ${name} inside a comment or a string? There it is not code.`, location };
  }),
];

function assignmentsTo(name: string, { nodes }: Context): Node[] {
  return nodes.filter((it) => it.operator === "=" && isName(child(it, "target"), name));
}

function fillersOf(name: string, { lines }: Context): Node[] {
  return lines.flatMap(({ code, nodes }) =>
    filling(name).test(code) ? nodes.filter((it) => isName(it, name)) : [],
  );
}

export const EMPTY_DATA: Rule[] = [
  rule("map-with-brackets", "Fills a Map with square brackets", (name, context) => {
    const isMap = assignmentsTo(name, context).some((it) => calleeOf(child(it, "value")) === "Map");
    const filler = fillersOf(name, context).find(
      ({ parent }) => is(parent, "index") && parent?.role === "target",
    );
    return (
      isMap &&
      askAt(filler, `${name} is a Map. Square brackets put nothing into a Map: which of its methods does?`)
    );
  }),
  rule("graph-reset", "The graph is replaced by an empty one", (name, context) => {
    const last = assignmentsTo(name, context)
      .filter((it) => is(it.parent, "module"))
      .at(-1);
    const [value, filler] = [child(last, "value"), fillersOf(name, context).at(-1)];
    const isEmpty = isEmptyCollection(value) || (is(value, "call") && value?.children.length === 1);
    const at = (node: Node | undefined): number => (node ? context.nodes.indexOf(node) : -1);
    const hint = `This line makes a new, empty ${name}. Does it run after the code that fills ${name}?`;
    return isEmpty && last !== assignmentsTo(name, context)[0] && at(filler) < at(last) && askAt(last, hint);
  }),
  rule("graph-is-local", "Fills a local variable in place of the graph", (name, { nodes }) => {
    const hint = `Does this line make a second ${name} that only exists inside its block? The one at the top of the file is graded.`;
    return askAt(
      nodes.find(
        (it) => isName(it, name) && it.binds && is(it.parent, "assign") && !is(scopeOf(it), "module"),
      ),
      hint,
    );
  }),
  rule("graph-never-built", "The code that fills the graph never runs", (name, context) => {
    const fillers = fillersOf(name, context);
    const guards = fillers.map((it) => ancestorsOf(it).find(isMainGuard));
    if (guards.length > 0 && guards.every(Boolean))
      return askAt(
        guards[0],
        `Is ${name} only filled behind the main guard? That code does not run when the file is imported.`,
      );
    const code = fillers[0] && ancestorsOf(fillers[0]).findLast((it) => is(it, "function"));
    const builder = code?.name ?? child(code?.parent, "target")?.name;
    const isCalled = context.nodes.some(
      (it) =>
        isName(it, builder) && !it.binds && !enclosing(it, "function") && !ancestorsOf(it).some(isMainGuard),
    );
    const hint = `Is ${builder} called when the file loads, outside any main guard? Defining it does not fill ${name}.`;
    return builder !== undefined && !isCalled && askAt(code, hint);
  }),
  {
    ...rule(
      "empty-graph",
      "The graph is empty",
      (name, { origin }) =>
        origin.holds === "nothing" &&
        `Is the code that fills ${name} written yet? Does it run when the file loads, do its loops make any turns, and does no later line replace ${name}?`,
    ),
    isVague: true,
  },
];
