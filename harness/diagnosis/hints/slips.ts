// Code that runs, but cannot be what was meant, and that looks much the same in every language.
import type { Clue } from "./clue.ts";
import { LOOP_SLIPS } from "./loops.ts";
import {
  around,
  finalReturn,
  hasCode,
  indentOf,
  type Line,
  linesOfDefinition,
  linesUnder,
} from "./source.ts";

const LITERAL = String.raw`(?:-?\d+|"[^"]*"|'[^']*')`;
/** A variable, perhaps with an index or inside a conversion, that is not the end of a longer expression. */
const OPERAND = String.raw`(?<=(?:\b(?:if|elif|while|return|and|or) +|[(=] *|&& *|\|\| *))(?<it>[a-zA-Z_][\w.]*(?:\[[\w -]+\]|\(\w+\))?)`;
const END = String.raw`(?= *(?:[):;]|$|or\b|and\b|\|\||&&))`;
/** Calls that change nothing, so that their result is their only use. */
const PURE_CALL = String.raw`(?:int|str|float|sorted|abs|Number|String|parseInt|Math\.\w+|[\w.[\]]+\.(?:strip|lower|upper|replace|copy|trim|concat|slice|toUpperCase|toLowerCase))\([^()]*\)`;

export const COMMON_SLIPS: Clue[] = [
  {
    id: "or-constant",
    title: "or joins a comparison and a bare value",
    anywhere: new RegExp(String.raw`[=!]= *${LITERAL} +(?<word>or|and|\|\||&&) +${LITERAL}${END}`),
    ask: ({ word }) =>
      `Is there a whole comparison on each side of ${word}? A bare value there is not compared with anything.`,
  },
  {
    id: "always-true",
    title: "A condition is always true",
    anywhere: new RegExp(
      String.raw`${OPERAND} *!==? *${LITERAL} +(?<word>or|\|\|) +\k<it> *!==? *${LITERAL}${END}`,
    ),
    ask: ({ it, word }) =>
      `Every value differs from at least one of the two that ${it} is compared with. Can this condition ever be false, with "${word}" between its halves?`,
  },
  {
    id: "never-true",
    title: "A condition is never true",
    anywhere: new RegExp(
      String.raw`${OPERAND} *(?<first><=?|===?) *(?<low>-?\d+|"[^"]*") +(?<word>and|&&) +\k<it> *(?<second>>=?|===?) *(?<high>\d+|"[^"]*"|len\(\w+\)|\w+\.length)${END}`,
    ),
    ask: ({ it, first = "", low, word, second = "", high }) => {
      const areApart = first.startsWith("<") && second.startsWith(">") && !(Number(low) >= Number(high));
      const areEqualities = first.startsWith("=") && second.startsWith("=") && !/len/.test(high ?? "");
      return areApart || areEqualities
        ? `This condition is only true if ${it} meets both of its halves at once. Can it, or is "${word}" the wrong word?`
        : undefined;
    },
  },
  {
    id: "swapped-assignment",
    title: "=+ where += is meant",
    anywhere: /^\s*[\w.[\]]+ =(?<sign>[-+]) /,
    ask: ({ sign }) => `Is =${sign} meant to be ${sign}=? As it stands, it throws the old value away.`,
  },
  {
    id: "result-unused",
    title: "Works out a value and does not keep it",
    anywhere: new RegExp(
      String.raw`^\s+(?!(?:return|yield|raise|throw|await)\b)(?:[\w.[\]]+ *(?<sign>===?|[-+*]) *[\w.[\]]+(?: [-+] \w+)?|${PURE_CALL});?$`,
    ),
    ask: ({ sign = "" }, { lines }, line) => {
      const at = line ? lines.indexOf(line) : 0;
      const [before = "", after = ""] = [
        lines.slice(0, at).findLast(({ code }) => code !== "")?.code,
        lines[at + 1]?.code,
      ];
      // It may be the rest of the line above. A conversion in a try is there for the error that it may raise.
      const isPart =
        /([(,[=>&|?+*\\-]|\b(and|or|return)|\btry *[:{]| :)$/.test(before) ||
        /^\s*([)\].?:&|+*-]|(and|or|for|except)\b)/.test(after);
      if (isPart) return undefined;
      return sign.startsWith("=")
        ? `Is ${sign} meant to be =? This line only compares, and changes nothing.`
        : "This line works out a value, but changes nothing. Where should the result be kept?";
    },
  },
  ...LOOP_SLIPS,
  {
    id: "one-list-for-all",
    title: "Many keys or places share one list",
    anywhere:
      /\.fromkeys\(.*, *\[\]\)|\[\[\]\] *\*|\.fill\(\[\]\)|(?<holder>\w+)\[.*\] = (?<list>[a-zA-Z_]\w*);?$/,
    ask: ({ holder, list }, { lines }, line) => {
      const starts = lines.filter(({ code }) => around("^\\s*(\\w+ )?", list, "(:[^=]+)? =[^=]").test(code));
      // One that is made in a function or an outer loop may well be new for each key.
      const isMadeOnce =
        starts.length === 1 && /^\S.* = \[\];?$/.test(starts[0]?.code ?? "") && /^\s/.test(line?.code ?? "");
      const grows = hasCode(lines, new RegExp(String.raw`${holder ?? ""}\[.*\]!?\.(append|push)\(`));
      return grows && (list === undefined || isMadeOnce)
        ? "This puts the very same list in every place, so what is added to one shows in all. Where could each get a new list?"
        : undefined;
    },
  },
  {
    id: "copied-unchanged",
    title: "A copied line was not changed",
    anywhere:
      /^[\s}]*(?:(?:const |let |var )?(?<name>\w+) = (?<made>(?:int|Number|parseInt|float)\(.*)|(?:el|else )?if (?<test>.{8,}))$/,
    ask: ({ name, made, test }, { lines }, line) => {
      const above = lines.slice(0, line ? lines.indexOf(line) : 0).filter((it) => it.code !== "");
      const twin = above.findLast((it) => line && indentOf(it) <= indentOf(line));
      const isTwin =
        made === undefined
          ? /^\s*(el|\} else )/.test(line?.code ?? "") &&
            twin?.text.endsWith(`if ${line?.text.slice(-(test ?? "").length)}`)
          : twin?.text.endsWith(line?.text.slice(-made.length - 3) ?? "") &&
            !around("", name).test(twin.code);
      return isTwin
        ? `This line works out the same as line ${twin?.location.line}. Was it copied, and is a name in it still to be changed?`
        : undefined;
    },
  },
  {
    id: "helper-returns-nothing",
    title: "Uses the result of a function that returns none",
    anywhere: /[(,=+] *[a-zA-Z_]\w*\(/,
    ask: (_, { execution, failure }, line) => {
      if (!/\b(None|NoneType|undefined|NaN)\b/.test(`${failure.message} ${failure.actual}`)) return undefined;
      const helper = execution.evidence.outline.definitions.find(
        (it) =>
          it.isFunction &&
          around("[(,=+] *", it.name, "\\(").test(line?.code ?? "") &&
          mayFallOffEnd(linesOfDefinition(execution, it)),
      );
      const hint = `The result of ${helper?.name} is used on line ${line?.location.line}. Does every way through ${helper?.name} end in a return with a value?`;
      return helper && { hint, location: helper.location };
    },
  },
  {
    id: "slash-for-backslash",
    title: "/n where a newline is meant",
    anywhere: /["'`][^"'`]*\/n\b/,
    isVerbatim: true,
    ask: (_, { failure }) =>
      failure.actual?.includes("/n")
        ? "Is /n meant to be a newline? That is written with a backslash: \\n."
        : undefined,
  },
  {
    id: "parameter-never-used",
    title: "A parameter is never used",
    isVague: true,
    anywhere: /^(?:export )?(?:def|function) \w+\((?<list>[^()]*)\).*[:{]$/,
    ask: ({ list = "" }, { lines, origin, problem }, head) => {
      const body = head && origin.call !== undefined && problem === undefined ? linesUnder(head, lines) : [];
      const names = list.split(",").flatMap((part) => /^\s*([a-zA-Z]\w*)\s*($|[:=])/.exec(part)?.[1] ?? []);
      const idle = names.find((name) => !hasCode(body, around("", name)) && !hasCode(body, /arguments/));
      return body.length > 0 && idle
        ? `The function never uses its parameter ${idle}. Where should that make a difference?`
        : undefined;
    },
  },
  {
    id: "seeded-each-call",
    title: "Seeds chance anew in every call",
    anywhere: /^\s+random\.seed\(\d+\)/,
    ask: (_, { failure }) =>
      failure.kind === "missing-move"
        ? "After the same seed, the same choices follow. Should every call set it again?"
        : undefined,
  },
];

function mayFallOffEnd([head, ...body]: Line[]): boolean {
  const isBlock = /[:{]$/.test(head?.code ?? "") && body.length > 0;
  return isBlock && !hasCode(body, /\b(yield|try|switch|match|while)\b/) && finalReturn(body) === undefined;
}
