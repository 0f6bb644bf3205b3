// Why a name, or what a graph should hold, is not there.

import { acceptedSpellings, spell } from "../../execution/execution.ts";
import { isUnexported } from "../../execution/loading.ts";
import { describeLocation } from "../../model/report.ts";
import { clip } from "../../model/text.ts";
import { type Clue, nearest, type Scene } from "./clue.ts";
import { UNKNOWN_NAME } from "./common.ts";
import { around, filling, hasCode, indentOf, lineAt, linesOf, linesUnder } from "./source.ts";

/** The name that does not exist, or the graph that holds nothing. */
function absentName({ execution, origin, problem }: Scene): string | undefined {
  if (problem !== undefined) return UNKNOWN_NAME.exec(`${problem.kind}: ${problem.detail}`)?.groups?.name;
  const isAbsent = origin.of === "name" || origin.holds !== undefined;
  return isAbsent ? spell(execution, origin.name ?? "") : undefined;
}

type Asker = (name: string, scene: Scene) => ReturnType<Exclude<Clue["ask"], string>>;

function clue(id: string, title: string, ask: Asker): Clue {
  return {
    id,
    title,
    ask: (_, scene) => {
      const name = absentName(scene);
      return name === undefined ? undefined : ask(name, scene);
    },
  };
}

/** Code that the student wrote, but that never ran. These come before all other clues. */
export const UNRUN_CODE: Clue[] = [
  clue("code-in-text-cell", "Code is in a text cell", (name, { execution }) => {
    const makes = new RegExp(
      [
        around("^def +", name, "\\("),
        around("^(from \\S+ )?import .*", name),
        around("^\\s*", name, "( *= *\\S|\\[.*\\] *= |\\.add_)"),
      ]
        .map(({ source }) => source)
        .join("|"),
      "m",
    );
    // What stands between fences is meant as an example.
    const cell = execution.textCells?.().find(({ text }) => makes.test(text.replace(/```.*?```/gs, "")));
    return (
      cell &&
      `Cell ${cell.number} has code for ${name}, but it is a text cell, which never runs. Should it be a code cell?`
    );
  }),
  {
    id: "skipped-magic",
    title: "Relies on a magic or a shell line",
    isVague: true,
    ask: (_, scene) => {
      const [magic] = scene.execution.evidence.outline.skipped ?? [];
      const isFileAbsent = /^(FileNotFound|ModuleNotFound|Import)Error/.test(scene.problem?.detail ?? "");
      const needed = isFileAbsent ? "this line" : absentName(scene);
      if (magic === undefined || needed === undefined) return undefined;
      const line = clip(magic.text.trim().split("\n")[0] ?? "", 40);
      return `Does ${needed} depend on ${line} (${describeLocation(magic.location)})? That line is not run while grading.`;
    },
  },
];

export const MISSING_NAME: Clue[] = [
  clue("forgotten-export", "A name is not exported", (_, { execution, origin }) =>
    isUnexported(execution, origin.name ?? "")
      ? "Did you forget the word export, or to list the name in module.exports?"
      : undefined,
  ),
  clue("nested-definition", "A definition is inside another block", (name, { execution }) => {
    const location = execution.evidence.outline.definitions.find(
      (it) => it.name === name && !it.isTopLevel,
    )?.location;
    const line = lineAt(execution, location);
    const hint = `Is ${name} inside a class, a function or the main guard? It has to be at the top level of the file.`;
    return location && line && indentOf(line) > 0 ? { hint, location } : undefined;
  }),
  clue("misspelt-name", "A required name is misspelt", (name, { execution }) => {
    const { loaded, outline } = execution.evidence;
    const taken = execution.assignment.exports.flatMap((it) => acceptedSpellings(execution, it.name));
    const own = outline.definitions.filter((it) => it.isTopLevel).map((it) => it.name);
    const near = [...loaded.offered, ...own].find(
      (other) => !taken.includes(other) && nearest(other, [name]),
    );
    const location = outline.definitions.find((it) => it.name === near)?.location;
    const hint = `Is ${near} meant to be ${name}? The name must match letter for letter.`;
    return near && (location ? { hint, location } : hint);
  }),
  clue("commented-out", "A definition is commented out", (name, { execution }) => {
    const defines = around("(def|function|const|let) +", name, " *[(=]");
    const line = linesOf(execution).find(({ text, code }) => defines.test(text) && !defines.test(code));
    return (
      line && {
        hint: `Is ${name} inside a comment or a string? There it is not code.`,
        location: line.location,
      }
    );
  }),
];

export const EMPTY_GRAPH: Clue[] = [
  clue("map-with-brackets", "Fills a Map with square brackets", (name, { lines }) => {
    const line = lines.find(({ code }) => around("", name, "\\[.*\\] *=[^=]").test(code));
    const hint = `${name} is a Map. Square brackets put nothing into a Map: which of its methods does?`;
    return line && hasCode(lines, around("", name, ".*= *new Map"))
      ? { hint, location: line.location }
      : undefined;
  }),
  clue("graph-reset", "The graph is replaced by an empty one", (name, { lines }) => {
    const [first, ...later] = lines.filter(({ code }) => around("^", name, " *=[^=]").test(code));
    const last = later.at(-1);
    const isEmpty = last && /= *(\{\}|[\w.]+\(\));?$/.test(last.code) && first;
    const isFilledLater =
      last && hasCode(lines.slice(lines.indexOf(last) + 1), around("^\\s*", name, "(\\[|\\.(add|set))"));
    const hint = `This line makes a new, empty ${name}. Does it run after the code that fills ${name}?`;
    return isEmpty && !isFilledLater ? { hint, location: last.location } : undefined;
  }),
  clue("graph-is-local", "Fills a local variable in place of the graph", (name, { lines }) => {
    const line = lines.find(({ code }) =>
      around("^\\s+(const |let |var )?", name, "(: [^=]+)? *=[^=]").test(code),
    );
    const isLocal = line && (/const |let |var /.test(line.code) || !hasCode(lines, around("global +", name)));
    const hint = `Does this line make a second ${name} that only exists inside its block? The one at the top of the file is graded.`;
    return isLocal ? { hint, location: line.location } : undefined;
  }),
  clue("graph-never-built", "The code that fills the graph never runs", (name, { execution }) => {
    const all = linesOf(execution);
    const heads = all.filter((line) => indentOf(line) === 0 && hasCode(linesUnder(line, all), filling(name)));
    const [head] = heads;
    if (head === undefined) return undefined;
    const { location } = head;
    const guard = /__main__|require\.main|import\.meta/;
    const builder = /(?:def|function|const) +(\w+)/.exec(head.code.replace(/^for.*/, ""))?.[1];
    const isCalled =
      builder &&
      all.some((line) => line !== head && indentOf(line) === 0 && around("", builder, "\\(").test(line.code));
    if (heads.length > 1 && !builder) return undefined;
    if (guard.test(head.text))
      return {
        hint: `Is ${name} only filled behind the main guard? That code does not run when the file is imported.`,
        location,
      };
    return builder && !isCalled
      ? {
          hint: `Is ${builder} called when the file loads, outside any main guard? Defining it does not fill ${name}.`,
          location,
        }
      : undefined;
  }),
  {
    ...clue("empty-graph", "The graph is empty", (name, { origin }) =>
      origin.holds === "nothing"
        ? `Is the code that fills ${name} written yet? Does it run when the file loads, do its loops make any turns, and does no later line replace ${name}?`
        : undefined,
    ),
    isVague: true,
  },
];
